using System;
using System.Numerics;

namespace Visviva;

/// <summary>A turn in space, always held as a unit quaternion. The default is no turn at all.</summary>
public readonly partial struct Rotation : IEquatable<Rotation>
{
    private readonly double x, y, z, w;

    internal Rotation(double x, double y, double z, double w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

    /// <summary>No turn at all.</summary>
    public static Rotation Identity => default;

    /// <summary>Of the quaternion's vector part.</summary>
    public double X => x;

    /// <summary>Of the quaternion's vector part.</summary>
    public double Y => y;

    /// <summary>Of the quaternion's vector part.</summary>
    public double Z => z;

    /// <summary>The quaternion's scalar part.</summary>
    public double W => w == 0 && x == 0 && y == 0 && z == 0 ? 1 : w;

    /// <summary>Normalizes it. Throws <see cref="VisvivaException"/> if it is zero or not finite.</summary>
    public static explicit operator Rotation(Quaternion value) => FromQuaternion(value.X, value.Y, value.Z, value.W);

    /// <summary>Rounds to single precision.</summary>
    public static explicit operator Quaternion(Rotation value) =>
        new((float)value.X, (float)value.Y, (float)value.Z, (float)value.W);

    /// <summary>Turns by <paramref name="first"/>, and then by <paramref name="second"/>.</summary>
    public static Rotation operator *(Rotation second, Rotation first) => second.Times(first);

    /// <summary>Turns a vector.</summary>
    public static Vec3 operator *(Rotation rotation, Vec3 vector) => rotation.Rotate(vector);

    /// <summary>Compares components exactly. A quaternion and its negative differ, though they turn alike.</summary>
    public static bool operator ==(Rotation left, Rotation right) => left.Equals(right);

    /// <summary>The opposite of <c>==</c>.</summary>
    public static bool operator !=(Rotation left, Rotation right) => !left.Equals(right);

    /// <inheritdoc/>
    public bool Equals(Rotation other) => (X, Y, Z, W).Equals((other.X, other.Y, other.Z, other.W));

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Rotation other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => HashCode.Combine(X, Y, Z, W);

    /// <summary>Its quaternion, such as "(0, 0, 0, 1)", in any culture.</summary>
    public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
}
