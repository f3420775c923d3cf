using System;
using Visviva.Native;

namespace Visviva;

/// <summary>
/// Writes the force on each point of a batch, in N. The forces are zero at first.
/// It must be pure: a point's force follows from that point's own values and the time. It is called for trial states,
/// in any order and on several threads at once, and must not use the world. If it throws, the step goes on without that
/// batch's forces, and then throws the same.
/// </summary>
public delegate void ForceLaw(PointBatch points, Span<Vec3> forces);

/// <summary>Some points at a moment within a step. The spans are equally long.</summary>
public readonly unsafe ref struct PointBatch
{
    private readonly vv_PointBatch batch;

    internal PointBatch(in vv_PointBatch batch) => this.batch = batch;

    /// <summary>In s.</summary>
    public double Time => batch.time;

    /// <summary>How many points there are.</summary>
    public int Count => (int)batch.count;

    /// <summary>Which points they are.</summary>
    public ReadOnlySpan<ObjectId> Ids => new(batch.ids, Count);

    /// <summary>In kg.</summary>
    public ReadOnlySpan<double> Masses => new(batch.masses, Count);

    /// <summary>In C.</summary>
    public ReadOnlySpan<double> Charges => new(batch.charges, Count);

    /// <summary>In m.</summary>
    public ReadOnlySpan<Vec3> Positions => new(batch.positions, Count);

    /// <summary>In m/s.</summary>
    public ReadOnlySpan<Vec3> Velocities => new(batch.velocities, Count);
}
