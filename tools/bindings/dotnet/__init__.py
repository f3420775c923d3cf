"""The .NET packages: calls of the C API, the C# types that make them, and F# types with units around those."""

from pathlib import Path

from tools.bindings.c.published import lowering
from tools.bindings.dotnet import csharp, fsharp, native
from tools.bindings.dotnet.constants import read_constants
from tools.bindings.dotnet.members import members_by_home
from tools.bindings.model import Api

CSHARP = "bindings/dotnet/Visviva/Generated"
FSHARP = "bindings/dotnet/Visviva.FSharp/Generated"
FOLDERS = (CSHARP, FSHARP)


def files(api: Api) -> dict[str, str]:
    c = lowering(api)
    constants = read_constants(Path(__file__).resolve().parents[3] / "include/visviva")
    members = members_by_home(c, constants)
    in_csharp = native.files(c) | csharp.files(c, members, constants)
    in_fsharp = fsharp.files(c, members, constants)
    return {f"{CSHARP}/{name}.g.cs": text for name, text in in_csharp.items()} | {
        f"{FSHARP}/{name}.g.fs": text for name, text in in_fsharp.items()
    }
