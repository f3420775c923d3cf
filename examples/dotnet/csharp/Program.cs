// Kicks a ball, and prints its height a second later and where it lands.
using Visviva;
using static Visviva.Units;

using var world = new World();
world.AddBody(new BodyDef { Type = BodyType.Static, Shape = new Plane() });
Body ball = world.AddBody(new BodyDef
{
    Shape = new Sphere(11 * cm),
    Mass = 430 * g,
    Position = (0, 1, 0),
    Velocity = Vec3.Polar(60 * mph, 30 * deg),
});
for (int i = 0; i < 60; i++) world.Step();
Console.WriteLine($"{ball.Position.Y / ft:F1} ft up");

while (world.Time < 3)
{
    world.Step();
    foreach (Event happened in world.Events)
    {
        if (happened.Type == EventType.Begin) Console.WriteLine($"lands at {happened.Position.X:F0} m");
    }
}
