module HashTests

open Visviva.FSharp
open Visviva.FSharp.Units
open Visviva.Tests

let private hashAfter steps (world: World) =
    for _ in 1..steps do
        world.Step()

    world.StateHash

let ``a loaded scene makes its changes and gives the program's hash`` () =
    use world = World.Load Checkout.Everything
    Expect.Equal(Checkout.ProgramsHash(Checkout.Everything, "2 s"), hashAfter 128 world)

let ``a scene built through the API gives the program's hash`` () =
    use world = new World({ WorldDef.Default with Step = 1.0<s> / 120.0 })
    let at x y z = Vector.Cartesian(x * m, y * m, z * m)
    let up = Vector.Cartesian(0.0, 1.0, 0.0)
    world.SetMaterial { MaterialDef.Default with Name = "rubber"; Restitution = 0.7 }
    world.AddBody { BodyDef.Default with Type = BodyType.Static; Shape = Some(Shape.Plane()) } |> ignore

    world.AddBody
        { BodyDef.Default with
            Shape = Some(Shape.Sphere(11.0 * cm))
            Material = "rubber"
            Mass = Some(430.0 * g)
            Position = at 0 1 0
            Velocity = Vector.Polar(Parse.speed "10 mph", 30.0 * deg, 5.0 * deg) }
    |> ignore

    let door =
        world.AddBody
            { BodyDef.Default with
                Shape = Some(Shape.Box(ParseVector.length "(0.1, 1.5, 1) m"))
                Position = at 2 1 0
                Rotation = Rotation.About(up, 20.0 * deg) }

    world.AddJoint
        { JointDef.Default with
            Type = JointType.Hinge
            Between = ObjectRef "world", door.Ref
            Anchor = Some(at 2 1 0.5)
            Axis = up
            Limits = Some(JointValue.Angular(-45.0 * deg), JointValue.Angular(45.0 * deg))
            Motor = Some { Motor.Default with Velocity = JointValue.Angular(10.0 * rpm); MaxTorque = Some 50.0<Nm> } }
    |> ignore

    world.AddCar { CarDef.Default with Position = at 0 0 -20; Throttle = 0.5 } |> ignore
    world.AddCloth { ClothDef.Default with Resolution = 4, 4; Position = at 10 3 0; Pin = [| 0u; 3u |] } |> ignore
    Expect.Equal(Checkout.ProgramsHash(Checkout.Workshop, "2 s"), hashAfter 240 world)

let ``every definition passes through with its bits`` () =
    use read = Scene.Read Checkout.Everything
    use built = new Scene()

    let methods = typeof<Scene>.GetMethods()

    for setter in methods |> Array.filter _.Name.StartsWith("Set") do
        let getter = methods |> Array.find (fun each -> each.Name.Replace("get_", "Get") = "G" + setter.Name[1..])
        setter.Invoke(built, [| getter.Invoke(read, null) |]) |> ignore

    use world = built.MakeWorld()
    Expect.Equal(Checkout.ProgramsHash(Checkout.Everything, "0.25 s"), hashAfter 16 world)
