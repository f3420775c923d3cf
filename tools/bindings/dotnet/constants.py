"""Works out the headers' units and constants, by the same operations as C++ and so to the same bits."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from tools.bindings.model import ApiError, Dimension

# Temperature scales have an offset, so they are not factors.
DEFINITION = re.compile(
    r"^inline constexpr (?!TemperatureScale|Dimension)\w+ (\w+)(?: = (.+)|\{(.+)\});(?:\s*///< (.*))?$", re.M
)
DIMENSION = re.compile(r"^(?:struct|using) (\w+) (?:: Exponents|= QuantityOf)<([-\d, ]+)>", re.M)
POWERS = {"square": 2, "cube": 3}


@dataclass(frozen=True)
class Quantity:
    si: float
    dimension: Dimension

    def __mul__(self, other: "Quantity") -> "Quantity":
        return Quantity(self.si * other.si, Dimension(*map(int.__add__, self.dimension, other.dimension)))

    def __truediv__(self, other: "Quantity") -> "Quantity":
        return Quantity(self.si / other.si, Dimension(*map(int.__sub__, self.dimension, other.dimension)))


class Constants:
    def __init__(self, dimensions: dict[str, Dimension]) -> None:
        self.dimensions = dimensions
        self.values: dict[str, Quantity] = {}
        self.published: dict[str, tuple[Quantity, str]] = {}
        """With their docs."""

    def evaluate(self, cpp: str) -> Quantity:
        python = re.sub(r"from_si<(\w+)>", r"\1", cpp).replace("detail::", "")
        return self.value_of(ast.parse(re.sub(r"\bin\b", "inch", python), mode="eval").body)

    def value_of(self, node: ast.expr) -> Quantity:
        match node:
            case ast.Constant(value=int(number) | float(number)):
                return Quantity(float(number), Dimension())
            case ast.Name(id=name) if name in self.values:
                return self.values[name]
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                return self.value_of(left) * self.value_of(right)
            case ast.BinOp(left=left, op=ast.Div(), right=right):
                return self.value_of(left) / self.value_of(right)
            case ast.Call(func=ast.Name(id=name), args=[argument]) if name in self.dimensions:
                return Quantity(self.value_of(argument).si, self.dimensions[name])
            case ast.Call(func=ast.Name(id=name), args=[argument]) if name in POWERS:
                product = factor = self.value_of(argument)
                for _ in range(POWERS[name] - 1):
                    product *= factor
                return product
        raise ApiError(f"the .NET bindings cannot work out {ast.unparse(node)}")

    def read(self, header: str, publish: bool) -> None:
        for cpp_name, assigned, braced, doc in DEFINITION.findall(header):
            name = "inch" if cpp_name == "in" else cpp_name
            self.values[name] = self.evaluate(assigned or braced)
            if publish:
                self.published[name] = self.values[name], doc


def read_constants(headers: Path) -> Constants:
    topics = {"quantity": False, "shape_2d": False, "units": True, "interaction": True}
    texts = {topic: (headers / f"{topic}.hpp").read_text("utf-8") for topic in ["dimension", *topics]}
    found = DIMENSION.findall(texts["dimension"] + texts["interaction"])
    constants = Constants({name: Dimension(*map(int, powers.split(","))) for name, powers in found})
    for topic, publish in topics.items():
        constants.read(texts[topic], publish)
    return constants
