"""Writes a C header for each C++ one."""

import re
from collections import defaultdict

from tools.bindings import model
from tools.bindings.c.lowering import Lowering, Role
from tools.bindings.policy import IO_TOPICS, snake_case
from tools.bindings.text import NOTICE, si_unit

FOLDER = "include/visviva/c"
C_STYLE = "modernize-*, readability-identifier-naming"


def comment(*sentences: str) -> str:
    text = " ".join(filter(None, sentences))
    text = re.sub(r"([Tt])hrows?( `?Error`?)?", lambda match: "Fails" if match[1] == "T" else "fails", text)
    return f"/// {text}\n" if text else ""


def unit_of(type_: model.Type) -> str:
    match next(model.parts(type_)):
        case (model.Real() as real) | model.Vector(component=real):
            return si_unit(real.dimension)
        case model.JointValue(linear=linear, angular=angular):
            return f"{si_unit(linear.dimension)} or {si_unit(angular.dimension)}"
    return ""


class Headers:
    def __init__(self, c: Lowering) -> None:
        self.c = c
        self.parts: dict[str, list[str]] = defaultdict(list)
        self.topics: dict[str, str] = {}
        self.containers = c.containers()
        self.inputs = c.inputs()

    def declare_type(self, topic: str, name: str, text: str) -> None:
        """Along with the containers of it."""
        topic = "values" if topic == "extras" else topic
        self.topics[f"vv_{name}"] = topic
        self.parts[topic].append(text)
        for container, type_ in list(self.containers.items()):
            if self.c.name(next(model.parts(type_))) == name:
                self.add_container(topic, container, self.containers.pop(container))

    def add_container(self, topic: str, name: str, type_: model.Type) -> None:
        self.topics[f"vv_{name}"] = topic
        match type_:
            case model.Optional(item=item):
                members = f"bool given; {self.c.declare(item, 'value')};"
            case model.List(item=item):
                members = f"{self.c.declare(item, '*items', constant=True)}; size_t count;"
            case model.OutSpan(item=item):
                members = f"{self.c.declare(item, '*items')}; size_t count;"
            case model.Mapping(item=item):
                entry = name.removesuffix("List")
                self.parts[topic].append(struct(entry, f"const char* name; {self.c.declare(item, 'value')};"))
                members = f"const vv_{entry}* items; size_t count;"
        self.parts[topic].append(struct(name, members))

    def add_enum(self, enum: model.Enum) -> None:
        prefix = f"VV_{snake_case(enum.name).upper()}"
        values = "".join(
            f"{comment(doc)}{prefix}_{snake_case(name).upper()} = {number},\n" for name, number, doc in enum.values
        )
        text = f"{comment(enum.doc)}typedef int32_t vv_{enum.name};\nenum {{\n{values}}};\n"
        self.declare_type(enum.topic, enum.name, text)

    def add_record(self, record: model.Record) -> None:
        name, members = record.name, self.c.members[record.name]
        owned = self.c.holds_only_objects(model.Named(name, name))
        text = "" if record.is_fixed else "vv_Layout layout;\n"
        for member in members:
            unit = unit_of(member.type)
            text += comment(member.doc, unit and f"In {unit}.")
            text += f"{self.c.declare(member.type, member.name, owned=owned)};\n"
        text = comment(record.doc) + struct(name, text)
        if name in self.inputs:
            short = snake_case(name)
            text += f"""
                VV_API void vv_init_{short}(vv_{name}* value, size_t size);
                static inline vv_{name} vv_default_{short}(void) {{
                  vv_{name} value;
                  vv_init_{short}(&value, VV_SIZE_THROUGH(vv_{name}, {members[-1].name}));
                  return value;
                }}\n"""
        self.declare_type(record.topic, name, text)

    def add_class(self, class_: model.Class) -> None:
        name, short = class_.name, snake_case(class_.name)
        if class_.kind:
            members = "vv_ObjectId id; uint32_t world_tag; uint64_t serial;"
            self.declare_type("objects", name, struct(name, members))
            return
        self.declare_type("objects", name, f"typedef struct vv_{name} vv_{name};\n")
        text = comment(class_.doc, "This frees one, if there is one, and sets the pointer to null.")
        text += f"VV_API void vv_{short}_release(vv_{name}** {short});\n"
        if class_.is_copyable:
            text += f"VV_API vv_Status vv_{short}_copy(const vv_{name}* {short}, vv_{name}** result);\n"
        self.parts[class_.topic].append(text)

    def add_function(self, function: model.Function) -> None:
        parameters = self.c.parameters(function)
        units = [f"`{each.name}` in {unit}" for each in parameters if (unit := unit_of(each.type))]
        notes = [f"{', '.join(units)}."] if units else []
        for each in parameters:
            if each.default and self.c.is_pointer(each.type):
                notes.append(f"`{each.name}` may be null.")
            if each.role == Role.RESULT and self.c.needs_free(each.type):
                notes.append(f"Pass {'the result' if not self.c.is_container(each.type) else 'its items'} to vv_free.")
        topic = function.topic
        if function.is_extra:
            topic = snake_case(function.owner or "values")
        self.parts[topic].append(f"{comment(function.doc, *notes)}VV_API {self.c.signature(function)};\n")

    def file(self, topic: str) -> str:
        body = "\n".join(self.parts[topic])
        used = {self.topics[name] for name in re.findall(r"\bvv_[A-Z]\w+", body) if name in self.topics} - {topic}
        includes = "".join(f'#include "visviva/c/{name}.h"\n' for name in sorted(used))
        needs = "// A library that was built without file support lacks these.\n" if topic in IO_TOPICS else ""
        return (
            f'// {NOTICE}\n{needs}#pragma once\n\n{includes}#include "visviva/c_basics.h"\n\n'
            f'// NOLINTBEGIN({C_STYLE})\n#ifdef __cplusplus\nextern "C" {{\n#endif\n\n{body}\n'
            f"#ifdef __cplusplus\n}}\n#endif\n// NOLINTEND({C_STYLE})\n"
        )


def struct(name: str, members: str) -> str:
    return f"typedef struct vv_{name} {{\n{members.rstrip()}\n}} vv_{name};\n"


def files(c: Lowering) -> dict[str, str]:
    headers = Headers(c)
    for enum in c.api.enums.values():
        headers.add_enum(enum)
    for class_ in c.api.classes.values():
        headers.add_class(class_)
    for record in c.api.records.values():
        if record.fields:
            headers.add_record(record)
    for name, type_ in headers.containers.items():
        headers.add_container("containers", name, type_)
    for function in c.api.functions:
        headers.add_function(function)
    topics = sorted(headers.parts)
    includes = "".join(f'#include "visviva/c/{topic}.h"\n' for topic in topics)
    whole = f"// {NOTICE}\n// All of the C API. Its conventions are in visviva/c_basics.h.\n#pragma once\n\n{includes}"
    return {f"{FOLDER}/{topic}.h": headers.file(topic) for topic in topics} | {"include/visviva/visviva.h": whole}
