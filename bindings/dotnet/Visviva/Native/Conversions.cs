using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Visviva.Native;

/// <summary>Between public types and C's. Those for records and containers are generated, and all look alike.</summary>
internal static unsafe partial class Conversions
{
    public static T Required<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);

    public static byte* ToText(string? value, Call call)
    {
        if (value is null) return null;
        if (value.Contains('\0', StringComparison.Ordinal))
            throw new ArgumentException($"Text may not hold a null character, as \"{value.Replace('\0', '?')}\" does.");
        int length = Encoding.UTF8.GetByteCount(value);
        var text = (byte*)call.Allocate(length + 1, sizeof(byte));
        Encoding.UTF8.GetBytes(value, new Span<byte>(text, length));
        text[length] = 0;
        return text;
    }

    public static string FromText(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    public static vv_Vec2 ToVec2(Vec2 value, Call _) => new() { x = value.X, y = value.Y };

    public static Vec2 FromVec2(in vv_Vec2 c) => new(c.x, c.y);

    public static vv_Vec3 ToVec3(Vec3 value, Call _) => new() { x = value.X, y = value.Y, z = value.Z };

    public static Vec3 FromVec3(in vv_Vec3 c) => new(c.x, c.y, c.z);

    public static vv_Rotation ToRotation(Rotation value, Call _) =>
        new() { x = value.X, y = value.Y, z = value.Z, w = value.W };

    public static Rotation FromRotation(in vv_Rotation c) => new(c.x, c.y, c.z, c.w);

    public static vv_Plottable ToPlottable(Plottable value, Call call) => new()
    {
        values = ToVec3(value.Values, call),
        count = value.Count,
        dimension = ToDimension(value.Dimension, call),
    };

    public static Plottable FromPlottable(in vv_Plottable c)
    {
        vv_Dimension d = c.dimension;
        return new(FromVec3(c.values), c.count, new(d.length, d.mass, d.time, d.angle, d.temperature, d.current));
    }

    public static vv_JobSystem* ToJobSystem(IJobSystem? value, Call call)
    {
        if (value is null) return null;
        call.Jobs = new HostJobs(value);
        var c = (vv_JobSystem*)call.Allocate(1, sizeof(vv_JobSystem));
        *c = call.Jobs.ToC();
        return c;
    }

    /// <summary>A shape within a result is freed with that, so this is a copy.</summary>
    public static Shape FromShape(IntPtr borrowed)
    {
        using var call = Call.Begin();
        IntPtr copy = default;
        call.Check(Api.vv_shape_copy(borrowed, &copy));
        return new Shape(copy, call);
    }
}
