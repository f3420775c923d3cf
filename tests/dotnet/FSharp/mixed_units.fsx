// The compiler must refuse the lines that say so, and no others. Each follows one that differs only in a unit.
open Visviva.FSharp

let world = new World()
let body = world.GetBody "ball"
let joint = world.GetJoint "hinge"
let place = Vector.Cartesian(42.0<m>, 42.0<m>)
let velocity = Vector.Polar(5.0<m / s>, 0.4<rad>)
let redBall = Projectile.Of(new Visviva.Tests.RedBall(place.Raw, velocity.Raw))

let sum () = place + velocity * 1.0<s>
let sum' () = place + velocity // refused
let parts () = Vector.Cartesian(1.0<m>, 1.0<m>)
let parts' () = Vector.Cartesian(1.0<m>, 1.0<s>) // refused
let angle () = Vector.Polar(5.0<m>, 22.5 * Units.deg)
let angle' () = Vector.Polar(5.0<m>, 22.5) // refused
let launch () = new Projectile(place, velocity)
let launch' () = new Projectile(velocity, place) // refused
let later () = redBall.Position 6.0<s>
let later' () = redBall.Position 6.0<m> // refused
let speed () : float<m / s> = redBall.Speed 6.0<s>
let speed' () : float<m> = redBall.Speed 6.0<s> // refused
let height () : float<m> = body.Position.Y
let height' () : float<kg> = body.Position.Y // refused
let field () = { BodyDef.Default with Mass = Some 2.0<kg> }
let field' () = { BodyDef.Default with Mass = Some 2.0 } // refused
let push () = body.ApplyImpulse(velocity * body.Mass)
let push' () = body.ApplyForce(velocity * body.Mass) // refused
let work () = body.KineticEnergy + joint.Torque.Z * 1.0<rad>
let work' () = body.KineticEnergy + joint.Torque.Z // refused
let motor () = { Motor.Default with Velocity = JointValue.Angular(60.0 * Units.rpm) }
let motor' () = { Motor.Default with Velocity = JointValue.Angular 1.0<Hz> } // refused
let skid () = Road.SkidDistance(Parse.speed "60 mph", 0.7)
let skid' () = Road.SkidDistance(Parse.length "60 mile", 0.7) // refused
