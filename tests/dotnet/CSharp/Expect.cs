using System.Runtime.CompilerServices;

namespace Visviva.Tests;

public static class Expect
{
    public static void True(bool condition, [CallerArgumentExpression(nameof(condition))] string what = "")
    {
        if (!condition) throw new FailureException($"not true: {what}");
    }

    public static void Equal<T>(T expected, T actual) =>
        True(EqualityComparer<T>.Default.Equals(expected, actual), $"{actual} is {expected}");

    public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual) =>
        True(expected.SequenceEqual(actual), $"[{string.Join(", ", actual)}] is [{string.Join(", ", expected)}]");

    public static void Near(double expected, double actual, double tolerance) =>
        True(Math.Abs(actual - expected) <= tolerance, $"{actual} is within {tolerance} of {expected}");

    public static void Near(Vec3 expected, Vec3 actual, double tolerance) =>
        True((actual - expected).Magnitude <= tolerance, $"{actual} is within {tolerance} of {expected}");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown) when (thrown.GetType() == typeof(T))
        {
            return thrown;
        }
        throw new FailureException($"no {typeof(T).Name} was thrown");
    }

    /// <summary>After some runs to warm up.</summary>
    public static void NoGarbage(Action action)
    {
        for (int i = 0; i < 3; i++) action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 200; i++) action();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Equal(0, bytes);
    }

    private sealed class FailureException(string message) : Exception(message);
}
