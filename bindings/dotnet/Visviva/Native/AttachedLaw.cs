using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Visviva.Native;

/// <summary>
/// A force law that the library can call. The library refers to it weakly, and each world and snapshot that may have
/// it strongly. So a law that refers to its own world does not keep that from being collected.
/// </summary>
internal sealed unsafe class AttachedLaw(ForceLaw law)
{
    private static readonly ApplyFunction ApplyDelegate = Apply;
    private static readonly ReleaseFunction ReleaseDelegate = Release;

    private ForceLaw? law = law;
    private ExceptionDispatchInfo? failure;

    [UnmanagedFunctionPointer(Api.Cdecl)]
    private delegate Status ApplyFunction(IntPtr context, vv_PointBatch* points, vv_Vec3* forces);

    [UnmanagedFunctionPointer(Api.Cdecl)]
    private delegate void ReleaseFunction(IntPtr context);

    /// <summary>Whether the library has let go of it.</summary>
    public bool IsReleased => law is null;

    /// <summary>The result must be passed to the library, which frees its context.</summary>
    public vv_ForceLaw ToC() => new()
    {
        apply = Marshal.GetFunctionPointerForDelegate(ApplyDelegate),
        release = Marshal.GetFunctionPointerForDelegate(ReleaseDelegate),
        context = GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection)),
    };

    /// <summary>The first exception that the law threw since this was last called.</summary>
    public ExceptionDispatchInfo? TakeFailure() => Interlocked.Exchange(ref failure, null);

    [MonoPInvokeCallback(typeof(ApplyFunction))]
    private static Status Apply(IntPtr context, vv_PointBatch* points, vv_Vec3* forces)
    {
        if (GCHandle.FromIntPtr(context).Target is not AttachedLaw { law: { } law } attached) return Status.Error;
        try
        {
            law(new PointBatch(*points), new Span<Vec3>(forces, (int)points->count));
            return Status.Ok;
        }
        catch (Exception exception)
        {
            Interlocked.CompareExchange(ref attached.failure, ExceptionDispatchInfo.Capture(exception), null);
            return Status.Error;
        }
    }

    [MonoPInvokeCallback(typeof(ReleaseFunction))]
    private static void Release(IntPtr context)
    {
        var handle = GCHandle.FromIntPtr(context);
        if (handle.Target is AttachedLaw attached) attached.law = null;
        handle.Free();
    }
}
