using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Visviva.Native;

/// <summary>
/// Holds what one call of the library needs until it ends: the objects that it uses, its arguments' memory and its
/// results. Each thread reuses one, so that a call makes no garbage.
/// </summary>
internal sealed unsafe class Call : IDisposable
{
    [ThreadStatic]
    private static Call? idle;

    private readonly List<(NativeObject Used, bool Changed)> uses = [];
    private readonly List<IntPtr> arguments = [];
    private readonly List<IntPtr> results = [];
    private World? world;

    /// <summary>The world that was last passed, which handles among the arguments and results belong to.</summary>
    public World World => world ?? throw new InvalidOperationException("The call has no world.");

    /// <summary>The job system among the arguments, which the world that the call makes must keep alive.</summary>
    public HostJobs? Jobs { get; set; }

    public static Call Begin()
    {
        // A callback may make a call within a call.
        Call call = idle ?? new Call();
        idle = null;
        return call;
    }

    public IntPtr Read(NativeObject? used) => used is null ? IntPtr.Zero : Use(used, changes: false);

    public IntPtr Change(NativeObject used) => Use(used, changes: true);

    /// <summary>Not zeroed.</summary>
    public void* Allocate(int count, int size)
    {
        if (count == 0) return null;
        IntPtr memory = Marshal.AllocHGlobal(checked((nint)count * size));
        arguments.Add(memory);
        return (void*)memory;
    }

    public void FreeLater(void* result) => results.Add((IntPtr)result);

    /// <summary>Gives an object that the library made to its owner.</summary>
    public void Attach(NativeObject owner, IntPtr pointer)
    {
        owner.Own(pointer);
        if (owner is World made) made.Jobs = Jobs;
    }

    public void Check(Status status)
    {
        if (status != Status.Ok)
        {
            Exception error = VisvivaException.Last(status);
            world?.ThrowFailureOfLaws();
            world?.Jobs?.ThrowFailure();
            throw error;
        }
        world?.Jobs?.ThrowFailure();
    }

    public void Dispose()
    {
        foreach (IntPtr memory in arguments) Marshal.FreeHGlobal(memory);
        foreach (IntPtr result in results) Api.vv_free((void*)result);
        foreach (var (used, changed) in uses) used.Leave(changed);
        arguments.Clear();
        results.Clear();
        uses.Clear();
        world = null;
        Jobs = null;
        idle = this;
    }

    private IntPtr Use(NativeObject used, bool changes)
    {
        IntPtr pointer = used.Enter(changes);
        uses.Add((used, changes));
        world = used as World ?? world;
        return pointer;
    }
}
