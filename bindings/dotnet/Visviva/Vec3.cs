using System;
using System.Numerics;

namespace Visviva;

/// <summary>Three components in one SI unit. Right-handed, y up. Its arithmetic gives the same bits as C++'s.</summary>
public partial record struct Vec3
{
    /// <summary>From Cartesian components.</summary>
    public Vec3(double x, double y, double z = 0) => (X, Y, Z) = (x, y, z);

    /// <summary>To the right.</summary>
    public double X { get; set; }

    /// <summary>Up.</summary>
    public double Y { get; set; }

    /// <summary>Toward the viewer.</summary>
    public double Z { get; set; }

    /// <summary>Its length.</summary>
    public readonly double Magnitude
    {
        get
        {
            // A square root is rounded alike everywhere. The library takes over where squares may vanish or overflow.
            double square = Dot(this, this);
            return square is > 1e-200 and < 1e200 ? Math.Sqrt(square) : ToPolar().Magnitude;
        }
    }

    /// <summary>The vector of length 1 along it, or zero if it is zero.</summary>
    public readonly Vec3 Direction => this == default ? default : this / Magnitude;

    /// <summary>From <c>(x, y, z)</c>.</summary>
    public static implicit operator Vec3((double X, double Y, double Z) value) => new(value.X, value.Y, value.Z);

    /// <summary>From <c>(x, y)</c>, with z = 0.</summary>
    public static implicit operator Vec3((double X, double Y) value) => new(value.X, value.Y);

    /// <summary>With z = 0.</summary>
    public static implicit operator Vec3(Vec2 value) => new(value.X, value.Y);

    /// <summary>Exact.</summary>
    public static implicit operator Vec3(Vector3 value) => new(value.X, value.Y, value.Z);

    /// <summary>Rounds to single precision.</summary>
    public static explicit operator Vector3(Vec3 value) => new((float)value.X, (float)value.Y, (float)value.Z);

    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 a) => new(-a.X, -a.Y, -a.Z);

    /// <summary>A multiple.</summary>
    public static Vec3 operator *(Vec3 a, double factor) => new(a.X * factor, a.Y * factor, a.Z * factor);

    /// <summary>A multiple.</summary>
    public static Vec3 operator *(double factor, Vec3 a) => a * factor;

    /// <summary>A fraction.</summary>
    public static Vec3 operator /(Vec3 a, double divisor) => new(a.X / divisor, a.Y / divisor, a.Z / divisor);

    /// <summary>The scalar product.</summary>
    public static double Dot(Vec3 a, Vec3 b) => (a.X * b.X) + (a.Y * b.Y) + (a.Z * b.Z);

    /// <summary>The vector product.</summary>
    public static Vec3 Cross(Vec3 a, Vec3 b) =>
        new((a.Y * b.Z) - (a.Z * b.Y), (a.Z * b.X) - (a.X * b.Z), (a.X * b.Y) - (a.Y * b.X));

    /// <summary>Its components.</summary>
    public readonly void Deconstruct(out double x, out double y, out double z) => (x, y, z) = (X, Y, Z);

    /// <summary>Such as "(1.5, 0, -2)", in any culture.</summary>
    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}
