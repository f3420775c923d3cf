using System.Diagnostics;
using System.Reflection;
using System.Text.Json;

namespace Visviva.Tests;

/// <summary>The project's files, and other programs.</summary>
public static class Checkout
{
    public static string FSharpCompiler => Path.Combine(Folder("Sdk"), "FSharp", "fsc.dll");

    public static string Everything => PathOf("tests/snapshots/everything.toml");

    public static string Workshop => PathOf("tests/dotnet/workshop.toml");

    public static string PathOf(string name) => Path.Combine(Folder("Root"), name);

    public static (int Status, string Output, string Errors) Run(string program, params string[] arguments)
    {
        var start = new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true, RedirectStandardError = true };
        using var process = Process.Start(start)!;
        Task<string> errors = process.StandardError.ReadToEndAsync();
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        return (process.ExitCode, output, errors.Result);
    }

    public static string ProgramsHash(string scene, string duration, params string[] options)
    {
        string program = PathOf("build/release/bin/visviva");
        var (status, output, errors) = Run(program, ["run", scene, "--duration", duration, "--json", .. options]);
        True(status == 0, errors);
        return JsonDocument.Parse(output).RootElement.GetProperty("state_hash").GetString()!;
    }

    public static void InScratchFolder(Action<string> work)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory("visviva");
        try
        {
            work(folder.FullName);
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }

    private static string Folder(string key) =>
        typeof(Checkout).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>().Single(entry => entry.Key == key).Value!;
}
