using System;
using Visviva.Native;

namespace Visviva;

/// <summary>The engine refused an argument or a file, or an object is gone. The call has changed nothing.</summary>
public sealed class VisvivaException : Exception
{
    private VisvivaException(string message, string field) : base(message) => Field = field;

    /// <summary>
    /// The field or parameter that was at fault, as scene files spell it, such as "mass". Empty if no single one was.
    /// </summary>
    public string Field { get; }

    internal static VisvivaException OfAnotherWorld() => new("that object belongs to another world", "");

    /// <summary>Why this thread's last call failed.</summary>
    internal static unsafe Exception Last(Status status)
    {
        string message = Conversions.FromText(Api.vv_error_message());
        return status == Status.OutOfMemory
            ? new InsufficientMemoryException(message)
            : new VisvivaException(message, Conversions.FromText(Api.vv_error_field()));
    }
}
