// Types of C# that need no units, so that F# need open only this namespace.
namespace Visviva.FSharp

/// The engine refused an argument or a file, or an object is gone. The call has changed nothing.
type VisvivaException = Visviva.VisvivaException

/// Lets a world run on the host's threads instead of its own.
type IJobSystem = Visviva.IJobSystem

/// A number or a vector to plot, in SI units, and its dimension.
type Plottable = Visviva.Plottable

/// For plots.
type Dimensions = Visviva.Dimensions
