using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Visviva.Native;

/// <summary>A job system that the library can call. Its world keeps it alive.</summary>
internal sealed unsafe class HostJobs
{
    private static readonly RunFunction RunDelegate = Run;

    private readonly IJobSystem system;
    private GCHandle context;
    private Batch? spare;
    private ExceptionDispatchInfo? failure;

    public HostJobs(IJobSystem system)
    {
        this.system = system;
        context = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
    }

    ~HostJobs() => context.Free();

    [UnmanagedFunctionPointer(Api.Cdecl)]
    private delegate void RunFunction(IntPtr context, int count, IntPtr job, IntPtr jobs);

    public vv_JobSystem ToC() => new()
    {
        concurrency = system.Concurrency,
        run = Marshal.GetFunctionPointerForDelegate(RunDelegate),
        context = GCHandle.ToIntPtr(context),
    };

    public void ThrowFailure() => Interlocked.Exchange(ref failure, null)?.Throw();

    [MonoPInvokeCallback(typeof(RunFunction))]
    private static void Run(IntPtr context, int count, IntPtr job, IntPtr jobs)
    {
        var host = (HostJobs)GCHandle.FromIntPtr(context).Target!;
        Batch batch = Interlocked.Exchange(ref host.spare, null) ?? new Batch();
        batch.Begin(count, job, jobs);
        try
        {
            host.system.Run(count, batch.Job);
        }
        catch (Exception exception)
        {
            host.failure = ExceptionDispatchInfo.Capture(exception);
        }
        batch.Finish();
        host.spare = batch;
    }

    /// <summary>Runs each job exactly once and in time, even if the job system throws or returns early.</summary>
    private sealed class Batch
    {
        private int[] waiting = [];
        private int unfinished;
        private delegate* unmanaged[Cdecl]<IntPtr, int, void> job;
        private IntPtr jobs;

        public Batch() => Job = RunIfWaiting;

        public Action<int> Job { get; }

        public void Begin(int count, IntPtr function, IntPtr argument)
        {
            job = (delegate* unmanaged[Cdecl]<IntPtr, int, void>)function;
            jobs = argument;
            unfinished = count;
            if (waiting.Length < count) waiting = new int[count];
            for (int i = 0; i < count; i++) Volatile.Write(ref waiting[i], 1);
        }

        public void Finish()
        {
            for (int i = 0; i < waiting.Length; i++) RunIfWaiting(i);
            for (var spin = default(SpinWait); Volatile.Read(ref unfinished) != 0;) spin.SpinOnce();
        }

        private void RunIfWaiting(int index)
        {
            if (Interlocked.Exchange(ref waiting[index], 0) == 0) return;
            job(jobs, index);
            Interlocked.Decrement(ref unfinished);
        }
    }
}
