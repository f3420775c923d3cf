"""The C API: its headers, and the functions that lead from it to C++."""

from tools.bindings.c import headers, published, sources
from tools.bindings.model import Api
from tools.bindings.text import clang_format

FOLDERS = (headers.FOLDER, sources.FOLDER)


def files(api: Api) -> dict[str, str]:
    lowering = published.lowering(api)
    code = headers.files(lowering) | sources.files(lowering)
    return {path: clang_format(path, text) for path, text in code.items()} | published.files(lowering)
