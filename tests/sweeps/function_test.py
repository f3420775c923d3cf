import contextlib
import os
import re
import sys
import types
import unittest
from importlib.machinery import ModuleSpec
from typing import Any
from unittest import mock

from tests.sweeps.support import PROGRAM, SOURCE, SweepTest, has, module, rows_in

sweep = module("function").sweep


class FunctionTest(SweepTest):
    def setUp(self) -> None:
        super().setUp()
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        stack.enter_context(mock.patch.dict(os.environ, VISVIVA_PROGRAM=str(PROGRAM)))
        self.addCleanup(os.chdir, SOURCE)
        os.chdir(self.folder)

    def column(self, heading: str, vary: dict[str, Any], **options: object) -> list[Any]:
        return [row[heading] for row in sweep("throw.toml", vary, progress=False, **options)]

    def test_takes_pythons_values(self) -> None:
        velocities = [(1, 0, 0), ["2 km/s", 0, 0], "(3, 0) m/s", {"magnitude": 4.5, "elevation": "0 deg"}]
        settings = {"world.duration": 1, "point.ball.fixed": False}
        self.assertEqual(
            self.column("ball.x_m", {"point.ball.velocity": velocities}, settings=settings), [1, 2000, 3, 4.5]
        )
        self.assertEqual(self.column("kinetic_energy_j", {"point.ball.mass": range(1, 3)}), [250, 500])

    def test_writes_the_table_of_the_command(self) -> None:
        sweep(
            "throw.toml", {"point.ball.mass": "1..2 kg"}, samples=3, seed=5, measure="ball", out="a.csv", progress=False
        )
        command = self.table(
            "throw.toml", "--vary=point.ball.mass=1..2 kg", "--samples=3", "--seed=5", "--measure=ball"
        )
        self.assertEqual(self.read("a.csv"), command)
        self.assertEqual(len(rows_in(command)), 3)

    @unittest.skipUnless(has("pint") and has("numpy"), "needs Pint and NumPy")
    def test_takes_arrays_and_quantities(self) -> None:
        numpy, units = __import__("numpy"), __import__("pint").UnitRegistry()
        for heading, key, values, expected in [
            ("kinetic_energy_j", "point.ball.mass", numpy.linspace(1, 2, 2), [250, 500]),
            ("kinetic_energy_j", "point.ball.mass", numpy.array([1, 2]) * units.stone, [1587.573295, 3175.14659]),
            ("ball.x_m", "point.ball.velocity", numpy.array([[36, 0, 0], [72, 0, 0]]) * units("km/h"), [20, 40]),
            ("ball.vx_mps", "point.ball.force", [numpy.array([1, 0, 0]) * units.kN], [1020]),
            ("ball.x_m", "point.ball.velocity", [{"magnitude": 1, "elevation": 60 * units.degree}], [1]),
        ]:
            with self.subTest(key):
                numpy.testing.assert_allclose(self.column(heading, {key: values}), expected)

    def test_bad_input(self) -> None:
        for vary, complaint in [
            ({}, "must vary"),
            ({"point.ball.mass": []}, "no values"),
            ({"point.ball.mass": 2}, "list of values"),
            ({"point.ball.mass": {1, 2}}, "list of values"),
            ({"point.ball.mass": [None]}, "no value of a scene"),
            ({"point.ball.mas": [1]}, "did you mean"),
        ]:
            with self.subTest(complaint), self.assertRaisesRegex(ValueError, complaint):
                sweep("throw.toml", vary)
        with self.assertRaisesRegex(ValueError, "must end in"):
            sweep("throw.toml", {"point.ball.mass": [1]}, out="table.xlsx")

    def test_the_code_of_the_manual(self) -> None:
        (self.folder / "examples").symlink_to(SOURCE / "examples")
        (code,) = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/sweeps.md").read_text(), re.DOTALL)
        names: dict[str, Any] = {}
        with mock.patch.dict(
            sys.modules, visviva=types.SimpleNamespace(sweep=sweep, __spec__=ModuleSpec("visviva", None))
        ):
            exec(code, names)
        self.assertEqual([row["error"] for row in names["rows"]], [None] * 10)
