"""Reads the public headers into the model, with Clang."""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from clang import cindex  # type: ignore[import-untyped]
from clang.cindex import Cursor, CursorKind  # type: ignore[import-untyped]

from tools.bindings import model, policy
from tools.bindings.read_types import read_type

COMPILER = "clang++-19"
LIBRARY = "libclang-19.so.19"
EXTRAS = "capi/extras.hpp"


def parse(root: Path) -> cindex.TranslationUnit:
    if not cindex.Config.loaded:
        cindex.Config.set_library_file(LIBRARY)
    resources = subprocess.run([COMPILER, "-print-resource-dir"], check=True, stdout=subprocess.PIPE, text=True).stdout
    headers = [f"visviva/{path.name}" for path in sorted((root / "include/visviva").glob("*.hpp"))]
    source = "".join(f'#include "{header}"\n' for header in [*headers, EXTRAS])
    options = ["-std=c++20", f"-I{root}/include", f"-I{root}/src", f"-resource-dir={resources.strip()}"]
    unit = cindex.Index.create().parse("api.cpp", options, [("api.cpp", source)])
    if errors := [str(d) for d in unit.diagnostics if d.severity >= cindex.Diagnostic.Error]:
        raise model.ApiError("\n".join(errors))
    return unit


def declarations(scope: Cursor, namespace: str) -> Iterator[Cursor]:
    for child in scope.get_children():
        if child.kind == CursorKind.NAMESPACE and child.spelling == namespace:
            yield from child.get_children()
            yield from declarations(child, "extras")


def doc_of(cursor: Cursor) -> str:
    text = " ".join(re.sub(r"^\s*///<?", "", line).strip() for line in (cursor.raw_comment or "").splitlines())
    return re.sub(r"\s*NOLINT\S*", "", text).strip()


def topic_of(cursor: Cursor) -> str:
    return policy.MOVED_FUNCTIONS.get(cursor.spelling, Path(cursor.location.file.name).stem)


def default_of(cursor: Cursor) -> str | None:
    start, end = cursor.extent.start, cursor.extent.end
    text = Path(start.file.name).read_bytes()[cursor.location.offset + len(cursor.spelling) : end.offset].decode()
    return " ".join(text.strip().removeprefix("=").split()) or None


def field_of(cursor: Cursor) -> model.Field:
    return model.Field(cursor.spelling, read_type(cursor.type), doc_of(cursor), default_of(cursor))


def public_members(cursor: Cursor) -> list[Cursor]:
    """With those of `DeformableHandle`."""
    members = []
    for child in cursor.get_children():
        if child.kind == CursorKind.CXX_BASE_SPECIFIER and "Deformable" in child.type.spelling:
            template = next(c for c in child.get_children() if c.kind == CursorKind.TEMPLATE_REF)
            members += public_members(template.referenced)
        elif child.access_specifier == cindex.AccessSpecifier.PUBLIC:
            members.append(child)
    return [member for member in members if (cursor.spelling, member.spelling) not in policy.UNBOUND_MEMBERS]


def is_bound_constructor(cursor: Cursor) -> bool:
    return not (cursor.is_copy_constructor() or cursor.is_move_constructor() or cursor.is_default_method())


class Reader:
    def __init__(self) -> None:
        self.api = model.Api()

    def add(self, cursor: Cursor) -> None:
        if topic_of(cursor) in policy.UNBOUND_TOPICS or cursor.spelling in policy.UNBOUND_RECORDS:
            return
        if cursor.kind == CursorKind.FUNCTION_DECL:
            self.add_function(cursor, None)
        elif not cursor.is_definition() or cursor.spelling in policy.SPECIAL - {"Rotation"}:
            return
        elif cursor.kind == CursorKind.ENUM_DECL:
            constants = [child for child in cursor.get_children() if child.kind == CursorKind.ENUM_CONSTANT_DECL]
            values = [(constant.spelling, constant.enum_value, doc_of(constant)) for constant in constants]
            self.api.enums[cursor.spelling] = model.Enum(cursor.spelling, doc_of(cursor), topic_of(cursor), values)
        elif cursor.kind in (CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL):
            self.add_type(cursor)

    def add_type(self, cursor: Cursor) -> None:
        name, doc, topic = cursor.spelling, doc_of(cursor), topic_of(cursor)
        members = public_members(cursor)
        fields = [field_of(member) for member in members if member.kind == CursorKind.FIELD_DECL]
        if name in policy.RECORDS_AS_CLASSES:
            self.api.classes[name] = model.Class(name, doc, topic)
            self.add_accessors(self.api.classes[name], fields)
        elif cursor.kind == CursorKind.STRUCT_DECL:
            self.api.records[name] = model.Record(name, doc, topic, fields, name in policy.FIXED_RECORDS)
        elif name not in policy.SPECIAL:
            bases = [child.type.spelling for child in children_of_kind(cursor, CursorKind.CXX_BASE_SPECIFIER)]
            kind = re.findall(r"\w+", bases[0])[-1] if bases else None
            constructors = children_of_kind(cursor, CursorKind.CONSTRUCTOR)
            copyable = not any(child.is_copy_constructor() and child.is_deleted_method() for child in constructors)
            self.api.classes[name] = model.Class(name, doc, topic, kind, copyable)
        for member in members:
            is_constructor = member.kind == CursorKind.CONSTRUCTOR and name in self.api.classes
            if member.kind == CursorKind.CXX_METHOD or (is_constructor and is_bound_constructor(member)):
                self.add_function(member, name, topic)

    def add_accessors(self, owner: model.Class, fields: list[model.Field]) -> None:
        own = model.Named(owner.name, owner.name)
        add = self.api.functions.append
        add(model.Function("", "create", [], own, "An empty one.", owner.topic, owner.name, is_static=True))
        for field in fields:
            name, setter = field.name, f"set_{field.name}"
            value = [model.Field("value", field.type, "")]
            add(model.Function(name, name, [], field.type, field.doc, owner.topic, owner.name, accesses=name))
            add(model.Function(setter, setter, value, None, "", owner.topic, owner.name, False, True, accesses=name))

    def add_function(self, cursor: Cursor, owner: str | None, topic: str | None = None) -> None:
        if cursor.spelling.startswith("operator"):
            return
        parameters = [field_of(argument) for argument in cursor.get_arguments()]
        function = model.Function(cursor.spelling, cursor.spelling, parameters, None, doc_of(cursor), "", owner)
        function.topic = topic or topic_of(cursor)
        function.is_extra = function.topic == "extras"
        if cursor.kind == CursorKind.CONSTRUCTOR and owner:
            function.name, function.unique_name, function.is_static = "", "create", True
            function.result = model.Named(owner, owner)
        elif cursor.result_type.kind != cindex.TypeKind.VOID:
            function.result = read_type(cursor.result_type)
        if cursor.kind == CursorKind.CXX_METHOD:
            function.is_static = cursor.is_static_method()
            # A const handle can change its object. Only a call that merely answers is marked [[nodiscard]].
            answers = bool(children_of_kind(cursor, CursorKind.WARN_UNUSED_RESULT_ATTR))
            is_handle = owner in self.api.classes and self.api.classes[owner].kind is not None
            function.changes_state = not (function.is_static or (answers if is_handle else cursor.is_const_method()))
        if function.is_extra and parameters and parameters[0].name == "self":
            function.owner = parameters.pop(0).type.cpp
        self.api.functions.append(function)

    def name_overloads(self) -> None:
        counts = Counter((function.owner, function.name) for function in self.api.functions)
        for function in self.api.functions:
            if counts[function.owner, function.name] > 1:
                function.unique_name = policy.overload_name(function.name, function.parameters)
        unique = Counter((function.owner, function.unique_name) for function in self.api.functions)
        if clashes := [name for name, count in unique.items() if count > 1]:
            raise model.ApiError(f"overloads need names in tools/bindings/policy.py: {clashes}")


def children_of_kind(cursor: Cursor, kind: CursorKind) -> list[Cursor]:
    return [child for child in cursor.get_children() if child.kind == kind]


def read_headers(root: Path) -> model.Api:
    reader = Reader()
    for cursor in declarations(parse(root).cursor, "visviva"):
        reader.add(cursor)
    reader.name_overloads()
    return reader.api
