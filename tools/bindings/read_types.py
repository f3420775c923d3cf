"""Turns Clang's types into the model's."""

import re

from clang import cindex  # type: ignore[import-untyped]

from tools.bindings import model, policy

ARITHMETIC: dict[str, model.Type] = {
    "bool": model.Flag("bool"),
    "double": model.Real("double"),
    "float": model.Real("float", bits=32),
    "int": model.Integer("int", 32, signed=True),
    "unsigned char": model.Integer("std::uint8_t", 8, signed=False),
    "std::byte": model.Integer("std::byte", 8, signed=False),
    "unsigned int": model.Integer("std::uint32_t", 32, signed=False),
    "unsigned long": model.Integer("std::uint64_t", 64, signed=False),
    "unsigned long long": model.Integer("std::uint64_t", 64, signed=False),
}
SIZE = model.Integer("std::size_t", 64, signed=False, is_size=True)
PLAIN_CLASSES: dict[str, model.Type] = {
    "basic_string": model.Text("std::string"),
    "basic_string_view": model.Text("std::string_view"),
    "path": model.Text("std::filesystem::path", is_path=True),
    "function": model.Special("ForceLaw", "ForceLaw"),
    "Temperature": model.Real("Temperature", model.Dimension(temperature=1)),
    "ObjectId": model.Id("ObjectId", None),
    **{name: model.Special(name, name) for name in policy.SPECIAL},
}


def quantity(tag: cindex.Type) -> model.Real:
    """`tag` is a type of the namespace `dimensions`."""
    declaration = tag.get_declaration()
    is_named = declaration.spelling != "Exponents"
    if is_named:
        base = next(c for c in declaration.get_children() if c.kind == cindex.CursorKind.CXX_BASE_SPECIFIER)
        tag = base.type.get_canonical()
    exponents = re.findall(r"-?\d+", tag.spelling)
    cpp = declaration.spelling if is_named else f"QuantityOf<{', '.join(exponents)}>"
    return model.Real(cpp, model.Dimension(*map(int, exponents)))


def real(clang_type: cindex.Type) -> model.Real:
    result = read_type(clang_type)
    if not isinstance(result, model.Real):
        raise model.ApiError(f"{clang_type.spelling} is not a number or a quantity")
    return result


def container(name: str, whole: cindex.Type) -> model.Type | None:
    argument = whole.get_template_argument_type(1 if name == "map" else 0)
    item = read_type(argument)
    if name == "optional":
        return model.Optional(f"std::optional<{item.cpp}>", item)
    if name == "shared_ptr":
        if argument.is_const_qualified():
            return model.Optional(f"std::shared_ptr<const {item.cpp}>", item)
        return model.Optional(f"std::shared_ptr<{item.cpp}>", item)
    if name == "vector":
        return model.List(f"std::vector<{item.cpp}>", item)
    if name == "span":
        if argument.is_const_qualified():
            return model.List(f"std::span<const {item.cpp}>", item)
        return model.OutSpan(f"std::span<{item.cpp}>", item)
    if name == "array":
        size = int(re.findall(r"\d+", whole.spelling)[-1])
        return model.Array(f"std::array<{item.cpp}, {size}>", item, size)
    return model.Mapping(f"std::map<std::string, {item.cpp}>", item) if name == "map" else None


def read_type(clang_type: cindex.Type) -> model.Type:
    if clang_type.spelling == "std::size_t":
        return SIZE
    whole = clang_type.get_canonical()
    if whole.kind == cindex.TypeKind.LVALUEREFERENCE:
        whole = whole.get_pointee()
    spelling = whole.spelling.removeprefix("const ")
    name = whole.get_declaration().spelling
    if known := ARITHMETIC.get(spelling) or PLAIN_CLASSES.get(name):
        return known
    if spelling.startswith("std::") and (known := container(name, whole)):
        return known
    if name == "Quantity":
        return quantity(whole.get_template_argument_type(0))
    if name in ("Vector2", "Vector3"):
        component = real(whole.get_template_argument_type(0))
        cpp = f"Vec{name[-1]}" if component.cpp == "double" else f"{name}<{component.cpp}>"
        return model.Vector(cpp, component, int(name[-1]))
    if name == "JointValue":
        linear, angular = (real(whole.get_template_argument_type(index)) for index in (0, 1))
        return model.JointValue(f"JointValue<{linear.cpp}, {angular.cpp}>", linear, angular)
    if name == "Id":
        kind = re.findall(r"\w+", spelling)[-1]
        return model.Id(f"{kind}Id", kind)
    if spelling in (f"visviva::{name}", f"visviva::extras::{name}"):
        return model.Named(spelling.removeprefix("visviva::"), name)
    raise model.ApiError(f"the bindings know no type {spelling}")
