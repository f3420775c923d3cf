using System.Reflection;

namespace Visviva.Tests;

/// <summary>Runs the public static methods of the types named *Tests, or those whose names contain an argument.</summary>
public static class Runner
{
    public static int Run(Assembly assembly, string[] filters)
    {
        var tests = (
            from type in assembly.GetExportedTypes()
            where type.Name.EndsWith("Tests", StringComparison.Ordinal)
            from method in type.GetMethods(BindingFlags.Public | BindingFlags.Static)
            let name = $"{type.Name}.{method.Name}"
            where filters.Length == 0 || filters.Any(name.Contains)
            select (name, method)).ToList();
        int failed = 0;
        foreach (var (name, method) in tests)
        {
            try
            {
                method.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                failed++;
                Console.WriteLine($"FAILED {name}: {failure.InnerException}");
            }
        }
        Console.WriteLine($"{assembly.GetName().Name}: {tests.Count - failed} of {tests.Count} passed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }

    private static int Main(string[] filters) => Run(typeof(Runner).Assembly, filters);
}
