namespace Visviva.Tests;

internal static class Worlds
{
    public static World Weightless() => new(new WorldDef { Gravity = default, Step = 0.1 });

    public static Body AddGround(this World world) =>
        world.AddBody(new BodyDef { Name = "ground", Type = BodyType.Static, Shape = new Plane() });

    public static Body AddBall(this World world, Vec3 position = default) =>
        world.AddBody(new BodyDef { Shape = new Sphere(0.5), Mass = 2, Position = position });

    public static World Run(this World world, int steps)
    {
        for (int i = 0; i < steps; i++) world.Step();
        return world;
    }
}
