"""The extension's tables of types and functions."""

import re

from tools.bindings import model
from tools.bindings.model import Api, Field, Function
from tools.bindings.policy import snake_case
from tools.bindings.python import surface
from tools.bindings.python.annotations import literal_default
from tools.bindings.text import NOTICE, clang_format

FOLDER = "bindings/python/generated"
# The topic, and also the namespace, of capi/extras.hpp.
IN_EXTRAS = "extras"


def stored(type_: model.Type) -> str:
    """The type that owns such a value."""
    return re.sub(r"^std::span<const ", "std::vector<", type_.cpp).replace("std::string_view", "std::string")


def spelled(name: str, topic: str) -> str:
    return f"{IN_EXTRAS}::{name}" if topic == IN_EXTRAS else name


def source(api: Api, header: str, body: str) -> str:
    topics = {function.topic for function in api.functions} | {record.topic for record in api.records.values()}
    includes = sorted(f'#include "visviva/{topic}.hpp"' for topic in topics - {IN_EXTRAS, "color_text"})
    lines = [f"// {NOTICE}", f'#include "{header}"', '#include "capi/extras.hpp"', *includes]
    return "\n".join(lines) + f"\n\nnamespace visviva::python {{\n{body}\n}}  // namespace visviva::python\n"


def fields_table(record: model.Record) -> str:
    owner = spelled(record.name, record.topic)
    rows = [
        f'{{"{surface.identifier(field.name)}", offsetof({owner}, {field.name}), '
        f"codec<{'Binary' if (record.name, field.name) in surface.BINARY_FIELDS else field.type.cpp}>}},"
        for field in record.fields
    ]
    return f"constexpr Field {table_name(record)}[] = {{\n" + "\n".join(rows) + "\n};\n"


def table_name(record: model.Record) -> str:
    return f"{snake_case(record.name)}_fields"


def types_source(api: Api) -> str:
    def row(name: str, topic: str, kind: str, *more: str) -> str:
        return f"""named<{spelled(name, topic)}>({", ".join((f'"{name}"', f"Kind::{kind}", *more))}),"""

    rows = [row(enum.name, enum.topic, "Choice") for enum in api.enums.values()]
    for record in api.records.values():
        kind = "Row" if record.name in surface.ROWS else "Record"
        rows.append(row(record.name, record.topic, kind, *([table_name(record)] if record.fields else [])))
    for item in api.classes.values():
        rows.append(
            row(item.name, item.topic, "Handle" if item.kind else "Constant" if item.is_copyable else "Mutable")
        )
    body = [
        "namespace {\n\nusing Kind = NamedType::Kind;\n",
        *(fields_table(record) for record in api.records.values() if record.fields),
        "constexpr NamedType all[] = {\n" + "\n".join(rows) + "\n};\n\n}  // namespace\n",
        "std::span<const NamedType> named_types() { return all; }\n",
    ]
    return source(api, "types.hpp", "\n".join(body))


def all_inputs(function: Function) -> list[Field]:
    has_self = function.owner is not None and not function.is_static
    own = [Field("self", model.Named(str(function.owner), str(function.owner)), "")] if has_self else []
    return own + surface.inputs(function)


def invocation(function: Function) -> str:
    """The statements that call it."""
    values = {field.name: f"as<{stored(field.type)}>(a[{i}])" for i, field in enumerate(all_inputs(function))}
    arguments = [values.get(parameter.name, "rows") for parameter in function.parameters]
    if function.is_extra:
        call = f"extras::{function.name}({', '.join(values.values())})"
    elif "self" in values:
        call = f"{values['self']}.{function.name}({', '.join(arguments)})"
    else:
        scope = "::".join(filter(None, (function.owner or "visviva", function.name)))
        call = f"{scope}({', '.join(arguments)})"
    result = surface.output(function)
    if isinstance(result, model.OutSpan):
        count = f"{arguments[0]}.size()" if surface.inputs(function) else f"{values['self']}.particle_count()"
        return f"return new Table(filled<{result.item.cpp}>({count}, [&]({result.cpp} rows) {{ {call}; }}));"
    if result is None:
        return f"{call};\nreturn nullptr;"
    if not function.name:
        return f"return new {call};"
    return f"return new {stored(result)}({f'copy_of({call})' if result.cpp.startswith('std::span') else call});"


def invoker_name(function: Function) -> str:
    return f"{snake_case(function.owner or 'free')}_{function.unique_name}"


def function_row(api: Api, function: Function) -> str:
    spread = surface.spread(api, function)
    parameters = []
    for field in all_inputs(function):
        is_spread = (spread is not None and spread[0] is field) or field.type.cpp == "Execution"
        parts = [f'"{surface.identifier(field.name)}"', f"codec<{stored(field.type)}>", *["true"] * is_spread]
        if field.default and not is_spread and not literal_default(field):
            value = "" if field.default == "{}" else field.default
            parts.append(f"false, []() -> void* {{ return new {stored(field.type)}({value}); }}")
        parameters.append(f"{{{', '.join(parts)}}}")
    result = surface.output(function)
    codec = "nullptr" if not result else f"codec<{'Table' if isinstance(result, model.OutSpan) else stored(result)}>"
    slow = str(surface.is_slow(function)).lower()
    listed = f"{{{{{', '.join(parameters)}}}}}" if parameters else "{}"
    return f'{{"{surface.key(function)}", {invoker_name(function)}, {codec}, {slow}, {listed}}},'


def functions_source(api: Api) -> str:
    body = ["namespace {\n"]
    for function in api.functions:
        parameter = "a" if all_inputs(function) else "/*a*/"
        body.append(f"void* {invoker_name(function)}(Arguments {parameter}) {{\n{invocation(function)}\n}}")
    rows = "\n".join(function_row(api, function) for function in api.functions)
    body.append(f"\nconstexpr Function all[] = {{\n{rows}\n}};\n\n}}  // namespace\n")
    body.append("std::span<const Function> functions() { return all; }\n")
    return source(api, "functions.hpp", "\n".join(body))


def files(api: Api) -> dict[str, str]:
    code = {f"{FOLDER}/types.cpp": types_source(api), f"{FOLDER}/functions.cpp": functions_source(api)}
    return {path: clang_format(path, text) for path, text in code.items()}
