"""The Python package: tables for its extension, and the typed and documented classes that call them."""

from tools.bindings.model import Api
from tools.bindings.python import modules, surface, tables

FOLDERS = (tables.FOLDER, modules.FOLDER)


def files(api: Api) -> dict[str, str]:
    bound = surface.for_python(api)
    return tables.files(bound) | modules.files(bound)
