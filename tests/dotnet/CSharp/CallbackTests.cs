using System.Runtime.CompilerServices;

namespace Visviva.Tests;

public static class CallbackTests
{
    public static void AForceLawMovesPoints()
    {
        using var world = new World(new WorldDef { Gravity = default, Step = 0.001 });
        Point bob = world.AddPoint(new PointDef { Mass = 2, Charge = 3, Position = (1, 0, 0), Velocity = (0, 2, 0) });
        ObjectId id = bob;
        world.SetForceLaw("trap", (points, forces) =>
        {
            True(points.Count == 1 && points.Ids[0] == id && points.Charges[0] == 3);
            Near(2 * Math.Cos(2 * points.Time), points.Velocities[0].Y, 0.01);
            for (int i = 0; i < points.Count; i++) forces[i] = -4 * points.Masses[i] * points.Positions[i];
        });
        world.Run(1000);
        Near((Math.Cos(2), Math.Sin(2)), bob.Position, 1e-5);
    }

    public static void WhatALawThrowsComesBackFromTheStep()
    {
        using World world = Worlds.Weightless();
        world.AddPoint(new PointDef());
        var thrown = new ArithmeticException("no such force");
        bool fails = true;
        world.SetForceLaw("faulty", (_, _) => _ = fails ? throw thrown : 0);
        Equal(thrown, Throws<ArithmeticException>(world.Step));
        True(thrown.StackTrace!.Contains(nameof(WhatALawThrowsComesBackFromTheStep)));
        fails = false;
        world.Step();
        Throws<VisvivaException>(() => world.GetBody("absent"));
    }

    public static void ALawThatUsesItsWorldIsRefused()
    {
        using World world = Worlds.Weightless();
        Point point = world.AddPoint(new PointDef());
        world.SetForceLaw("meddler", (_, _) => point.Dispose());
        True(Throws<InvalidOperationException>(world.Step).Message.Contains("in use"));
        True(point.Exists);
    }

    public static void ASnapshotCarriesALawBeyondItsWorld()
    {
        using var world = new World();
        RestoreAPush(world);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
        Near((3, 0, 0), world.Run(10).GetPoints()[0].Velocity, 1e-12);
    }

    public static void AWorldRunsOnTheHostsThreads()
    {
        var jobs = new Jobs((count, job) => Parallel.For(0, count, job));
        using World world = Crowd(new Execution { JobSystem = jobs });
        GC.Collect();
        using World alone = Crowd(new Execution { Threads = 1 });
        Equal(alone.Run(3).StateHash, world.Run(3).StateHash);
        True(jobs.Runs > 0);
    }

    public static void AStepIsWholeEvenIfTheHostsThreadsFail()
    {
        using World world = Crowd(new Execution { JobSystem = new Jobs((_, _) => throw new TimeoutException()) });
        using World alone = Crowd(new Execution { Threads = 1 });
        Throws<TimeoutException>(world.Step);
        Equal(alone.Run(1).StateHash, world.StateHash);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void RestoreAPush(World target)
    {
        Snapshot snapshot = SaveAPush();
        GC.Collect();
        target.Restore(snapshot);
        snapshot.Dispose();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Snapshot SaveAPush()
    {
        using World world = Worlds.Weightless();
        world.AddPoint(new PointDef { Mass = 2 });
        var force = new Vec3(6, 0, 0);
        world.SetForceLaw("push", (_, forces) => forces.Fill(force));
        return world.Save();
    }

    private static World Crowd(Execution execution)
    {
        var world = new World(execution: execution);
        world.AddGround();
        for (int i = 0; i < 3000; i++) world.AddBall((i % 50, 0.5, i / 50));
        return world;
    }

    private sealed class Jobs(Action<int, Action<int>> run) : IJobSystem
    {
        public int Runs { get; private set; }

        public int Concurrency => 2;

        public void Run(int count, Action<int> job)
        {
            Runs++;
            run(count, job);
        }
    }
}
