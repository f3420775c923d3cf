namespace Visviva;

/// <summary>A number or a vector to plot, in SI units. The default is a plain zero.</summary>
public readonly record struct Plottable
{
    private readonly int lastIndex;

    /// <summary>A number. See <see cref="Dimensions"/>.</summary>
    public Plottable(double value, Dimension dimension = default) : this(new Vec3(value, 0), 1, dimension)
    {
    }

    /// <summary>A vector in the plane.</summary>
    public Plottable(Vec2 value, Dimension dimension = default) : this(value, 2, dimension)
    {
    }

    /// <summary>A vector.</summary>
    public Plottable(Vec3 value, Dimension dimension = default) : this(value, 3, dimension)
    {
    }

    internal Plottable(Vec3 values, int count, Dimension dimension)
    {
        Values = values;
        lastIndex = count - 1;
        Dimension = dimension;
    }

    /// <summary>Its components, and zero for those that it lacks.</summary>
    public Vec3 Values { get; }

    /// <summary>How many components it has: 1 to 3.</summary>
    public int Count => lastIndex + 1;

    /// <summary>Gives the plot its unit.</summary>
    public Dimension Dimension { get; }
}
