"""Checks what the library's files include: data flows down the list of folders, and the API stands alone."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

# A folder of src/ includes only itself and those before it. Features do not include each other either.
FOUNDATION = ("base", "units", "schema", "environment", "simd", "geometry", "collision", "dynamics")
FEATURES = ("particles", "molecules", "springs", "ballistics", "soft", "vehicle", "character", "sensors")
CORE = (*FOUNDATION, *FEATURES, "world")
ORDER = (*CORE, "io", "capi")

CORE_LIBRARIES = ("hwy", "libqhull_r")
C_HEADERS = ("stdbool.h", "stddef.h", "stdint.h")
SYSTEM_FOLDERS = ("sys", "mach", "linux")

INCLUDE = re.compile(r'\s*#\s*(?:include|define\s+HWY_TARGET_INCLUDE)\s*([<"])([^>"]+)[>"]')
STANDARD_HEADER = re.compile(r"[a-z_]+")


def public_problem(header: str, quoted: bool) -> str | None:
    if header.startswith("visviva/") or (not quoted and (STANDARD_HEADER.fullmatch(header) or header in C_HEADERS)):
        return None
    return "a public header includes only public and standard headers"


def private_problem(folder: str, header: str, quoted: bool) -> str | None:
    first, slash, _ = header.partition("/")
    if slash and first in ORDER:
        if ORDER.index(first) > ORDER.index(folder):
            return f"{folder}/ comes before {first}/, so cannot include it"
        if first != folder and first in FEATURES and folder in FEATURES:
            return "features do not include each other; move what both need to an earlier folder"
        return None
    if slash and first in ("visviva", *CORE_LIBRARIES):
        return None
    if quoted:
        return 'name a header of the project as "visviva/x.hpp" or "folder/x.hpp", and any other in <>'
    is_system = first in SYSTEM_FOLDERS if slash else not header.endswith(".hpp")
    if folder in CORE and not is_system:
        return "the core uses no library but Highway and Qhull"
    return None


def problems(path: PurePosixPath, text: str) -> Iterator[str]:
    """Says what is wrong with a file, whose path is relative to the project's root."""
    area, folder = (*path.parts, "")[:2]
    if area not in ("include", "src"):
        return
    if area == "src" and folder not in ORDER:
        yield f"{path}:1: not in a folder that tools/layout.py lists"
        return
    for number, line in enumerate(text.splitlines(), start=1):
        if not (match := INCLUDE.match(line)):
            continue
        quoted, header = match[1] == '"', match[2]
        if ".." in header.split("/"):
            problem: str | None = "an include does not climb with .."
        elif area == "include":
            problem = public_problem(header, quoted)
        else:
            problem = private_problem(folder, header, quoted)
        if problem:
            yield f"{path}:{number}: {header}: {problem}"
