module ProjectileTests

open System
open Visviva.FSharp
open Visviva.Tests

let private near (expected: float<'u>) (actual: float<'u>) =
    Expect.Near(float expected, float actual, 1e-12)

let private position = Vector.Cartesian(42.0<m>, 42.0<m>)
let private velocity = Vector.Polar(5.0<m / s>, Math.PI / 8.0 * 1.0<rad>)

let private expectTheClosedForm (ball: Projectile) =
    let time, g = 6.0<s>, 9.80665<m / s^2>
    let across, up = 5.0<m / s> * cos (Math.PI / 8.0), 5.0<m / s> * sin (Math.PI / 8.0)
    let falling = up - g * time
    near (42.0<m> + across * time) (ball.Position time).X
    near (42.0<m> + up * time - g * time * time / 2.0) (ball.Position time).Y
    near (sqrt (across * across + falling * falling)) (ball.Speed time)
    near (atan2 falling across * 1.0<rad>) (ball.Direction time)
    near (ball.Speed time) (ball.Velocity time).Magnitude
    near (ball.Direction time) (ball.Velocity(time).ToPolar().Elevation)
    near 0.0<m> (position + velocity * time + ball.Gravity * (time * time / 2.0) - ball.Position time).Magnitude

let ``a projectile follows the closed form`` () =
    use ball = new Projectile(position, velocity)
    expectTheClosedForm ball

let ``so does a class of C# that derives from it`` () =
    use redBall = new RedBall(position.Raw, velocity.Raw)
    let ball = Projectile.Of redBall
    let height: float<m> = ball.Position(6.0<s>).Y
    Expect.True(height < 0.0<m>)
    expectTheClosedForm ball
    Expect.Equal(Color(255uy, 0uy, 0uy), (ball.Raw :?> RedBall).Color)
