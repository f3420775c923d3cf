"""The public C# form of each type, and code that converts between that and its C form."""

from tools.bindings import model
from tools.bindings.c.lowering import Lowering
from tools.bindings.dotnet.members import is_view
from tools.bindings.dotnet.names import pascal
from tools.bindings.dotnet.native import NUMBERS, block, identifier, native_type

SPELLINGS = NUMBERS | {"Bool": "bool", "Size": "int", "Text": "string", "JobSystem": "IJobSystem"}
# In Native/Conversions.cs.
BY_HAND = {"Text", "Vec2", "Vec3", "Rotation", "Plottable", "JobSystem", "Shape"}


def public_type(c: Lowering, type_: model.Type) -> str:
    match type_:
        case model.Optional(item=item):
            return f"{public_type(c, item)}?"
        case model.List(item=item):
            return f"{public_type(c, item)}[]"
        case model.OutSpan(item=item):
            return f"Span<{public_type(c, item)}>"
        case model.Array(item=item, size=size):
            return f"({', '.join([public_type(c, item)] * size)})"
        case model.Mapping(item=item):
            return f"Dictionary<string, {public_type(c, item)}>"
    return SPELLINGS.get(c.name(type_), c.name(type_))


def stored_type(type_: model.Type) -> model.Type:
    """As a field or a parameter, a shape is null for none."""
    return model.Optional("Shape", type_) if type_ == model.Named("Shape", "Shape") else type_


def parameter_type(c: Lowering, type_: model.Type) -> str:
    match type_:
        case model.List(item=item) if is_view(type_):
            return f"ReadOnlySpan<{public_type(c, item)}>"
        case model.Mapping() | model.Optional(item=model.Mapping()):
            return f"IReadOnly{public_type(c, type_)}"
    return public_type(c, stored_type(type_))


class Conversions:
    """Gives expressions, and collects the functions that they call. Those have `call` and `world` in scope."""

    def __init__(self, c: Lowering) -> None:
        self.c = c
        self.functions: dict[str, str] = {}

    def is_same(self, type_: model.Type) -> bool:
        return public_type(self.c, type_) == native_type(self.c, type_)

    def has_handles(self, type_: model.Type) -> bool:
        return any(self.c.api.is_handle(part) for part in model.parts(type_))

    def to_c(self, type_: model.Type, value: str) -> str:
        name = self.c.name(type_)
        if self.is_same(type_):
            return value
        if name == "Bool":
            return f"({value} ? (byte)1 : (byte)0)"
        if name == "Size":
            return f"checked((nuint){value})"
        if isinstance(type_, model.Optional) and self.c.is_pointer(type_):
            return self.to_c(type_.item, value)
        if self.c.api.is_object(type_):
            return f"call.Read({value})"
        if self.c.api.is_handle(type_):
            return f"{value}.In(call.World)"
        if name not in BY_HAND and f"To{name}" not in self.functions:
            self.functions[f"To{name}"] = self.writer(type_)
        return f"To{name}({value}, call)"

    def from_c(self, type_: model.Type, value: str, world: str = "world") -> str:
        name = self.c.name(type_)
        if self.is_same(type_):
            return value
        if name == "Bool":
            return f"{value} != 0"
        if name == "Size":
            return f"checked((int){value})"
        if name == "JobSystem":
            return "null"
        if isinstance(type_, model.Optional) and self.c.is_pointer(type_):
            return f"{value} == default ? null : {self.from_c(type_.item, value)}"
        if self.c.api.is_growable(type_):
            return f"new {name}(*{value})"
        if self.c.api.is_handle(type_):
            return f"new {name}({world}, {value})"
        if name not in BY_HAND and f"From{name}" not in self.functions:
            self.functions[f"From{name}"] = self.reader(type_)
        return f"From{name}({value}{f', {world}' if self.has_handles(type_) else ''})"

    def allocation(self, item: str, count: str) -> str:
        return f"({item}*)call.Allocate({count}, sizeof({item}))"

    def writer(self, type_: model.Type) -> str:
        c, name = self.c, self.c.name(type_)
        given = public_type(c, type_)
        match type_:
            case model.Optional(item=item):
                present = self.to_c(item, "present")
                body = f"return value is {{ }} present ? new() {{ given = 1, value = {present} }} : default;"
            case model.List(item=item):
                given = f"ReadOnlySpan<{public_type(c, item)}>"
                body = f"var items = {self.allocation(native_type(c, item), 'value.Length')};\n"
                body += f"for (int i = 0; i < value.Length; i++) items[i] = {self.to_c(item, 'value[i]')};\n"
                body += "return new() { items = items, count = (nuint)value.Length };"
            case model.OutSpan(item=item):
                items = self.allocation(native_type(c, item), "value.Length")
                body = f"return new() {{ items = {items}, count = (nuint)value.Length }};"
            case model.Array(item=item, size=size):
                parts = [f"item{n} = {self.to_c(item, f'value.Item{n}')}" for n in range(1, size + 1)]
                body = f"return new() {{ {', '.join(parts)} }};"
            case model.Mapping(item=item):
                given = f"IReadOnly{given}?"
                entry = f"new() {{ name = ToText(pairs[i].Key, call), value = {self.to_c(item, 'pairs[i].Value')} }}"
                body = "var pairs = value?.ToArray() ?? [];\n"
                body += f"var items = {self.allocation('vv_' + name.removesuffix('List'), 'pairs.Length')};\n"
                body += f"for (int i = 0; i < pairs.Length; i++) items[i] = {entry};\n"
                body += "return new() { items = items, count = (nuint)pairs.Length };"
            case _ if c.api.is_growable(type_):
                given += "?"
                body = f"if (value is null) return null;\nvar c = {self.allocation(f'vv_{name}', '1')};\n"
                body += f"c->layout = new() {{ size = vv_{name}.Size }};\n{self.assignments(name, 'c->')}return c;"
            case _:
                body = f"{native_type(c, type_)} c = default;\n{self.assignments(name, 'c.')}return c;"
        return block(f"public static {native_type(c, type_)} To{name}({given} value, Call call)", body)

    def assignments(self, record: str, target: str) -> str:
        return "".join(
            f"{target}{identifier(member.name)} = {self.to_c(member.type, f'value.{pascal(member.name)}')};\n"
            for member in self.c.members[record]
        )

    def field(self, member: model.Field) -> str:
        return self.from_c(stored_type(member.type), f"c.{identifier(member.name)}")

    def reader(self, type_: model.Type) -> str:
        c, name = self.c, self.c.name(type_)
        match type_:
            case model.Optional(item=item):
                body = f"return c.given == 0 ? null : {self.from_c(item, 'c.value')};"
            case model.List(item=item):
                # `new T[count][]` for an array of arrays
                element, bracket, rest = public_type(c, item).partition("[")
                body = f"var items = new {element}[checked((int)c.count)]{bracket}{rest};\n"
                body += f"for (int i = 0; i < items.Length; i++) items[i] = {self.from_c(item, 'c.items[i]')};\n"
                body += "return items;"
            case model.Array(item=item, size=size):
                body = f"return ({', '.join(self.from_c(item, f'c.item{n + 1}') for n in range(size))});"
            case model.Mapping(item=item):
                entry = f"items[FromText(c.items[i].name)] = {self.from_c(item, 'c.items[i].value')}"
                body = f"var items = new {public_type(c, type_)}();\n"
                body += f"for (nuint i = 0; i < c.count; i++) {entry};\nreturn items;"
            case _:
                fields = [f"    {self.field(member)}" for member in c.members[name]]
                body = "return new(\n" + ",\n".join(fields) + ");"
        world = ", World world" if self.has_handles(type_) else ""
        return block(f"public static {public_type(c, type_)} From{name}(in {native_type(c, type_)} c{world})", body)
