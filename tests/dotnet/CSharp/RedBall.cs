namespace Visviva.Tests;

public sealed class RedBall(Vec3 position, Vec3 velocity) : Projectile(position, velocity)
{
    public Color Color { get; } = Color.Parse("red");
}
