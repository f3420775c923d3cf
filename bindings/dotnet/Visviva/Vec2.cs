using System;
using System.Numerics;

namespace Visviva;

/// <summary>A vector in the xy plane. It is accepted wherever a <see cref="Vec3"/> is, with z = 0.</summary>
public partial record struct Vec2
{
    /// <summary>From Cartesian components.</summary>
    public Vec2(double x, double y) => (X, Y) = (x, y);

    /// <summary>To the right.</summary>
    public double X { get; set; }

    /// <summary>Up.</summary>
    public double Y { get; set; }

    /// <summary>Its length.</summary>
    public readonly double Magnitude => new Vec3(X, Y).Magnitude;

    /// <summary>From <c>(x, y)</c>.</summary>
    public static implicit operator Vec2((double X, double Y) value) => new(value.X, value.Y);

    /// <summary>Exact.</summary>
    public static implicit operator Vec2(Vector2 value) => new(value.X, value.Y);

    /// <summary>Rounds to single precision.</summary>
    public static explicit operator Vector2(Vec2 value) => new((float)value.X, (float)value.Y);

    /// <summary>The sum.</summary>
    public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);

    /// <summary>The difference.</summary>
    public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);

    /// <summary>The opposite.</summary>
    public static Vec2 operator -(Vec2 a) => new(-a.X, -a.Y);

    /// <summary>A multiple.</summary>
    public static Vec2 operator *(Vec2 a, double factor) => new(a.X * factor, a.Y * factor);

    /// <summary>A multiple.</summary>
    public static Vec2 operator *(double factor, Vec2 a) => a * factor;

    /// <summary>A fraction.</summary>
    public static Vec2 operator /(Vec2 a, double divisor) => new(a.X / divisor, a.Y / divisor);

    /// <summary>The vector at <paramref name="angle"/>, in rad, from +x toward +y.</summary>
    public static Vec2 Polar(double magnitude, double angle)
    {
        Vec3 vector = Vec3.Polar(magnitude, angle);
        return new(vector.X, vector.Y);
    }

    /// <summary>Its components.</summary>
    public readonly void Deconstruct(out double x, out double y) => (x, y) = (X, Y);

    /// <summary>Such as "(1.5, -2)", in any culture.</summary>
    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
}
