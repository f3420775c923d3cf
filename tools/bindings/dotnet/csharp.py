"""Writes the public types of C#, a file for each header. Each is partial, so that code by hand can add to it."""

from collections import defaultdict

from tools.bindings import model
from tools.bindings.c.lowering import Lowering
from tools.bindings.dotnet.constants import Constants
from tools.bindings.dotnet.conversions import Conversions, public_type, stored_type
from tools.bindings.dotnet.csharp_calls import Calls, variable
from tools.bindings.dotnet.members import STATIC_CLASSES, Member
from tools.bindings.dotnet.names import camel, pascal, summary
from tools.bindings.dotnet.native import HEAD, block
from tools.bindings.policy import snake_case
from tools.bindings.text import si_unit

USINGS = """#pragma warning disable CS1573 // Only parameters that have a unit are documented one by one.
using System;
using System.Collections.Generic;
using System.Linq;
using Visviva.Native;
using static Visviva.Native.Conversions;
"""
# Their summaries and fields are written by hand.
PARTIAL_TYPES = {
    "Rotation": "readonly unsafe partial struct",
    "Units": "static unsafe partial class",
    "Vec2": "unsafe partial record struct",
    "Vec3": "unsafe partial record struct",
}

HANDLE = """\
private readonly World? world;
private readonly vv_{name} handle;

internal {name}(World world, vv_{name} handle)
{{
    this.world = world;
    this.handle = handle;
}}

/// <summary>The world that it belongs to.</summary>
public World World => world ?? throw new InvalidOperationException("This {name} was not made by a world.");

/// <summary>Names it in events, hits and bulk calls, and in any restored copy of its world.</summary>
public ObjectId Id => FromObjectId(handle.id);

/// <summary>Its id.</summary>
public static implicit operator ObjectId({name} value) => value.Id;

/// <summary>Refers to it in a definition.</summary>
public static implicit operator ObjectRef({name} value) => value.Id;

/// <summary>Whether both are the same object.</summary>
public static bool operator ==({name} left, {name} right) => left.Equals(right);

/// <summary>Whether they are different objects.</summary>
public static bool operator !=({name} left, {name} right) => !left.Equals(right);

/// <inheritdoc/>
public bool Equals({name} other) => world == other.world && handle.serial == other.handle.serial;

/// <inheritdoc/>
public override bool Equals(object? obj) => obj is {name} other && Equals(other);

/// <inheritdoc/>
public override int GetHashCode() => handle.serial.GetHashCode();

/// <summary>Removes it from its world, unless either is gone. Without this, it lasts as long as the world.</summary>
public void Dispose()
{{
    if (Exists) World.Remove(this);
}}

internal vv_{name} In(World user) => user == World ? handle : throw VisvivaException.OfAnotherWorld();
"""

OBJECT = """\
internal {name}(IntPtr pointer, Call call) => call.Attach(this, pointer);

private protected sealed override void Release(IntPtr pointer) => Api.vv_{short}_release(&pointer);
"""

COPY = """\
/// <summary>A copy that can be changed on its own.</summary>
public {name} Copy()
{{
    using var call = Call.Begin();
    IntPtr result = default;
    call.Check(Api.vv_{short}_copy(call.Read(this), &result));
    return new {name}(result, call);
}}
"""


class Types:
    def __init__(self, c: Lowering, members: dict[str, list[Member]]) -> None:
        self.c = c
        self.members = members
        self.inputs = c.inputs()
        self.conversions = Conversions(c)
        self.calls = Calls(self.conversions)

    def declaration(self, head: str, name: str, parts: list[str]) -> str:
        return block(f"public {head}", "\n".join([*parts, *self.calls.texts(self.members.get(name, []))]))

    def enum(self, enum: model.Enum) -> str:
        values = "".join(f"{summary(doc, name)}{name} = {number},\n" for name, number, doc in enum.values)
        return summary(enum.doc, enum.name) + block(f"public enum {enum.name}", values)

    def field_type(self, field: model.Field) -> str:
        return public_type(self.c, stored_type(field.type))

    def properties(self, name: str, accessors: str) -> list[str]:
        return [
            f"{summary(each.doc, each.name, each.type)}public {self.field_type(each)} {pascal(each.name)} {accessors}\n"
            for each in self.c.members[name]
        ]

    def constructor(self, name: str, access: str) -> str:
        fields = self.c.members[name]
        parameters = ", ".join(f"{self.field_type(field)} {variable(field.name)}" for field in fields)
        body = "".join(f"{pascal(field.name)} = {variable(field.name)};\n" for field in fields)
        return block(f"{access} {name}({parameters})", body)

    def fixed_record(self, record: model.Record) -> str:
        name, parts = record.name, []
        if name in self.inputs and any(field.default not in (None, "{}", "0", "false") for field in record.fields):
            defaults = self.conversions.from_c(model.Named(name, name), f"vv_{name}.Default()")
            parts.append(summary("Has the engine's defaults, which `default` has not.", "", parameters=["default"]))
            parts[-1] += f"public {name}() => this = {defaults};\n"
        if record.fields:
            parts.append(summary("Has these values.", "") + self.constructor(name, "public"))
        parts += self.properties(name, "{ get; set; }")
        return self.declaration(f"unsafe partial record struct {name}", name, parts)

    def growable_record(self, record: model.Record) -> str:
        name, parts = record.name, []
        if name in self.inputs:
            parts.append(summary("Has the engine's defaults.", ""))
            parts[-1] += f"public {name}() : this(vv_{name}.Default()) {{ }}\n"
        body = "".join(f"{pascal(each.name)} = {self.conversions.field(each)};\n" for each in self.c.members[name])
        parts.append(block(f"internal {name}(in vv_{name} c)", body))
        parts += self.properties(name, "{ get; set; }" if name in self.inputs else "{ get; }")
        return self.declaration(f"sealed unsafe partial class {name}", name, parts)

    def owning_record(self, record: model.Record) -> str:
        name = record.name
        disposals = "".join(f"{pascal(field.name)}.Dispose();\n" for field in record.fields)
        dispose = summary("Disposes of all that it holds.", "") + block("public void Dispose()", disposals)
        parts = [self.constructor(name, "internal"), *self.properties(name, "{ get; }"), dispose]
        return self.declaration(f"sealed unsafe partial class {name} : IDisposable", name, parts)

    def record(self, record: model.Record) -> str:
        write = self.fixed_record if record.is_fixed else self.growable_record
        if self.c.holds_only_objects(model.Named(record.name, record.name)):
            write = self.owning_record
        return summary(record.doc, record.name) + write(record)

    def class_(self, class_: model.Class) -> str:
        name, short = class_.name, snake_case(class_.name)
        if class_.kind:
            head = f"readonly unsafe partial struct {name} : IEquatable<{name}>, IDisposable"
            parts = [HANDLE.format(name=name)]
        else:
            head = f"{'' if name == 'Projectile' else 'sealed '}unsafe partial class {name} : NativeObject"
            parts = [OBJECT.format(name=name, short=short)]
            if class_.is_copyable and any(function.changes_state for function in self.c.api.functions_of(name)):
                parts.append(COPY.format(name=name, short=short))
        return summary(class_.doc, name) + self.declaration(head, name, parts)


def constant_classes(constants: Constants) -> list[str]:
    units = [
        summary(f"{quantity.si:.10g} {si_unit(quantity.dimension)}".strip() + f". {doc}".rstrip(), "")
        + f"public const double {camel(name)} = {quantity.si!r};\n"
        for name, (quantity, doc) in constants.published.items()
    ]
    dimensions = [
        f"{summary(f'That of {si_unit(dimension)}.', '')}public static Dimension {name} => new{tuple(dimension)};\n"
        for name, dimension in constants.dimensions.items()
    ]
    return [
        block("public static partial class Units", "\n".join(units)),
        summary("For `Units.Parse`, `Vec3.Parse` and plots.", "")
        + block("public static class Dimensions", "\n".join(dimensions)),
    ]


def files(c: Lowering, members: dict[str, list[Member]], constants: Constants) -> dict[str, str]:
    types = Types(c, members)
    topics: dict[str, list[str]] = defaultdict(list)
    for enum in c.api.enums.values():
        topics[enum.topic].append(types.enum(enum))
    for record in c.api.records.values():
        topics[record.topic].append(types.record(record))
    for class_ in c.api.classes.values():
        topics[class_.topic].append(types.class_(class_))
    for name, doc in STATIC_CLASSES.items():
        topics["functions"].append(summary(doc, "") + types.declaration(f"static unsafe class {name}", name, []))
    for name, kind in PARTIAL_TYPES.items():
        topics["functions"].append(types.declaration(f"{kind} {name}", name, []))
    topics["units"] += constant_classes(constants)
    # World.Events is written by hand.
    types.conversions.from_c(model.Named("Event", "Event"), "")

    functions = [text for _, text in sorted(types.conversions.functions.items())]
    conversions = block("internal static unsafe partial class Conversions", "\n".join(functions))
    return {
        pascal(topic): f"{HEAD}{USINGS}\nnamespace Visviva;\n\n" + "\n".join(texts) for topic, texts in topics.items()
    } | {"NativeConversions": f"{HEAD}{USINGS}\nnamespace Visviva.Native;\n\n{conversions}"}
