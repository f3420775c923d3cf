using System;
using System.Runtime.InteropServices;

// What visviva/c_basics.h declares, under the same names.
#pragma warning disable CS0649 // The library fills them.

namespace Visviva.Native;

internal static unsafe partial class Api
{
    public const CallingConvention Cdecl = CallingConvention.Cdecl;
    private const string Library = "visviva_c";

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern byte* vv_error_message();

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern byte* vv_error_field();

    [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
    public static extern void vv_free(void* result);
}

internal enum Status
{
    Ok,
    Error,
    OutOfMemory,
    SystemError,
}

internal struct vv_Layout
{
    public nuint size;
    public IntPtr origin;
}

internal struct vv_Vec2
{
    public double x, y;
}

internal struct vv_Vec3
{
    public double x, y, z;
}

internal struct vv_Rotation
{
    public double x, y, z, w;
}

internal struct vv_Plottable
{
    public vv_Vec3 values;
    public int count;
    public vv_Dimension dimension;
}

internal unsafe struct vv_PointBatch
{
    public double time;
    public nuint count;
    public vv_ObjectId* ids;
    public double* masses;
    public double* charges;
    public vv_Vec3* positions;
    public vv_Vec3* velocities;
}

internal struct vv_ForceLaw
{
    public IntPtr apply;
    public IntPtr release;
    public IntPtr context;
}

internal struct vv_JobSystem
{
    public int concurrency;
    public IntPtr run;
    public IntPtr context;
}
