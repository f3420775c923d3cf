namespace Visviva.Tests;

public static class ProjectileTests
{
    private const double G = 9.80665;
    private static readonly double Across = 5 * Math.Cos(Math.PI / 8);
    private static readonly double Up = 5 * Math.Sin(Math.PI / 8);

    public static void AProjectileFollowsTheClosedForm()
    {
        using var ball = new Projectile((42, 42), Vec2.Polar(5, Math.PI / 8));
        ExpectTheClosedForm(ball);
    }

    public static void SoDoesAClassThatDerivesFromIt()
    {
        using var ball = new RedBall((42, 42), Vec2.Polar(5, Math.PI / 8));
        ExpectTheClosedForm(ball);
        Equal(new Color(255, 0, 0), ball.Color);
    }

    public static void GravityMayBeGiven()
    {
        using var ball = new Projectile((0, 0), (3, 4), gravity: (0, -2));
        Near(4, ball.FlightTime, 1e-12);
        Near(12, ball.Range, 1e-12);
        Near(2 + Math.Sqrt(9), ball.FlightTimeTo(-5)!.Value, 1e-12);
        Equal(null, ball.FlightTimeTo(5));
    }

    public static void AimingFindsBothShots()
    {
        // The range is v² sin 2θ / g.
        var target = new AimTarget { Position = (400 * 0.5 / G, 0, 0) };
        Aim aim = Ballistics.Aim(new ProjectileDef { Velocity = (20, 0, 0) }, target);
        Equal(2, aim.Shots.Length);
        Near(15, aim.Shots[0].Elevation / Units.deg, 1e-4);
        Near(75, aim.Shots[1].Elevation / Units.deg, 1e-4);
    }

    private static void ExpectTheClosedForm(Projectile ball)
    {
        double falling = Up - (G * 6);
        Near((42 + (Across * 6), 42 + (Up * 6) - (G * 18)), ball.Position(6), 1e-12);
        Near(double.Hypot(Across, falling), ball.Speed(6), 1e-12);
        Near(Math.Atan2(falling, Across), ball.Direction(6), 1e-12);
        Equal(ball.Speed(6), ball.Velocity(6).Magnitude);
        Equal(ball.Direction(6), ball.Velocity(6).ToPolar().Elevation);
    }
}
