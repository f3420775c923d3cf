"""Writes the F# types. Each has the members of its C# type, with units, and converts by `Of` and `Raw`."""

from dataclasses import replace

from tools.bindings import model
from tools.bindings.c.lowering import Lowering
from tools.bindings.dotnet.constants import Constants
from tools.bindings.dotnet.conversions import stored_type
from tools.bindings.dotnet.csharp_calls import FILLS
from tools.bindings.dotnet.fsharp_types import FSharpTypes, measure, real
from tools.bindings.dotnet.members import STATIC_CLASSES, Argument, Kind, Member, fills_a_span, is_view
from tools.bindings.dotnet.names import camel, indented, pascal, summary
from tools.bindings.text import NOTICE

HEAD = f"// {NOTICE}\n"
OPENS = "open System\nopen System.Collections.Generic\nopen System.Runtime.InteropServices\n"
KEYWORDS = {"base", "begin", "done", "end", "fixed", "function", "global", "match", "of", "open", "to", "type", "val"}
# Their units depend on their arguments, or they take a delegate. See Vectors.fs and World.fs.
BY_HAND = {"Polar", "PlanePolar", "set_force_law"}

HANDLE = """\
/// The world that it belongs to.
member _.World: World = World.Of raw.World
/// Names it in events, hits and bulk calls, and in any restored copy of its world.
member _.Id: ObjectId = raw.Id
/// Refers to it in a definition.
member _.Ref: ObjectRef = ObjectRef(raw.Id, "")
"""

OBJECT = """\
override _.Equals(other: obj) : bool =
    match other with
    | :? {name} as other -> obj.ReferenceEquals(raw, other.Raw)
    | _ -> false
override _.GetHashCode() : int = raw.GetHashCode()
"""

WRAPPER = """\
/// The same object, with units.
static member Of(raw: Visviva.{name}) : {name} = new {name}(raw)
/// The same object as C# sees it, in SI numbers.
member _.Raw: Visviva.{name} = raw
/// {disposal}
member _.Dispose() : unit = raw.Dispose()
interface IDisposable with
    member _.Dispose() = raw.Dispose()
"""


def variable(name: str) -> str:
    return f"``{name}``" if name in KEYWORDS else camel(name)


def listed(items: list[str]) -> str:
    return "(\n" + indented(",\n".join(items)) + "\n)" if items else "()"


class Types:
    def __init__(self, c: Lowering, members: dict[str, list[Member]]) -> None:
        self.c = c
        self.members = members
        self.inputs = c.inputs()
        self.types = FSharpTypes(c)

    def declare(self, argument: Argument) -> str:
        if not argument.default:
            return f"{variable(argument.name)}: {self.types.spell(argument.type)}"
        given = argument.type.item if isinstance(argument.type, model.Optional) else argument.type
        return f"?{variable(argument.name)}: {self.types.spell(given)}"

    def passed(self, argument: Argument) -> str:
        name, type_ = variable(argument.name), argument.type
        if isinstance(type_, model.OutSpan):
            is_cast = self.types.has_same_layout(type_.item)
            return self.types.cast(type_.item, name, to_raw=True) if is_cast else f"Span({name}Buffer)"
        if argument.default in (None, "null"):
            return self.types.to_raw(type_, name)
        default = "Unchecked.defaultof<_>" if argument.default == "default" else argument.default
        return f"(match {name} with Some v -> {self.types.to_raw(type_, 'v')} | None -> {default})"

    def body(self, member: Member, target: str) -> str:
        before, after = "", ""
        for each in member.arguments:
            if isinstance(each.type, model.OutSpan) and not self.types.has_same_layout(each.type.item):
                name, item = variable(each.name), each.type.item
                before += f"let {name}Buffer = Array.zeroCreate<{self.types.spell_raw(item)}> {name}.Length\n"
                answer = self.types.of_raw(item, f"{name}Buffer[i]")
                after += f"\nfor i in 0 .. {name}.Length - 1 do\n    {name}[i] <- {answer}"
        passed = "" if member.kind == Kind.PROPERTY else f"({', '.join(map(self.passed, member.arguments))})"
        call = f"{target}.{member.name}{passed}"
        result = member.function.result
        if not result or self.types.is_shared(result) or is_view(result):
            return before + (self.types.of_raw(result, call) if result else call) + after
        return f"{before}let result = {call}{after}\n{self.types.of_raw(result, 'result')}"

    def shape_maker(self, member: Member) -> str:
        """`Shape.Sphere(radius)` for a geometry of a few numbers, and otherwise `Shape.Hull(hull)`."""
        record = self.c.api.records[self.c.name(member.arguments[0].type)]
        arguments = [Argument(each.name, each.type) for each in record.fields] if record.is_fixed else member.arguments
        passed = ", ".join(map(self.passed, arguments))
        geometry = f"Visviva.{record.name}({passed})" if record.is_fixed else passed
        head = f"static member {record.name}({', '.join(map(self.declare, arguments))}) : Shape"
        return f"{summary(record.doc, record.name)}{head} =\n    new Shape(new Visviva.Shape({geometry}))\n"

    def member(self, member: Member) -> str:
        function, home = member.function, member.home
        docs = summary(function.doc, member.name, None, [argument.name for argument in member.arguments])
        parameters = f"({', '.join(map(self.declare, member.arguments))})"
        if member.kind == Kind.CONSTRUCTOR:
            if home == "Shape":
                return self.shape_maker(member)
            passed = ", ".join(map(self.passed, member.arguments))
            return f"{docs}new{parameters} =\n    new {home}(new Visviva.{home}({passed}))\n"
        target = f"Visviva.{home}" if not member.receiver else "raw" if home in self.c.api.classes else "this.Raw"
        head = f"member this.{member.name}" if member.receiver else f"static member {member.name}"
        result = self.types.spell(function.result) if function.result else "unit"
        body = indented(self.body(member, target))
        if member.kind == Kind.METHOD:
            return f"{docs}{head}{parameters} : {result} =\n{body}\n{self.filling_overload(member)}"
        # F# refuses to set a property of a struct that is not mutable, so handles have only the methods.
        if not member.setter or self.c.api.classes[home].kind:
            return f"{docs}{head}: {result} =\n{body}\n"
        setter = f"and set (value: {result}) : unit = this.{member.setter} value\n"
        return f"{docs}{head}\n" + indented(f"with get () : {result} =\n{body}\n{setter}")

    def filling_overload(self, member: Member) -> str:
        result = member.function.result
        if not (isinstance(result, model.List) and fills_a_span(self.c, member)):
            return ""
        if not self.types.has_same_layout(result.item):
            return ""
        count = model.Integer("int", 32, signed=True)
        function = replace(member.function, doc=FILLS, result=count)
        destination = Argument("destination", model.OutSpan("std::span", result.item))
        return self.member(replace(member, function=function, arguments=[destination]))

    def members_of(self, name: str) -> str:
        return "".join(self.member(each) for each in self.members.get(name, []) if each.function.name not in BY_HAND)

    def record(self, record: model.Record) -> str:
        name, own = record.name, model.Named(record.name, record.name)
        docs = summary(record.doc, name)
        if self.types.is_shared(own):
            return f"{docs}type {name} = Visviva.{name}\n"
        fields = [(pascal(each.name), stored_type(each.type), each) for each in self.c.members[name]]
        declared = "".join(f"{summary(f.doc, key)}{key}: {self.types.spell(type_)}\n" for key, type_, f in fields)
        read = "".join(f"{key} = {self.types.of_raw(type_, f'raw.{key}')}\n" for key, type_, _ in fields)
        body = f"{{\n{indented(declared)}}}\n\n/// The same values, with units.\n"
        body += f"static member Of(raw: Visviva.{name}) : {name} =\n" + indented(f"{{\n{indented(read)}}}\n")
        owns = self.c.holds_only_objects(own)
        if name in self.inputs or (record.is_fixed and not owns):
            values = [self.types.to_raw(type_, f"this.{key}") for key, type_, _ in fields]
            if not record.is_fixed:
                values = [f"{key} = {value}" for (key, _, _), value in zip(fields, values, strict=True)]
            body += f"/// The same values as C# sees them, in SI numbers.\nmember this.Raw: Visviva.{name} =\n"
            body += indented(f"Visviva.{name}{listed(values)}\n")
        if name in self.inputs:
            body += f"/// The engine's defaults.\nstatic member Default: {name} = {name}.Of(Visviva.{name}())\n"
        if owns:
            disposals = "".join(f"    this.{key}.Dispose()\n" for key, _, _ in fields)
            body += f"/// Disposes of all that it holds.\nmember this.Dispose() : unit =\n{disposals}"
            body += "interface IDisposable with\n    member this.Dispose() = this.Dispose()\n"
        attributes = "Struct; NoComparison" if record.is_fixed and not owns else "NoComparison"
        return f"{docs}[<{attributes}>]\ntype {name} =\n{indented(body + self.members_of(name))}"

    def class_(self, class_: model.Class) -> str:
        name = class_.name
        if class_.kind:
            attributes, own, disposal = "Struct; NoComparison", HANDLE, "Removes it, unless it or its world is gone."
        else:
            attributes, own, disposal = "Sealed", OBJECT.format(name=name), "Frees it. Later use throws."
        body = self.members_of(name) + own + WRAPPER.format(name=name, disposal=disposal)
        head = f"[<{attributes}>]\ntype {name} internal (raw: Visviva.{name}) =\n"
        return summary(class_.doc, name) + head + indented(body)

    def static_class(self, name: str, doc: str) -> str:
        return f"{summary(doc, '')}[<AbstractClass; Sealed>]\ntype {name} =\n{indented(self.members_of(name))}"


def constant_modules(constants: Constants) -> str:
    units = "".join(
        f"{doc and summary(doc, '')}let {camel(name)}: {real(quantity.dimension)} = "
        f"{quantity.si!r}{real(quantity.dimension).removeprefix('float')}\n"
        for name, (quantity, doc) in constants.published.items()
    )
    scalars, vectors = "", ""
    for name, dimension in constants.dimensions.items():
        head, parse = f"let {name[0].lower()}{name[1:]} (text: string)", f"Parse(text, Visviva.Dimensions.{name})"
        unit = measure(dimension)
        scalars += f"{head} : float<{unit}> =\n    LanguagePrimitives.FloatWithMeasure(Visviva.Units.{parse})\n"
        vectors += f"{head} : Vector<{unit}> =\n    Vector<{unit}>.Of(Visviva.Vec3.{parse})\n"
    qualified = "[<RequireQualifiedAccess>]\n"
    return (
        f"/// Units as quantities in SI: `60.0 * mph` is a `float<m/s>`, and `speed / mph` a plain number.\n"
        f"module Units =\n{indented(units)}\n"
        f'/// Reads text such as "60 mph", if it is of that kind.\n{qualified}module Parse =\n{indented(scalars)}\n'
        f'/// The same for "(20, 0, 0) m/s".\n{qualified}module ParseVector =\n{indented(vectors)}'
    )


def files(c: Lowering, members: dict[str, list[Member]], constants: Constants) -> dict[str, str]:
    types = Types(c, members)
    texts = [
        *(f"{summary(enum.doc, name)}type {name} = Visviva.{name}\n" for name, enum in c.api.enums.items()),
        *(types.record(record) for name, record in c.api.records.items() if name not in BY_HAND),
        *map(types.class_, c.api.classes.values()),
        *(types.static_class(name, doc) for name, doc in STATIC_CLASSES.items()),
    ]
    return {
        "Api": f"{HEAD}namespace rec Visviva.FSharp\n\n{OPENS}\n" + "\n".join(texts),
        "Units": f"{HEAD}namespace Visviva.FSharp\n\n{constant_modules(constants)}",
    }
