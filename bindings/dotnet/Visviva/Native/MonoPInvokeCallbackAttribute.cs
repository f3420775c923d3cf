using System;

namespace Visviva.Native;

/// <summary>Unity's ahead-of-time compiler lets native code call only methods with an attribute of this name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}
