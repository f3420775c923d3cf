import json
import math
import re
import statistics
import subprocess
import sys
import unittest

from tests.sweeps.support import PROGRAM, SOURCE, THROW, SweepTest, has, rows_in

MASSES = ("throw.toml", "--vary", "point.ball.mass=1, 2, 3 kg")


class CommandTest(SweepTest):
    def test_a_grid_follows_the_closed_form(self) -> None:
        rows = self.rows(*MASSES, "--vary", "world.gravity=(0, -10..-2 step 8, 0) m/s^2", "--duration", "4 s")
        grid = [(float(row["point.ball.mass [kg]"]), float(row["world.gravity.y [m/s^2]"])) for row in rows]
        self.assertEqual(grid, [(mass, gravity) for mass in (1, 2, 3) for gravity in (-10, -2)])
        for number, (row, (mass, gravity)) in enumerate(zip(rows, grid, strict=True)):
            self.assertEqual((row["run"], row["error"], row["steps"]), (str(number), "", "32"))
            self.assertAlmostEqual(float(row["ball.x_m"]), 80)
            self.assertAlmostEqual(float(row["ball.y_m"]), 10 * 4 + gravity * 4**2 / 2)
            self.assertAlmostEqual(float(row["kinetic_energy_j"]), mass * (20**2 + (10 + gravity * 4) ** 2) / 2)

    def test_a_row_is_what_run_gives_for_its_values(self) -> None:
        rows = self.rows("throw.toml", "--vary", "point.ball.velocity=(1..2, 0, 0) mph", "--samples", "3")
        self.assertEqual(len({row["state_hash"] for row in rows}), 3)
        for row in rows:
            alone = self.visviva(
                "run", "throw.toml", "--json", f"--set=point.ball.velocity={row['point.ball.velocity']}"
            )
            self.assertEqual(json.loads(alone.stdout)["state_hash"], row["state_hash"])

    def test_measures(self) -> None:
        measures = ["max(ball.y_m)", "min(ball.speed_mps)", "mean(ball.x_m)", "ball.vy_mps"]
        row = self.rows(*MASSES, *(f"--measure={measure}" for measure in measures))[0]
        for measure, expected in zip(measures, [10**2 / (2 * 10), 20, 20, -10], strict=True):
            self.assertAlmostEqual(float(row[measure]), expected)
        self.assertNotIn("ball.x_m", row)

    def test_measures_a_joint_and_copies(self) -> None:
        self.write(
            "motor.toml",
            """world = { gravity = [0, 0, 0], duration = 1 }
            body = [{ name = "wheel", shape = { type = "box" } },
                    { name = "crate", shape = { type = "box" }, position = [5, 0, 0], repeat = { count = [1, 1, 1], spacing = [2, 0, 0] } }]
            [[joint]]
            name = "axle"
            type = "hinge"
            between = ["world", "wheel"]
            axis = [0, 0, 1]
            motor = { velocity = "1 rpm", max_torque = 1e6 }""",  # noqa: E501
        )
        rows = self.rows(
            *("motor.toml", "--vary", "joint.axle.motor.velocity=30, 60 rpm", "--measure", "joints.axle"),
            *("--vary", "body.crate.repeat.count=[2..3 step 1, 1, 1]", "--measure", "crate.x_m"),
        )
        for row, speed in zip(rows, [math.pi, math.pi, 2 * math.pi, 2 * math.pi], strict=True):
            self.assertAlmostEqual(float(row["joints.axle.velocity"]), speed, delta=1e-3)
            self.assertIn("joints.axle.force_n.z", row)
        self.assertEqual([row["crate[2].x_m"] for row in rows], ["", "9.0", "", "9.0"])

    def test_a_large_scene_gives_no_states_unasked(self) -> None:
        self.write(
            "row.toml", '[[body]]\nname = "a"\nshape.type = "box"\nrepeat = { count = [1, 1, 1], spacing = [2, 0, 0] }'
        )
        rows = self.rows("row.toml", "--vary", "body.a.repeat.count=[10..11 step 1, 1, 1]", "--duration", "0")
        self.assertEqual([row["a[9].x_m"] for row in rows], ["18.0", ""])

    def test_a_removed_object_has_no_final_state(self) -> None:
        self.write("gone.toml", THROW + '[[change]]\nname = "end"\ntime = 1\ntarget = "ball"\nremove = true\n')
        rows = self.rows("gone.toml", "--vary", "world.duration=0.5, 2", "--measure", "ball.x_m")
        self.assertEqual([row["ball.x_m"] for row in rows], ["10.0", ""])

    def test_a_sample_is_set_by_its_seed_and_grows(self) -> None:
        def masses(*more: str) -> list[float]:
            rows = self.rows("throw.toml", "--vary", "point.ball.mass=1..100 kg log", *more)
            return [float(row["point.ball.mass [kg]"]) for row in rows]

        many = masses("--samples=60", "--seed=7")
        self.assertEqual(masses("--samples=3", "--seed=7", "--vary=point.ball.charge=0, 1"), many[:3])
        self.assertNotEqual(masses("--samples=3"), many[:3])
        self.assertTrue(all(1 <= mass <= 100 for mass in many))
        # Uniform from 0 to 2 has the deviation 2 / sqrt(12). This allows four standard errors.
        self.assertAlmostEqual(statistics.mean(map(math.log10, many)), 1, delta=4 * 2 / math.sqrt(12 * 60))

    def test_a_failed_run_is_a_row(self) -> None:
        self.intercept("point.ball.mass=3", "kill -SEGV $$")
        done = self.visviva(
            "sweep", "throw.toml", "--vary", "point.ball.mass=-1, 2, 3, 1e-308", "--set=point.ball.force=[1e9, 0, 0]"
        )
        self.assertEqual(done.returncode, 0)
        self.assertIn("3 of 4 runs failed", done.stderr)
        rows = rows_in(done.stdout)
        for row, error in zip(rows, ["must be more than zero", "^$", "crashed: Segmentation", "diverged"], strict=True):
            self.assertRegex(row["error"], error)
        self.assertEqual([bool(row["state_hash"]) for row in rows], [False, True, False, False])

    def test_a_run_that_never_ends_is_a_row(self) -> None:
        done = self.visviva("sweep", *MASSES, "--duration", "1e11 s", "--timeout", "0.2")
        self.assertEqual(done.returncode, 1)
        self.assertEqual([row["error"] for row in rows_in(done.stdout)], ["took more than 0.2 s"] * 3)

    def test_text_is_no_formula_and_numbers_stay_numbers(self) -> None:
        self.write("odd.toml", THROW.replace('"ball"', '"=a"'))
        text = self.table(
            "odd.toml",
            "--vary",
            'world.integrator=verlet, =1+1, @x, "a;=2"',
            "--vary",
            "world.step=-1 s, 1 s",
            "--vary",
            "world.gravity=[0, -9, 0]",
        )
        rows = rows_in(text)
        self.assertEqual([row["world.integrator"] for row in rows[::2]], ["verlet", "'=1+1", "'@x", '"a;=2"'])
        self.assertEqual((rows[0]["world.step"], rows[0]["world.step [s]"]), ("'-1 s", "-1"))
        self.assertEqual(rows[1]["'=a.vy_mps"], "-8.0")
        for cell in (cell for row in rows for cell in (*row, *row.values())):
            self.assertIsNone(re.match(r"\s*([=+@]|-(?![\d.e+-]+$))", cell), cell)

    def test_json(self) -> None:
        report = json.loads(self.table(*MASSES, "--json"))
        self.assertEqual((report["runs"], report["failed"], report["resumed"]), (3, 0, 0))
        self.assertEqual([row["kinetic_energy_j"] for row in report["rows"]], [250, 500, 750])
        self.assertNotIn("rows", json.loads(self.table(*MASSES, "--json", "--csv", "out.csv")))
        self.assertEqual(self.read("out.csv"), self.table(*MASSES))

    @unittest.skipUnless(has("pyarrow"), "needs pyarrow")
    def test_parquet_holds_the_same_with_types(self) -> None:
        arguments = ("throw.toml", "--vary", "point.ball.mass=-1, 2.5 kg")
        self.table(*arguments, "--parquet", "out.parquet")
        table = __import__("pyarrow.parquet").parquet.read_table(self.folder / "out.parquet")
        self.assertEqual(table.to_pylist(), json.loads(self.table(*arguments, "--json"))["rows"])
        types = {field.name: str(field.type) for field in table.schema}
        self.assertEqual([types[name] for name in ("steps", "ball.x_m", "warnings")], ["int64", "double", "string"])

    def test_bad_input(self) -> None:
        for message, *arguments in [
            ("required: FILE",),
            ("no such file", "none.toml", "--vary", "a.b=1"),
            ("something must vary", "throw.toml"),
            ("must look like", "throw.toml", "--vary", "point.ball.mass"),
            ('did you mean "ball"', "throw.toml", "--vary", "point.bal.mass=1, 2"),
            ("is a length", "throw.toml", "--vary", "point.ball.mass=1, 2 m"),
            ("needs count N or step X", "throw.toml", "--vary", "point.ball.mass=1..2"),
            ("needs quotes", "throw.toml", "--vary", "point.ball.mass=1,", "2"),
            ("second time", *MASSES, "--set", "point.ball.mass=1"),
            ("second time", "throw.toml", "--vary", "world.step=1, 2", "--step", "1"),
            ("is the most", "throw.toml", "--vary=a.b=0..1 count 2000", "--vary=a.c=0..1 count 2000"),
            ("number of samples", *MASSES, "--seed", "1"),
            ("number of samples", *MASSES, "--samples", "0"),
            ("number of jobs", *MASSES, "--jobs", "0"),
            ("timeout", *MASSES, "--timeout", "nan"),
            ("columns are x_m", *MASSES, "--measure", "ball.x"),
            ('reports no "joints.knee"', *MASSES, "--measure", "joints.knee"),
            ("would replace", *MASSES, "--csv", "throw.toml"),
            ("is a folder", *MASSES, "--csv", "tmp"),
            ("standard output", *MASSES, "--csv", "-", "--json"),
        ]:
            with self.subTest(message):
                self.assert_fails(2, message, *arguments)
        self.assertEqual(self.read("throw.toml"), THROW)

    def test_a_table_that_cannot_be_written(self) -> None:
        self.assert_fails(1, "No such file", *MASSES, "--csv", "none/out.csv")
        self.assert_fails(1, "No space left", *MASSES, "--csv", "/dev/full")

    def test_says_what_is_missing(self) -> None:
        # -S leaves out every installed package, which a local sweep into CSV must not miss.
        bare = self.write("bare", f"#!/bin/sh\nexec '{sys.executable}' -S -E \"$@\"\n")
        bare.chmod(0o755)
        self.environment["VISVIVA_PYTHON"] = str(bare)
        self.write("random.py", "raise SystemExit('this is not the standard module')")
        self.assertEqual(len(self.rows(*MASSES)), 3)
        self.assert_fails(1, "pip install pyarrow", *MASSES, "--parquet", "out.parquet")
        self.assert_fails(1, "pip install 'dask[distributed]'", *MASSES, "--scheduler", "tcp://127.0.0.1:1")
        self.environment["VISVIVA_PYTHON"] = str(self.folder / "none")
        self.assert_fails(1, "sweeps need Python", *MASSES)

    def test_help(self) -> None:
        self.assertIn("sweep", self.visviva("--help").stdout)
        self.assertIn("--scheduler", self.table("--help"))

    def test_the_commands_of_the_manual_and_the_example(self) -> None:
        (self.folder / "examples").symlink_to(SOURCE / "examples")
        text = (SOURCE / "docs/sweeps.md").read_text() + (SOURCE / "examples/golf.toml").read_text().replace(
            "\n# ", "\n"
        )
        commands = re.findall(r"^    visviva (sweep (?:.*\\\n)*.*)", text, re.MULTILINE)
        local = [command for command in commands if "--scheduler" not in command]
        self.assertGreaterEqual(len(local), 3)
        for command in local:
            with self.subTest(command):
                script = f"'{PROGRAM}' {command} --json"
                output = subprocess.check_output(script, shell=True, cwd=self.folder, env=self.environment)
                self.assertEqual(json.loads(output)["warnings"], [])
