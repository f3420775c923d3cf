module LayerTests

open System
open System.IO
open System.Reflection
open System.Runtime.Versioning
open System.Text.RegularExpressions
open Visviva.FSharp
open Visviva.Tests

let ``mixing units does not compile`` () =
    let script = Checkout.PathOf "tests/dotnet/FSharp/mixed_units.fsx"
    let assemblies = [ typeof<Visviva.World>; typeof<World>; typeof<RedBall> ] |> List.map _.Assembly
    let references = [ for assembly in assemblies -> $"-r:{assembly.Location}" ]
    let options = [| Checkout.FSharpCompiler; "--typecheckonly"; "--targetprofile:netcore"; yield! references; script |]
    let struct (_, _, errors) = Checkout.Run("dotnet", options)
    let refused = set [ for found in Regex.Matches(errors, @"fsx\((\d+),\d+\): error") -> int found.Groups[1].Value ]
    let lines = File.ReadAllLines script |> Array.indexed
    let marked = set [ for index, line in lines do if line.EndsWith "// refused" then index + 1 ]
    Expect.True(not marked.IsEmpty && refused = marked, errors)

let ``every member of C# is there`` () =
    let names (owner: Type) =
        owner.GetMembers()
        |> Seq.filter (fun found -> found.DeclaringType = owner)
        |> Seq.map _.Name
        |> Seq.filter (fun name -> not (name.Contains '_' || name = ".ctor"))
        |> set

    let layer = typeof<World>.Assembly
    let extended = layer.GetType("Visviva.FSharp.WorldExtensions").GetMethods() |> Seq.map _.Name |> String.concat " "

    let missing =
        [ for original in typeof<Visviva.World>.Assembly.GetExportedTypes() do
              match layer.GetType $"Visviva.FSharp.{original.Name}" with
              | null -> ()
              | _ when original.Name = "Units" -> ()
              | wrapper ->
                  for name in names original - names wrapper do
                      if not (Regex.IsMatch(extended, $@"\b{original.Name}\.(get_)?{name}\b")) then
                          $"{original.Name}.{name}" ]

    Expect.Same([], missing)

let ``these tests run the assembly for NET Standard`` () =
    let framework = typeof<Visviva.World>.Assembly.GetCustomAttribute<TargetFrameworkAttribute>()
    Expect.Equal(".NETStandard,Version=v2.1", framework.FrameworkName)
