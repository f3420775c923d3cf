"""Writes the C API's functions. The conversions that they use are in src/capi."""

from tools.bindings import model
from tools.bindings.c.lowering import Lowering, Parameter, Role
from tools.bindings.policy import IO_TOPICS, snake_case
from tools.bindings.text import NOTICE

FOLDER = "src/capi/generated"


def types_header(c: Lowering) -> str:
    api = c.api
    topics = {each.topic for group in (api.records, api.classes) for each in group.values()}
    topics |= {function.topic for function in api.functions}
    headers = [f"visviva/{topic}.hpp" for topic in topics - {"extras", "color_text"}]
    headers += ["capi/extras.hpp", "capi/traits.hpp", "visviva/visviva.h"]
    text = f"// {NOTICE}\n#pragma once\n\n" + "".join(f'#include "{header}"\n' for header in sorted(headers))
    objects = [class_.name for class_ in api.classes.values() if not class_.kind]
    text += "\n" + "".join(f"struct vv_{name} {{ visviva::{name} value; }};\n" for name in objects)
    text += (
        "\nnamespace visviva::capi {\n\nusing extras::PlanePolar;\nusing extras::Polar;\nusing extras::ShapeType;\n\n"
    )
    for enum in api.enums.values():
        text += f"template <> inline constexpr int last_value<{enum.name}> = {enum.values[-1][1]};\n"
    for name, members in c.members.items():
        if not members:
            continue
        visits = "".join(f'visit(c.{each.name}, cpp.{each.name}, "{each.name}");\n' for each in members)
        text += f"""
            template <> struct Record<{name}> {{
              using C = vv_{name};
              static constexpr std::size_t size = VV_SIZE_THROUGH(C, {members[-1].name});
              static void each_member(auto& c, auto& cpp, const auto& visit) {{\n{visits}}}
            }};\n"""
    return text + "\n}  // namespace visviva::capi\n"


def owned_form(type_: model.Type) -> str:
    """The C++ type that holds what a view of this type shows."""
    if isinstance(type_, model.List):
        return f"std::vector<{type_.item.cpp}>"
    return "std::string" if type_.cpp == "std::string_view" else type_.cpp


def argument(c: Lowering, each: Parameter) -> str:
    name, type_ = each.name, each.type
    if c.api.is_handle(type_):
        return f"handle<{type_.cpp}>(world, {name})"
    if isinstance(type_, model.OutSpan):
        return f"{name}_buffer.span()"
    if type_.cpp == "ForceLaw":
        return "std::move(adopted)"
    may_be_null = each.default or isinstance(type_, model.Optional) or type_.cpp == "Shape"
    if c.is_pointer(type_) and not may_be_null:
        if c.api.is_object(type_):
            return f'required({name}, "{name}")->value'
        return f'from_c<{type_.cpp}>(required({name}, "{name}"), "{name}")'
    return f'from_c<{owned_form(type_)}>({name}, "{name}")'


def call(c: Lowering, function: model.Function) -> str:
    lowered = {each.name: each for each in c.parameters(function) if each.role == Role.ARGUMENT}
    arguments = [
        argument(c, lowered[each.name]) if each.name in lowered else f"{each.type.cpp}{{}}"
        for each in function.parameters
    ]
    own = next((argument(c, each) for each in c.parameters(function) if each.role == Role.SELF), None)
    if function.accesses:
        return " = ".join([f"{own}.{function.accesses}", *arguments])
    if function.is_extra:
        return f"extras::{function.name}({', '.join(filter(None, [own, *arguments]))})"
    callee = f"{own}.{function.name}" if own else "::".join(filter(None, [function.owner or "visviva", function.name]))
    return f"{callee}({', '.join(arguments)})"


def definition(c: Lowering, function: model.Function) -> str:
    before, after = "", ""
    for each in function.parameters:
        if isinstance(each.type, model.OutSpan):
            before += f'Buffer<{each.type.item.cpp}> {each.name}_buffer({each.name}, "{each.name}");\n'
            after += f"{each.name}_buffer.deliver_to({each.name});\n"
        elif each.type.cpp == "ForceLaw":
            before += f"ForceLaw adopted = adopt({each.name});\n"
    work = call(c, function)
    if function.result:
        work = f"{'hand_over' if c.api.is_object(function.result) else 'deliver'}({work}, result)"
    return f"{c.signature(function)} {{\nreturn guard([&] {{\n{before}{work};\n{after}}});\n}}\n"


def lifetime_functions(class_: model.Class) -> str:
    name, short = class_.name, snake_case(class_.name)
    text = f"void vv_{short}_release(vv_{name}** {short}) {{ release({short}); }}\n"
    if class_.is_copyable:
        value = 'from_c<Shape>(shape, "shape")' if name == "Shape" else f'{name}(required({short}, "{short}")->value)'
        text += f"""\nvv_Status vv_{short}_copy(const vv_{name}* {short}, vv_{name}** result) {{
            return guard([&] {{ hand_over({value}, result); }});\n}}\n"""
    return text


def file_for(topic: str) -> str:
    if topic in IO_TOPICS:
        return "io"
    return "world" if topic == "world" else "core"


def files(c: Lowering) -> dict[str, str]:
    parts: dict[str, list[str]] = {"core": [], "world": [], "io": []}
    inputs = c.inputs()
    for name, record in c.api.records.items():
        if name in inputs:
            parts[file_for(record.topic)].append(
                f"void vv_init_{snake_case(name)}(vv_{name}* value, size_t size) {{ init<{name}>(value, size); }}\n"
            )
    for class_ in c.api.classes.values():
        if not class_.kind:
            parts[file_for(class_.topic)].append(lifetime_functions(class_))
    for function in c.api.functions:
        parts[file_for(function.topic)].append(definition(c, function))
    head = f'// {NOTICE}\n#include "capi/calls.hpp"\n\nusing namespace visviva;\nusing namespace visviva::capi;\n\n'
    sources = {f"{FOLDER}/{name}.cpp": head + "\n".join(texts) for name, texts in parts.items()}
    return sources | {f"{FOLDER}/types.hpp": types_header(c)}
