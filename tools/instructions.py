"""Disassembles libraries, and fails on anything whose result differs between processors or C libraries."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FORBIDDEN_INSTRUCTIONS = {
    "fused multiply-add": re.compile(
        r"v4?f[cn]?m(add|sub)\w*"  # x86
        r"|fn?m(add|sub|ad|sb|la|ls)|fml[as]l\w*|fcmla"  # AArch64
    ),
    "approximate reciprocal": re.compile(
        r"v?(rcp|rsqrt)\w*"  # x86
        r"|frecp[esx]|frsqrt[es]"  # AArch64
    ),
    "x87 transcendental": re.compile(r"fsin|fcos|fsincos|fpa?tan|f2xm1|fyl2x(p1)?"),
}

# Each in any precision, complex or real, and as glibc's vector or finite variant. sqrt, floor and fmod are exact.
FORBIDDEN_IMPORT = re.compile(
    r"(__|_ZGV[a-zA-Z0-9]+_)?"
    r"(c?a?(sin|cos|tan)h?|sincos|atan2|c?exp|exp2|exp10|expm1|c?log|log2|log10|log1p|c?pow|cbrt|hypot|cabs|carg|csqrt"
    r"|erfc?|[lt]gamma|[jy][01n]|fma)"
    r"[fl]?(_r|_finite)?"
)

OBJECT = re.compile(r"(.+):\s+file format ")
FUNCTION = re.compile(r"[0-9a-f]+ <(.+)>:$")
INSTRUCTION = re.compile(r"\s*[0-9a-f]+:\t(?:\{\w+\} )?(\w+)")
IMPORT = re.compile(r".*\*UND\*.*\s([^\s@]+)(@\S+)?$")


def problems(listing: str) -> Iterator[str]:
    """Says what is wrong in the output of `disassemble`."""
    source = function = ""
    has_code = False
    for line in listing.splitlines():
        if match := INSTRUCTION.match(line):
            has_code = True
            for kind, pattern in FORBIDDEN_INSTRUCTIONS.items():
                if pattern.fullmatch(match[1]):
                    yield f"{source}: {kind} {match[1]} in {function}"
        elif match := FUNCTION.match(line):
            function = match[1]
        elif match := OBJECT.match(line):
            source = match[1]
        elif (match := IMPORT.match(line)) and FORBIDDEN_IMPORT.fullmatch(match[1]):
            yield f"{source}: calls the C library's {match[1]}"
    if not has_code:
        yield "there is no machine code to check"


def disassemble(library: Path, objdump: str) -> str:
    command = [objdump, "--disassemble", "--syms", "--demangle", "--no-show-raw-insn", str(library)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", type=Path, nargs="+")
    parser.add_argument("--objdump", default="objdump", help="one that knows the libraries' processor")
    args = parser.parse_args()
    status = 0
    for library in args.libraries:
        found = dict.fromkeys(problems(disassemble(library, args.objdump)))
        for problem in found:
            print(f"{library}: {problem}")
            status = 1
        print(f"instructions of {library}: {'FAILED' if found else 'ok'}")
    return status


if __name__ == "__main__":
    sys.exit(main())
