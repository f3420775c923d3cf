using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Visviva.Tests;

public static partial class LayoutTests
{
    private static readonly Assembly Library = typeof(World).Assembly;

    public static void EveryStructIsLaidOutAsTheCCompilerDoes() => Checkout.InScratchFolder(folder =>
    {
        // C has no names for arrays. They are checked as the members that they are.
        var structs = Library.GetTypes()
            .Where(type => type.Name.StartsWith("vv_", StringComparison.Ordinal) && !ArrayName().IsMatch(type.Name))
            .ToList();
        True(structs.Count > 200);
        var facts = structs.SelectMany(FactsOf).Select(fact => $"_Static_assert({fact}, \"{fact}\");");
        string source = Path.Combine(folder, "layouts.c");
        File.WriteAllLines(source, ["#include <visviva/visviva.h>", .. facts]);
        var (status, _, errors) = Checkout.Run("cc", "-std=c11", "-fsyntax-only", "-I", Checkout.PathOf("include"), source);
        True(status == 0, errors);
    });

    public static void TheLibraryHasEveryFunctionThatIsImported() => Marshal.PrelinkAll(Library.GetType("Visviva.Native.Api", true)!);

    private static IEnumerable<string> FactsOf(Type type)
    {
        string name = type.Name;
        yield return $"sizeof({name}) == {SizeInMemory(type)}";
        yield return $"sizeof({name}) == {Marshal.SizeOf(type)}";
        FieldInfo[] fields = type.GetFields();
        foreach (FieldInfo field in fields)
        {
            yield return $"offsetof({name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}";
            yield return $"sizeof((({name}*)0)->{field.Name}) == {SizeInMemory(field.FieldType)}";
        }
        if (type.GetProperty("Size") is { } size)
            yield return $"VV_SIZE_THROUGH({name}, {fields[^1].Name}) == {size.GetValue(null)}";
    }

    private static int SizeInMemory(Type type) => RuntimeHelpers.SizeOf(type.TypeHandle);

    [GeneratedRegex(@"^vv_(?!Optional)\w+Array\d$")]
    private static partial Regex ArrayName();
}
