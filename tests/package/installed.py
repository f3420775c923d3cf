"""Usage: installed.py PROGRAM EXAMPLES. Checks the Visviva of this Python's environment against that program."""

import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

visviva = importlib.import_module("visviva")
reference, examples = sys.argv[1], Path(sys.argv[2])
package = Path(str(visviva.__file__)).parent
command = str(Path(sys.executable).with_name("visviva"))


def output_of(*words: str | Path) -> str:
    return subprocess.check_output(words, text=True)


def hash_from(scene: Path, *program: str) -> str:
    return str(json.loads(output_of(*program, "run", scene, "--duration=0.5", "--json"))["state_hash"])


assert package.is_relative_to(sys.prefix), package

# Between them: hulls, mesh files, glTF and URDF.
for name in ("level", "two_mills", "robot_arm", "showcase"):
    scene = examples / f"{name}.toml"
    assert hash_from(scene, command) == hash_from(scene, reference), name

scene = examples / "level.toml"
expected = hash_from(scene, reference)
assert hash_from(scene, sys.executable, "-m", "visviva") == expected
world = visviva.load(scene)
for _ in range(30):
    world.step()
assert world.state_hash == expected

assert visviva.sweep(scene, {"world.duration": [0.5]}, progress=False)[0]["state_hash"] == expected
assert expected in output_of(command, "sweep", scene, "--vary=world.duration=0.5", "--quiet")
assert "<html" in output_of(command, "run", scene, "--duration=0.1", "--html=-")

for binary in (package / "bin/visviva", *package.glob("_core.*so")):
    for library, path in re.findall(r"(\S+) => (\S+)", output_of("ldd", binary)):
        of_every_linux = re.match(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z)\.so", library)
        assert of_every_linux or Path(path).resolve().is_relative_to(package.resolve()), f"{binary} needs {path}"

licenses = " ".join(path.name.lower() for path in (package / "licenses").iterdir())
for library in ("hwy|highway", "qhull", "toml", "json", "fmt", "assimp", "png", "draco", "tinyxml2", "zstd", "cli11"):
    assert re.search(library, licenses), f"the license of {library} is missing"
assert "nanobind" in licenses
