"""Names and documentation comments, as both languages spell them."""

import re
import textwrap
from collections.abc import Iterable
from xml.sax.saxutils import escape

from tools.bindings import model
from tools.bindings.c.headers import unit_of


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def camel(name: str) -> str:
    first, _, rest = name.partition("_")
    return first + pascal(rest)


def indented(text: str) -> str:
    return textwrap.indent(text, "    ")


def code_span(cpp: str, parameters: Iterable[str]) -> str:
    if cpp == "Error":
        return "<c>VisvivaException</c>"
    if cpp in parameters:
        return f"<c>{camel(cpp)}</c>"
    return f"<c>{'.'.join(map(pascal, cpp.split('::'))) if re.fullmatch(r'[A-Za-z_:]+([(][)])?', cpp) else cpp}</c>"


def summary(doc: str, name: str, type_: model.Type | None = None, parameters: Iterable[str] = ()) -> str:
    """Where the header has no doc, the name in words stands for one."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("_", " ").capitalize()
    text = re.sub(r"`([^`]+)`", lambda match: code_span(match[1], parameters), escape(doc or f"{words}."))
    text = re.sub(r"(?<=[Tt]hrows )Error\b", code_span("Error", ()), text)
    unit = unit_of(type_) if type_ else ""
    lines = textwrap.wrap(f"<summary>{text}{unit and f' In {unit}.'}</summary>", 110, break_long_words=False)
    return "".join(f"/// {line}\n" for line in lines)
