module Program

[<EntryPoint>]
let main filters =
    Visviva.Tests.Runner.Run(System.Reflection.Assembly.GetExecutingAssembly(), filters)
