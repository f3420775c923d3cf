"""Adds to the model what only the field tables know, from `visviva info --schema`."""

import json
import subprocess
from pathlib import Path
from typing import Any

from tools.bindings import model, policy

Json = dict[str, Any]


def help_of(key: Json) -> str:
    bounds = [
        f"{word} {key[name]:g}"
        for name, word in (("above", "above"), ("minimum", "at least"), ("maximum", "at most"))
        if name in key and abs(key[name]) < 1e6
    ]
    return f"{key['help']} {' and '.join(bounds).capitalize()}." if bounds else str(key["help"])


def describe(api: model.Api, record: model.Record, keys: list[Json]) -> None:
    fields = {field.name: field for field in record.fields}
    for key in keys:
        field = fields.get(key["name"])
        if key.get("scene_only") or not field:
            continue
        # A table's help is for a file's key, so where the header has a word on the field, that is nearer the mark.
        field.doc = field.doc or help_of(key)
        inner = next(model.parts(field.type))
        if "fields" in key and isinstance(inner, model.Named):
            describe(api, api.records[inner.name], key["fields"])
        if "choices" in key and isinstance(inner, model.Named) and inner.name in api.enums:
            api.enums[inner.name].choices = key["choices"]


def read_tables(api: model.Api, program: Path) -> None:
    output = subprocess.run([program, "info", "--schema"], check=True, stdout=subprocess.PIPE).stdout
    tables = {name.replace("_", ""): table for name, table in json.loads(output)["tables"].items()}
    for record in api.records.values():
        if table := tables.get(policy.snake_case(record.name).removesuffix("_def").replace("_", "")):
            record.doc = record.doc or table["help"]
            describe(api, record, table["fields"])
