"""Keeps old programs working: `published.json` lists what they were compiled against, and it may only grow.

C++ may put a new field anywhere, but in C it goes last.
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from tools.bindings.c.lowering import Lowering
from tools.bindings.model import Api, ApiError, Integer, List
from tools.bindings.policy import BINARY_FIELDS

FILE = Path(__file__).with_name("published.json")
BYTES = List("std::string", Integer("char", 8, signed=False))

Listing = dict[str, dict[str, Any]]


def read_listing() -> Listing:
    listing: Listing = json.loads(FILE.read_text("utf-8"))
    return listing


def lowering(api: Api, listing: Listing | None = None) -> Lowering:
    structs = (listing or read_listing())["structs"]
    members = {}
    for record in api.records.values():
        order = list(structs.get(record.name, {}))
        order += [field.name for field in record.fields if field.name not in order]
        fields = {
            field.name: replace(field, type=BYTES) if (record.name, field.name) in BINARY_FIELDS else field
            for field in record.fields
        }
        members[record.name] = [fields[name] for name in order if name in fields]
    return Lowering(api, members)


def listing_of(c: Lowering) -> Listing:
    functions = {c.function_name(f): " ".join(c.name(p.type) for p in c.parameters(f)) for f in c.api.functions}
    return {
        "enums": {name: {value[0]: value[1] for value in enum.values} for name, enum in c.api.enums.items()},
        "structs": {name: {m.name: c.name(m.type) for m in members} for name, members in c.members.items()},
        "functions": functions,
    }


def breaks(c: Lowering, old: Listing) -> list[str]:
    new = listing_of(c)
    found = [name for name, types in old["functions"].items() if new["functions"].get(name) != types]
    for section in ("enums", "structs"):
        for name, entries in old[section].items():
            now = new[section].get(name, {})
            found += [f"{name}.{key}" for key, value in entries.items() if now.get(key) != value]
            if name in c.api.records and c.api.records[name].is_fixed:
                found += [f"{name}.{key}" for key in now if key not in entries]
    return found


def files(c: Lowering) -> dict[str, str]:
    if found := breaks(c, read_listing()):
        raise ApiError(f"programs that were built for {FILE.name} would break, by changes to {', '.join(found)}")
    sections = [
        f'"{section}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(entry)}' for name, entry in sorted(entries.items()))
        + "\n}"
        for section, entries in listing_of(c).items()
    ]
    return {"tools/bindings/c/published.json": "{\n" + ",\n".join(sections) + "\n}\n"}
