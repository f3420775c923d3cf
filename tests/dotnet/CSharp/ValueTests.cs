using System.Globalization;
using Numerics = System.Numerics;

namespace Visviva.Tests;

public static class ValueTests
{
    public static void DefinitionsBeginWithTheEnginesDefaults()
    {
        var body = new BodyDef();
        True(body is { Material: "default", GravityScale: 1, Collides: true, Mask: uint.MaxValue, Mass: null, Shape: null });
        Equal(new Vec3(0, -9.80665, 0), new WorldDef().Gravity);
        Equal((21, 21), new ClothDef().Resolution);
        Equal(new Ray(default, (1, 0, 0), 1000), new Ray());
        Near(Math.PI, Shape.Circle(1).Volume, 1e-12);
    }

    public static void TheDefaultRotationIsNoTurn()
    {
        Equal(Rotation.FromQuaternion(0, 0, 0, 1), default);
        Equal(new Vec3(1, 2, 3), default(Pose).PointToWorld((1, 2, 3)));
        Equal(0, Rotation.FromQuaternion(0, 0, 2, 0).W);
        Throws<VisvivaException>(() => _ = (Rotation)default(Numerics.Quaternion));
    }

    public static void ValuesConvertToAndFromSystemNumerics()
    {
        var turn = Numerics.Quaternion.CreateFromAxisAngle(Numerics.Vector3.UnitZ, MathF.PI / 2);
        var pose = new Pose(new Numerics.Vector3(1, 2, 3), (Rotation)turn);
        Near((1, 3, 3), pose.PointToWorld(Numerics.Vector3.UnitX), 1e-6);
        Near((1, 3, 3), Numerics.Vector3.Transform(Numerics.Vector3.UnitX, (Numerics.Matrix4x4)pose), 1e-6);
        Near((0, 3, 3), (pose * pose).PointToWorld((0, 0, -3)) + (1, 0, 0), 1e-6);
        Equal(new Numerics.Vector2(1, 2), (Numerics.Vector2)(Vec2)new Numerics.Vector2(1, 2));
    }

    public static void VectorsHaveTheLibrarysBitsAtAnyScale()
    {
        var random = new Random(1);
        for (int exponent = -300; exponent <= 300; exponent += 5)
        {
            Vec3 vector = new Vec3(random.NextDouble(), -random.NextDouble(), random.NextDouble()) * Math.Pow(10, exponent);
            Equal(vector.ToPolar().Magnitude, vector.Magnitude);
            Near(1, vector.Direction.Magnitude, 1e-15);
        }
        Equal(default, default(Vec3).Direction);
        Equal(new Vec3(-3, 6, -3), Vec3.Cross((1, 2, 3), (4, 5, 6)));
        Near(-135, new Vec2(-1, -1).ToPolar().Angle / Units.deg, 1e-12);
    }

    public static void UnitsHaveTheBitsOfTheirText()
    {
        Equal(Units.Parse("60 mph", Dimensions.Speed), 60 * Units.mph);
        Equal(Units.Parse("1 psi", Dimensions.Pressure), Units.psi);
        Equal(Units.Parse("1 hp", Dimensions.Power), Units.hp);
        Equal(Units.Parse("1 rpm", Dimensions.AngularSpeed), Units.rpm);
        Equal(new Vec3(0, 2 * Units.ft, 0), Vec3.Parse("(0, 2, 0) ft", Dimensions.Length));
        True(Throws<VisvivaException>(() => Units.Parse("3 m", Dimensions.Mass)).Message.Contains("is a length"));
    }

    public static void VectorsPrintAlikeInEveryCulture()
    {
        CultureInfo before = CultureInfo.CurrentCulture;
        CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = "," } };
        string text = new Vec3(1.5, 0, -2).ToString();
        CultureInfo.CurrentCulture = before;
        Equal("(1.5, 0, -2)", text);
    }
}
