"""The F# form of each type, with its unit, and expressions that convert between that and its C# form."""

from tools.bindings import model
from tools.bindings.c.lowering import Lowering
from tools.bindings.dotnet.members import is_value, is_view
from tools.bindings.model import Dimension
from tools.bindings.text import si_unit

NUMBERS = {
    "Bool": "bool",
    "Double": "float",
    "Float": "float32",
    "Int32": "int",
    "Size": "int",
    "Text": "string",
    "Uint8": "byte",
    "Uint32": "uint32",
    "Uint64": "uint64",
    "JobSystem": "IJobSystem",
}
# The everyday spellings of these leave out radians. With them, torque times angular speed is a power.
ROTATIONAL_MEASURES = {
    Dimension(2, 1, -2, -1): "N m/rad",
    Dimension(2, 1, -1, -1): "N m s/rad",
    Dimension(2, 1, 0, -2): "kg m^2/rad^2",
    Dimension(2, 1, -2, -2): "N m/rad^2",
    Dimension(2, 1, -1, -2): "N m s/rad^2",
}


def measure(dimension: Dimension) -> str:
    return ROTATIONAL_MEASURES.get(dimension) or si_unit(dimension) or "1"


def real(dimension: Dimension) -> str:
    return f"float<{measure(dimension)}>" if any(dimension) else "float"


class FSharpTypes:
    def __init__(self, c: Lowering) -> None:
        self.c = c

    def is_shared(self, type_: model.Type) -> bool:
        """Whether F# uses the C# type itself, as it has no unit."""
        match type_:
            case model.Real(dimension=dimension):
                return not any(dimension)
            case model.Named(name=name) if name in self.c.api.records:
                record = self.c.api.records[name]
                return record.is_fixed and all(self.is_shared(field.type) for field in record.fields)
            case model.Named(name=name):
                return name in self.c.api.enums
            case model.Special(name=name):
                return name != "Rotation"
            case model.List(item=item):
                return self.is_shared(item)
        return isinstance(type_, model.Flag | model.Integer | model.Text | model.Id)

    def has_same_layout(self, type_: model.Type) -> bool:
        """Whether a span of it in one language can be cast to one in the other."""
        return all(
            is_value(self.c, part) and not isinstance(part, model.Optional | model.Array)
            for part in self.c.reachable(type_)
        ) and not self.c.api.is_handle(type_)

    def spell(self, type_: model.Type) -> str:
        match type_:
            case model.Real(bits=64, dimension=dimension):
                return real(dimension)
            case model.Vector(component=component, size=size):
                return f"Vector{'2' if size == 2 else ''}<{measure(component.dimension)}>"
            case model.JointValue(linear=linear, angular=angular):
                return f"JointValue<{measure(linear.dimension)}, {measure(angular.dimension)}>"
            case model.Optional(item=item):
                return f"{self.spell(item)} option"
            case model.List(item=item):
                return f"ReadOnlySpan<{self.spell(item)}>" if is_view(type_) else f"{self.spell(item)} array"
            case model.OutSpan(item=item):
                return f"Span<{self.spell(item)}>"
            case model.Array(item=item, size=size):
                return f"({' * '.join([self.spell(item)] * size)})"
            case model.Mapping(item=item):
                return f"Map<string, {self.spell(item)}>"
        return NUMBERS.get(self.c.name(type_), self.c.name(type_))

    def spell_raw(self, type_: model.Type) -> str:
        """Its C# type, in F#."""
        match type_:
            case model.Array(item=item, size=size):
                return f"ValueTuple<{', '.join([self.spell_raw(item)] * size)}>"
            case model.Optional(item=item):
                return f"Nullable<{self.spell_raw(item)}>"
            case model.List(item=item):
                return f"{self.spell_raw(item)} array"
        return NUMBERS.get(self.c.name(type_), f"Visviva.{self.c.name(type_)}")

    def cast(self, item: model.Type, span: str, to_raw: bool) -> str:
        if self.is_shared(item):
            return span
        pair = [self.spell(item), self.spell_raw(item)]
        return f"(MemoryMarshal.Cast<{', '.join(pair if to_raw else pair[::-1])}>({span}))"

    def to_raw(self, type_: model.Type, value: str) -> str:
        if self.is_shared(type_):
            return value
        match type_:
            case model.Real():
                return f"(float {value})"
            case model.Optional(item=item):
                inner = self.to_raw(item, "v")
                nullable = self.spell_raw(type_)
                some, none = (f"{nullable}({inner})", f"{nullable}()") if is_value(self.c, item) else (inner, "null")
                return f"(match {value} with Some v -> {some} | None -> {none})"
            case model.List(item=item) if is_view(type_):
                if self.has_same_layout(item):
                    return self.cast(item, value, to_raw=True)
                return f"(ReadOnlySpan({value}.ToArray() |> Array.map (fun v -> {self.to_raw(item, 'v')})))"
            case model.List(item=item):
                return f"({value} |> Array.map (fun v -> {self.to_raw(item, 'v')}))"
            case model.Array(item=item, size=size):
                names = [f"v{index}" for index in range(size)]
                parts = ", ".join(self.to_raw(item, name) for name in names)
                return f"(match {value} with ({', '.join(names)}) -> struct ({parts}))"
            case model.Mapping(item=item) if self.is_shared(item):
                return f"(Dictionary({value} :> IDictionary<_, _>))"
        return f"{value}.Raw"

    def of_raw(self, type_: model.Type, value: str) -> str:
        if self.is_shared(type_):
            return value
        match type_:
            case model.Real(dimension=dimension):
                return f"(LanguagePrimitives.FloatWithMeasure<{measure(dimension)}>({value}))"
            case model.Optional(item=item):
                option = f"{value} |> Option.{'ofNullable' if is_value(self.c, item) else 'ofObj'}"
                return f"({option} |> Option.map (fun v -> {self.of_raw(item, 'v')}))"
            case model.List(item=item) if is_view(type_):
                return self.cast(item, value, to_raw=False)
            case model.List(item=item):
                return f"({value} |> Array.map (fun v -> {self.of_raw(item, 'v')}))"
            case model.Array(item=item, size=size):
                names = [f"v{index}" for index in range(size)]
                parts = ", ".join(self.of_raw(item, name) for name in names)
                return f"(match {value} with struct ({', '.join(names)}) -> ({parts}))"
            case model.Mapping(item=item) if self.is_shared(item):
                return f"({value} |> Seq.map (fun pair -> pair.Key, pair.Value) |> Map.ofSeq)"
        return f"({self.spell(type_)}.Of({value}))"
