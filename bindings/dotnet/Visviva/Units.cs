namespace Visviva;

/// <summary>
/// Units and physical constants as SI numbers, with the same bits as C++'s. With <c>using static Visviva.Units</c>,
/// <c>60 * mph</c> is a speed for the engine, and <c>speed / mph</c> reads one.
/// </summary>
public static partial class Units
{
}
