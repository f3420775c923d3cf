"""Runs each engine's accuracy program and prints their figures side by side, as a Markdown table."""

import argparse
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path


def measure(program: str) -> dict[tuple[str, str], str]:
    """The program's figures, by case and required value."""
    result = subprocess.run([program], stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if result.returncode != 0:
        sys.exit(f"{program} failed with status {result.returncode}")
    lines = (line.split("\t") for line in result.stdout.splitlines())
    return {(case, required): measured for case, required, measured in lines}


def print_row(cells: Iterable[str]) -> None:
    print("| " + " | ".join(cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("columns", type=Path, help="a file with a line for each engine: its name, a tab, its program")
    lines = (line.split("\t") for line in parser.parse_args().columns.read_text(encoding="utf-8").splitlines())
    engines = {name: measure(program) for name, program in lines}

    heading = ["Case", "Required", *engines]
    print_row(heading)
    print("|" + "---|" * len(heading))
    for row in engines["Visviva"]:
        print_row([*row, *(figures[row] for figures in engines.values())])


if __name__ == "__main__":
    main()
