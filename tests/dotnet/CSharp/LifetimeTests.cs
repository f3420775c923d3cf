using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Visviva.Tests;

public static class LifetimeTests
{
    public static void AWorldAShapeTwoBodiesAndAJointAreReleasedInEveryOrderEachTwice()
    {
        var orders = Permutations([0, 1, 2, 3, 4]).ToList();
        Equal(120, orders.Count);
        ExpectNoLeak(() => orders.ForEach(ReleaseInOrder));
    }

    public static void WhatIsNotDisposedOfIsFinalized() => ExpectNoLeak(() =>
    {
        for (int i = 0; i < 100; i++) AbandonAWorld();
    });

    public static void ArgumentsAndResultsAreFreedWhetherOrNotACallFails()
    {
        using var world = World.Load(Checkout.Workshop);
        Ray[] rays = [new Ray((0, 5, 0), (0, -1, 0), 10)];
        var hits = new Hit[1][];
        ExpectNoLeak(() =>
        {
            for (int i = 0; i < 2000; i++)
            {
                BodyDef def = world.GetBody("ball").GetDefinition();
                Throws<VisvivaException>(() => world.AddBody(def));
                world.CastRayAll(rays, hits);
                Equal("ground", world.GetBodies()[0].Name);
                world.SetForceLaw("law", (_, _) => { });
            }
        });
    }

    public static void TheCountOfMemorySeesAWorldThatIsKept()
    {
        long before = BytesInUse();
        using World world = Worlds.Weightless();
        True(BytesInUse() - before > 2000);
    }

    public static void AHandleKeepsItsWorldAlive()
    {
        Body ball = AbandonAWorld();
        Collect();
        Equal(2, ball.Mass);
    }

    public static void DisposingDuringAStepWaitsForItsEnd()
    {
        using var inside = new SemaphoreSlim(0);
        using var disposed = new ManualResetEventSlim();
        World world = Worlds.Weightless();
        world.AddPoint(new PointDef());
        int calls = 0;
        world.SetForceLaw("wait", (_, _) =>
        {
            calls++;
            inside.Release();
            disposed.Wait();
        });
        Task<int> stepping = Task.Run(() => world.Advance(0.55));
        inside.Wait();
        world.Dispose();
        Throws<ObjectDisposedException>(world.Step);
        disposed.Set();
        // The law is released with the world, and these steps would then fail.
        Equal(5, stepping.Result);
        True(calls >= 5);
    }

    public static void DisposingRacesWithCalls()
    {
        for (int round = 0; round < 200; round++)
        {
            World world = Worlds.Weightless();
            Body ball = world.AddBall((1, 2, 3));
            using var started = new CountdownEvent(2);
            void Read()
            {
                started.Signal();
                Throws<ObjectDisposedException>(() =>
                {
                    while (true) Equal(new Vec3(1, 2, 3), ball.Position);
                });
            }
            Task[] readers = [Task.Run(Read), Task.Run(Read)];
            started.Wait();
            world.Dispose();
            Task.WaitAll(readers);
        }
    }

    public static void AHandleOfADeadWorldNeverReachesANewOne()
    {
        World first = Worlds.Weightless();
        Body old = first.AddBall();
        first.Dispose();
        // It is likely to have the address of the first, and its body the same id.
        using World second = Worlds.Weightless();
        Body fresh = second.AddBall();
        True(Throws<VisvivaException>(() => second.Remove(old)).Message.Contains("another world"));
        True(fresh.Exists && fresh != old);
    }

    public static void ADefaultHandleIsOfNothing()
    {
        Body none = default;
        True(!none.Exists);
        none.Dispose();
        Throws<InvalidOperationException>(none.Wake);
    }

    private static void ReleaseInOrder(int[] order)
    {
        World world = Worlds.Weightless();
        // Large, so that one that is left over shows.
        Shape shape = new Hull { Points = [.. Enumerable.Range(0, 50).Select(i => Vec3.Polar(0.4, i, i * i))] };
        Body a = world.AddBody(new BodyDef { Shape = shape });
        Body b = world.AddBody(new BodyDef { Shape = shape, Position = (1, 0, 0) });
        Joint joint = world.AddJoint(new JointDef { Type = JointType.Ball, Between = (a, b) });
        IDisposable[] objects = [world, shape, a, b, joint];
        Action[] uses = [world.Step, () => _ = shape.Volume, a.Wake, b.Wake, () => _ = joint.Force];
        var gone = new bool[5];
        foreach (int next in order)
        {
            objects[next].Dispose();
            objects[next].Dispose();
            gone[next] = true;
            gone[4] |= gone[2] || gone[3];
            for (int i = 0; i < uses.Length; i++)
            {
                if (i == 1 ? gone[1] : gone[0]) Throws<ObjectDisposedException>(uses[i]);
                else if (gone[i]) Throws<VisvivaException>(uses[i]);
                else uses[i]();
            }
            Equal(!gone[0] && !gone[4], joint.Exists);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Body AbandonAWorld()
    {
        World world = Worlds.Weightless();
        world.SetForceLaw("refers to its world", (_, _) => GC.KeepAlive(world));
        return world.AddBall();
    }

    private static IEnumerable<int[]> Permutations(int[] items) => items.Length == 0
        ? [[]]
        : items.SelectMany(first => Permutations([.. items.Except([first])]).Select(rest => (int[])[first, .. rest]));

    /// <summary>A leak grows in every round. The runtime's own memory may grow in some.</summary>
    private static void ExpectNoLeak(Action work)
    {
        var growths = new List<long>();
        while (growths.Count < 6)
        {
            long before = BytesInUse();
            work();
            growths.Add(BytesInUse() - before);
            if (growths.Count > 1 && growths[^1] < 2000) return;
        }
        True(false, $"memory in use grew by {string.Join(", ", growths)} bytes");
    }

    private static void Collect()
    {
        for (int i = 0; i < 2; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    private static long BytesInUse()
    {
        Collect();
        MallocInfo info = mallinfo2();
        return info.Mapped + info.Allocated;
    }

    [DllImport("libc")]
    private static extern MallocInfo mallinfo2();

    [StructLayout(LayoutKind.Explicit, Size = 80)]
    private struct MallocInfo
    {
        [FieldOffset(32)]
        public long Mapped;
        [FieldOffset(56)]
        public long Allocated;
    }
}
