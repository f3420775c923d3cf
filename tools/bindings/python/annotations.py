"""Python's types, defaults and documentation for the model's."""

import re
import textwrap

from tools.bindings import model
from tools.bindings.model import Api, Field
from tools.bindings.policy import snake_case
from tools.bindings.python import surface
from tools.bindings.text import si_unit

# Aliases in visviva/_types.py.
SHORTHANDS = {
    "Color": "ColorLike",
    "DragLaw": "DragLike",
    "ObjectRef": "RefLike",
    "Plottable": "QuantityLike | VectorLike",
    "Rotation": "RotationLike",
    "Shape": "ShapeLike",
}
# What C++ calls a thing, and what Python does.
WORDS = {"Throws": "Raises", "throws": "raises", "throw": "raise", "Nothing": "None", "::": "."}


def scalar_of(type_: model.Type) -> str | None:
    """NumPy's type, if an array of these is a plain one."""
    match type_:
        case model.Real(bits=bits):
            return f"np.float{bits}"
        case model.Integer(bits=bits, signed=signed):
            return f"np.{'' if signed else 'u'}int{bits}"
        case model.Vector():
            return "np.float64"
        case model.Named(name="Color"):
            return "np.uint8"
        case model.Array(item=item) | model.List(item=item):
            return scalar_of(item)
    return None


def array_of(scalar: str) -> str:
    return "Floats" if scalar == "np.float64" else f"NDArray[{scalar}]"


def given(api: Api, type_: model.Type) -> str:
    """What the user may give for it."""
    match type_:
        case model.Integer():
            return "IntegerLike"
        case model.Real() | model.JointValue():
            return "QuantityLike"
        case model.Vector():
            return "VectorLike"
        case model.Text(is_path=True):
            return "PathLike"
        case model.Id():
            return "IdLike"
        case model.Named(name=name) | model.Special(name=name) if name in SHORTHANDS:
            return SHORTHANDS[name]
        case model.Named(name=name) if name in api.enums:
            return f"{name} | str" + (" | int" if "1" in api.enums[name].choices else "")
        case model.Named(name=name) if name in api.records:
            return f"{name} | Fields"
        case model.Optional(item=item):
            return f"{given(api, item).removesuffix(' | None')} | None"
        case model.List(item=item) | model.Array(item=item) if item.cpp != "std::byte":
            columns = " | Columns" if isinstance(type_, model.List) and surface.record_in(api, type_) else ""
            return f"Iterable[{given(api, item)}]{columns}"
        case model.Mapping(item=item):
            return f"Mapping[str, {given(api, item)}]"
    return taken(type_)


def taken(type_: model.Type | None) -> str:
    """What the user gets."""
    match type_:
        case model.Flag():
            return "bool"
        case model.Integer():
            return "int"
        case model.Real() | model.JointValue():
            return "float"
        case model.Vector():
            return "Floats"
        case model.Text():
            return "str"
        case model.Id():
            return "ObjectId"
        case model.Named(name="ObjectRef"):
            return "ObjectId | str | None"
        case model.Special(name="Plottable"):
            return "float | Floats | str"
        case model.Named(name=name) | model.Special(name=name):
            return name
        case model.Optional(item=item):
            return f"{taken(item)} | None"
        case model.Array(item=item, size=size):
            return f"tuple[{', '.join([taken(item)] * size)}]"
        case model.Mapping(item=item):
            return f"Mapping[str, {taken(item)}]"
        case model.List() | model.OutSpan():
            return taken_list(type_)
    return "None"


def taken_list(type_: model.List | model.OutSpan) -> str:
    item = type_.item
    if item.cpp == "std::byte":
        return "bytes"
    if scalar := scalar_of(item):
        return array_of(scalar)
    if isinstance(type_, model.OutSpan) and not isinstance(item, model.List):
        return "NDArray[np.bool_]" if isinstance(item, model.Flag) else "Rows"
    return "Rows" if item.cpp in surface.ROWS else f"tuple[{taken(item)}, ...]"


def member_name(enumerator: str) -> str:
    return snake_case(enumerator).upper()


def literal_default(field: Field) -> str | None:
    """None unless Python can spell it plainly."""
    default, type_ = field.default or "", field.type
    if default == "{}":
        zeros: dict[type, str] = {
            model.Real: "0.0",
            model.Vector: "(0, 0, 0)",
            model.Optional: "None",
            model.List: "()",
        }
        return zeros.get(type(type_))
    if found := re.fullmatch(r"(\w+)::(\w+)", default):
        return f"{found[1]}.{member_name(found[2])}"
    found = re.fullmatch(r"(?:from_si<\w+>\()?([\d.]+)\)?", default)
    return found[1] if found else None


def unit_of(type_: model.Type | None) -> str:
    match next(model.parts(type_)) if type_ else None:
        case model.Real(dimension=dimension) | model.Vector(component=model.Real(dimension=dimension)):
            return si_unit(dimension)
        case model.JointValue(linear=linear, angular=angular):
            return f"{si_unit(linear.dimension)} or {si_unit(angular.dimension)}"
    return ""


def with_unit(doc: str, type_: model.Type | None) -> str:
    return f"{doc} In {unit}." if (unit := unit_of(type_)) else doc


def sentence(name: str) -> str:
    return f"{snake_case(name).replace('_', ' ').strip().capitalize()}."


def docstring(*paragraphs: str, depth: int) -> str:
    """Not indented itself, but wrapped to fit `depth` levels in."""
    texts = []
    for paragraph in filter(None, paragraphs):
        text = re.sub(r"\b(?:[Tt]hrows|Nothing)\b|\bthrow(?= `)|::", lambda found: WORDS[found[0]], paragraph)
        text = text.replace("\\", "\\\\").removesuffix('"') + ('\\"' if text.endswith('"') else "")
        texts.append(textwrap.fill(text, 114 - 4 * depth, break_on_hyphens=False))
    whole = "\n\n".join(texts)
    return f'"""{whole}\n"""' if "\n" in whole else f'"""{whole}"""'
