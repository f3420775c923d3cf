// Kicks a ball, and prints its height a second later.
open Visviva.FSharp
open Visviva.FSharp.Units

let kick () =
    use world = new World()
    world.AddBody { BodyDef.Default with Type = BodyType.Static; Shape = Some(Shape.Plane()) } |> ignore

    let ball =
        world.AddBody
            { BodyDef.Default with
                Shape = Some(Shape.Sphere 0.11<m>)
                Mass = Some(430.0 * g)
                Position = Vector.Cartesian(0.0<m>, 1.0<m>)
                Velocity = Vector.Polar(60.0 * mph, 30.0 * deg) }

    for _ in 1..60 do
        world.Step()

    let height: float<m> = ball.Position.Y // As a float<kg> this does not compile
    printfn $"%.1f{height / ft} ft up"

kick ()
