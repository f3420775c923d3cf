using System.Text.RegularExpressions;

namespace Visviva.Tests;

public static partial class ManualTests
{
    public static void EverySnippetIsPartOfAnExampleOrATest()
    {
        string[] folders = ["examples/dotnet", "tests/dotnet"];
        var files = folders.SelectMany(folder => Directory.GetFiles(Checkout.PathOf(folder), "*.?s", SearchOption.AllDirectories));
        string code = Squeezed(string.Concat(files.Select(File.ReadAllText)));
        MatchCollection snippets = Snippet().Matches(File.ReadAllText(Checkout.PathOf("docs/dotnet.md")));
        True(snippets.Count > 0);
        foreach (string snippet in snippets.Select(match => match.Groups[1].Value)) True(code.Contains(Squeezed(snippet)), snippet);
    }

    private static string Squeezed(string text) => string.Concat(text.Where(letter => !char.IsWhiteSpace(letter)));

    [GeneratedRegex("```[cf]sharp\n(.*?)```", RegexOptions.Singleline)]
    private static partial Regex Snippet();
}
