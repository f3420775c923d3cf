"""Compiles small functions with real compilers, so that the check is tested on what objdump really prints."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tools import instructions

X86 = "x86_64-linux-gnu"
ARM = "aarch64-linux-gnu"
MULTIPLY_ADD = "float f(float a, float b, float c) { return a * b + c; }"


def assembly(instruction: str) -> str:
    return f'void f() {{ asm("{instruction}"); }}'


class InstructionsTest(unittest.TestCase):
    def problems(self, machine: str, source: str, *options: str) -> list[str]:
        if not shutil.which(f"{machine}-g++"):
            self.skipTest(f"there is no {machine}-g++")
        with tempfile.TemporaryDirectory() as scratch:
            output = Path(scratch, "sample.o")
            command = [f"{machine}-g++", "-O2", *options, "-xc++", "-c", "-", "-o", str(output)]
            subprocess.run(command, input=source, text=True, check=True)
            return list(instructions.problems(instructions.disassemble(output, f"{machine}-objdump")))

    def test_finds_contraction_only_where_it_happened(self) -> None:
        for machine, option in [(X86, "-mfma"), (ARM, "-march=armv8-a")]:
            with self.subTest(machine):
                [problem] = self.problems(machine, MULTIPLY_ADD, option, "-ffp-contract=fast")
                self.assertRegex(problem, r"sample\.o: fused multiply-add \w+ in f\(float, float, float\)")
                self.assertEqual(self.problems(machine, MULTIPLY_ADD, option, "-ffp-contract=off"), [])

    def test_finds_each_family(self) -> None:
        for machine, instruction in [
            (X86, "vfmaddsub132ps %ymm0, %ymm1, %ymm2"),
            (X86, "vfnmsub231pd %zmm0, %zmm1, %zmm2"),
            (X86, "rcpps %xmm0, %xmm1"),
            (X86, "vrsqrt14ps %zmm0, %zmm1"),
            (X86, "fsin"),
            (ARM, "fmls v0.4s, v1.4s, v2.4s"),
            (ARM, "fnmadd d0, d1, d2, d3"),
            (ARM, "frecpe v0.4s, v1.4s"),
            (ARM, "frsqrts v0.4s, v1.4s, v2.4s"),
        ]:
            with self.subTest(instruction):
                [problem] = self.problems(machine, assembly(instruction))
                self.assertIn(instruction.split()[0], problem)

    def test_accepts_integer_and_exact_instructions(self) -> None:
        for machine, instruction in [
            (X86, "pmaddwd %xmm0, %xmm1; sqrtps %xmm0, %xmm1"),
            (ARM, "madd x0, x1, x2, x3; mla v0.4s, v1.4s, v2.4s; fmax s0, s1, s2; fnmul s0, s1, s2"),
        ]:
            with self.subTest(instruction):
                self.assertEqual(self.problems(machine, assembly(instruction)), [])

    def test_finds_only_the_inexact_imports(self) -> None:
        inexact = ["sin", "cosf", "atan2", "powl", "log1p", "hypot", "__exp_finite", "_ZGVdN4v_sin"]
        names = [*inexact, "sqrt", "floorf", "fmod", "ldexp", "frexp", "fmax", "logb"]
        source = "".join(f'extern "C" void {name}(); void call{i}() {{ {name}(); }}' for i, name in enumerate(names))
        for machine in (X86, ARM):
            with self.subTest(machine):
                found = self.problems(machine, source, "-fno-builtin")
                self.assertCountEqual([problem.split()[-1] for problem in found], inexact)

    def test_does_not_pass_an_empty_listing(self) -> None:
        self.assertEqual(list(instructions.problems("")), ["there is no machine code to check"])
