using System.Numerics;

namespace Visviva;

public partial record struct Pose
{
    /// <summary>For drawing: <c>Vector3.Transform</c> then takes a local point to the world.</summary>
    public static explicit operator Matrix4x4(Pose value)
    {
        var matrix = Matrix4x4.CreateFromQuaternion((Quaternion)value.Rotation);
        matrix.Translation = (Vector3)value.Position;
        return matrix;
    }

    /// <summary>The pose in the world of <paramref name="child"/>, which is given in the frame of its parent.</summary>
    public static Pose operator *(Pose parent, Pose child) => parent.Times(child);
}
