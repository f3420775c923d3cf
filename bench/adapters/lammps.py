#!/usr/bin/env python3
"""LAMMPS, with the arguments and the output of the other adapters. It runs only fluids."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

UNSUPPORTED = 3

SCRIPT = """
units lj
atom_style atomic
lattice fcc {density}
region cell block 0 {cells} 0 {cells} 0 {cells}
create_box 1 cell
create_atoms 1 box
mass 1 1.0
velocity all create {temperature} {seed} loop geom
pair_style lj/cut {cutoff}
pair_coeff 1 1 1.0 1.0
neighbor 0.3 bin
neigh_modify delay 0 every 20 check no
fix 1 all nve
timestep {step}
thermo_style custom step etotal
run {steps}
"""


def run(script: str, ranks: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "in.lj")
        file.write_text(script)
        command = ["lmp", "-in", str(file), "-log", "none", "-nocite", "-sf", "opt"]
        if ranks > 1:
            command = ["mpirun", "-np", str(ranks), *(["--allow-run-as-root"] if os.geteuid() == 0 else []), *command]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def figures_in(log: str, ranks: int) -> dict[str, float]:
    [(seconds, steps)] = re.findall(r"Loop time of (\S+) on \d+ procs for (\d+) steps", log)
    [megabytes] = re.findall(r"\| (\S+) \| \S+ Mbytes", log)
    first, last = re.findall(r"^ *\d+ +(-\S+) *$", log, re.MULTILINE)
    phases = re.findall(r"^(Pair|Neigh|Comm|Modify) *\| *\S+ *\| *(\S+)", log, re.MULTILINE)
    ms_per_step = 1000 / int(steps)
    return {
        "ms": float(seconds) * ms_per_step,
        "peak_mb": ranks * float(megabytes),
        "drift_pct": 100 * abs(float(last) / float(first) - 1),
        **{f"profile.{name.lower()}": float(time) * ms_per_step for name, time in phases},
    }


def main() -> int:
    records = {words[0]: words[1:] for words in map(str.split, Path(sys.argv[1]).read_text().splitlines()) if words}
    if "fluid" not in records:
        return UNSUPPORTED
    values = dict(zip(["cells", "density", "temperature", "cutoff", "seed"], records["fluid"], strict=True))
    ranks = int(sys.argv[2]) if sys.argv[2:] else 1
    script = SCRIPT.format(steps=records["world"][0], step=records["world"][1], **values)
    print(json.dumps(figures_in(run(script, ranks), ranks)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
