"""Writes the C# constructors, methods and properties that call the C API."""

from tools.bindings import model
from tools.bindings.c.headers import unit_of
from tools.bindings.c.lowering import Parameter, Role
from tools.bindings.dotnet.conversions import Conversions, parameter_type, public_type
from tools.bindings.dotnet.members import Argument, Kind, Member, fills_a_span, is_value, is_view
from tools.bindings.dotnet.names import camel, pascal, summary
from tools.bindings.dotnet.native import block, identifier, native_type

# In World.cs: they keep callbacks alive, or reuse a buffer.
BY_HAND = {("World", name) for name in ("events", "restore", "save", "set_force_law")}
FILLS = "The same without garbage: writes as many as fit into `destination`, and returns how many there are."


def variable(name: str) -> str:
    return identifier(camel(name))


def docs(member: Member) -> str:
    function = member.function
    names = [argument.name for argument in member.arguments]
    is_constructor = member.kind == Kind.CONSTRUCTOR
    text = summary(function.doc, f"Makes a {member.home}" if is_constructor else member.name, function.result, names)
    units = [(camel(each.name), unit_of(each.type)) for each in member.arguments]
    return text + "".join(f'/// <param name="{name}">In {unit}.</param>\n' for name, unit in units if unit)


class Calls:
    def __init__(self, conversions: Conversions) -> None:
        self.c = conversions.c
        self.conversions = conversions

    def declare(self, argument: Argument) -> str:
        default = f" = {argument.default}" if argument.default else ""
        return f"{parameter_type(self.c, argument.type)} {variable(argument.name)}{default}"

    def value(self, member: Member, name: str) -> str:
        if name == member.receiver:
            return "this"
        argument = next(each for each in member.arguments if each.name == name)
        if argument.fallback:
            return f"{variable(name)} ?? {argument.fallback}"
        declared = parameter_type(self.c, argument.type)
        may_be_null = is_value(self.c, argument.type) or is_view(argument.type) or declared.endswith("?")
        return variable(name) if may_be_null else f'Required({variable(name)}, "{camel(name)}")'

    def passed(self, member: Member, parameter: Parameter) -> str:
        if parameter.role == Role.RESULT:
            return "&result"
        if isinstance(parameter.type, model.OutSpan):
            return f"{variable(parameter.name)}Buffer"
        # C++ takes a call on a handle that returns nothing for a change, but one that fills a span only reads.
        changes = parameter.is_changed and not any(isinstance(each.type, model.OutSpan) for each in member.arguments)
        use = f"call.{'Change' if changes else 'Read'}"
        if parameter.role == Role.WORLD:
            handle = next(each for each in self.c.parameters(member.function) if self.c.api.is_handle(each.type))
            return f"{use}({self.value(member, handle.name)}.World)"
        value = self.value(member, parameter.name)
        is_object = self.c.api.is_object(parameter.type)
        return f"{use}({value})" if is_object else self.conversions.to_c(parameter.type, value)

    def keep(self, type_: model.Type, value: str) -> str:
        """Has the end of the call free a result."""
        if not self.c.needs_free(type_):
            return ""
        return f"call.FreeLater({value}{'.items' if self.c.is_container(type_) else ''});\n"

    def invocation(self, member: Member) -> str:
        function = member.function
        before, after = "using var call = Call.Begin();\n", ""
        if function.name == "exists":
            before = f"if (world is null || world.IsDisposed) return false;\n{before}"
        for each in member.arguments:
            if isinstance(each.type, model.OutSpan):
                span = variable(each.name)
                item, loop = f"{span}Buffer.items[i]", f"for (int i = 0; i < {span}.Length; i++)"
                before += f"var {span}Buffer = {self.conversions.to_c(each.type, span)};\n"
                if freeing := self.keep(each.type.item, item):
                    after += f"{loop} {freeing}"
                after += f"{loop} {span}[i] = {self.conversions.from_c(each.type.item, item)};\n"
        if function.result:
            before += f"{native_type(self.c, function.result)} result = default;\n"
            after += self.keep(function.result, "result")
        passed = ", ".join(self.passed(member, parameter) for parameter in self.c.parameters(function))
        return f"{before}call.Check(Api.{self.c.function_name(function)}({passed}));\n{after}"

    def answer(self, type_: model.Type, value: str = "result") -> str:
        name = self.c.name(type_)
        if self.c.api.is_object(type_):
            return f"new {name}({value}, call)"
        if self.c.holds_only_objects(type_):
            parts = [self.answer(each.type, f"{value}.{each.name}") for each in self.c.members[name]]
            return f"new {name}({', '.join(parts)})"
        return self.conversions.from_c(type_, value, "call.World")

    def filling_overload(self, member: Member, item: model.Type) -> str:
        body = f"{self.invocation(member)}int count = checked((int)result.count);\n"
        body += "for (int i = 0; i < Math.Min(count, destination.Length); i++) "
        body += f"destination[i] = {self.answer(item, 'result.items[i]')};\nreturn count;"
        head = f"public int {member.name}(Span<{public_type(self.c, item)}> destination)"
        return summary(FILLS, "", item, ["destination"]) + block(head, body)

    def text(self, member: Member) -> str:
        result = member.function.result
        parameters = ", ".join(map(self.declare, member.arguments))
        body = self.invocation(member)
        if member.kind == Kind.CONSTRUCTOR:
            return docs(member) + block(f"public {member.home}({parameters})", f"{body}call.Attach(this, result);")
        if result:
            body += f"return {self.answer(result)};"
        is_struct = member.home not in self.c.api.classes and is_value(self.c, model.Named(member.home, member.home))
        modifier = "static " if not member.receiver else "readonly " if is_struct else ""
        head = f"public {modifier}{public_type(self.c, result) if result else 'void'} {member.name}"
        if member.kind == Kind.PROPERTY:
            setter = f"set => {member.setter}(value);" if member.setter else ""
            return docs(member) + block(head, block("get", body) + setter)
        text = docs(member) + block(f"{head}({parameters})", body)
        if isinstance(result, model.List) and fills_a_span(self.c, member):
            text += f"\n{self.filling_overload(member, result.item)}"
        return text

    def texts(self, members: list[Member]) -> list[str]:
        found = []
        for member in members:
            if (member.home, member.function.name) not in BY_HAND:
                found.append(self.text(member))
            if member.kind == Kind.CONSTRUCTOR and member.home == "Shape":
                geometry = pascal(member.function.unique_name)
                conversion = f"public static implicit operator Shape({geometry} geometry) => new(geometry);\n"
                found.append(summary("Makes a shape of it.", "") + conversion)
        return found
