"""The `visviva` command, and `python -m visviva`."""

import os
import subprocess
import sys

from visviva.sweeps import command
from visviva.sweeps.program import packaged_programs


def main() -> int:
    program = next(filter(os.path.isfile, packaged_programs()), None)
    if program is None:
        print("this build of the Python package has no program; build it with VISVIVA_BUILD_PROGRAM", file=sys.stderr)
        return 1
    # In this Python, which is the one that has the extras.
    if sys.argv[1:2] == ["sweep"]:
        return command.main(sys.argv[2:], program)
    if sys.platform != "win32":
        os.execv(program, [program, *sys.argv[1:]])
    return subprocess.call([program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
