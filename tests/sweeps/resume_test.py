import json
import os
import select
import signal
import subprocess
import sys
import unittest

from tests.sweeps.support import PROGRAM, THROW, SweepTest, wait_until

GRID = ("throw.toml", "--vary", "point.ball.mass=1..6 step 1", "--jobs", "1")
SWEEP = (*GRID, "--csv", "out.csv")


class ResumeTest(SweepTest):
    def start_and_hold(self) -> subprocess.Popen[bytes]:
        """Three runs are done, and the fourth waits."""
        self.gate = self.hold("point.ball.mass=4")
        sweep = self.start("sweep.log", str(PROGRAM), "sweep", *SWEEP)
        wait_until(lambda: self.read("out.csv.progress").count("\n") == 4 and "mass=4" in self.read("runs.log"))
        return sweep

    def interrupt(self, number: int = signal.SIGKILL) -> None:
        sweep = self.start_and_hold()
        sweep.send_signal(number)
        self.assertEqual(sweep.wait(), -number)
        self.gate.unlink()
        (self.folder / "runs.log").unlink()

    def test_makes_only_the_missing_runs(self) -> None:
        whole = self.table(*GRID)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with self.subTest(number):
                self.write("out.csv", "an earlier table")
                self.interrupt(number)
                self.assertEqual(self.read("out.csv"), "an earlier table")
                if number != signal.SIGKILL:
                    self.assertIn("resumes", self.read("sweep.log"))
                    self.assertEqual(list((self.folder / "tmp").iterdir()), [])
                self.assertEqual(json.loads(self.table(*SWEEP, "--json"))["resumed"], 3)
                self.assertEqual(self.read("runs.log").count("\n"), 3)
                self.assertEqual(self.read("out.csv"), whole)
                self.assertEqual([path.name for path in self.folder.glob("*out*")], ["out.csv"])
                (self.folder / "runs.log").unlink()

    def test_a_line_cut_short_is_run_again(self) -> None:
        self.interrupt()
        self.write("out.csv.progress", self.read("out.csv.progress")[:-20])
        self.assertEqual(json.loads(self.table(*SWEEP, "--json"))["resumed"], 2)
        self.assertEqual(self.read("out.csv"), self.table(*GRID))

    def test_refuses_to_mix_sweeps(self) -> None:
        mesh = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n"
        scene = THROW + '[[body]]\ntype = "static"\nshape = { type = "mesh", file = "floor.obj" }\n'
        self.write("throw.toml", scene)
        self.write("floor.obj", mesh)
        self.interrupt()
        progress = self.read("out.csv.progress")
        self.assert_fails(2, "the grid", *SWEEP, "--vary", "point.ball.charge=0, 1")
        self.assert_fails(2, "the fixed settings", *SWEEP, "--duration", "1")
        self.assert_fails(2, "the measures", *SWEEP, "--measure", "ball")
        self.write("floor.obj", mesh.replace("v 1", "v 2"))
        self.assert_fails(2, "in the file floor.obj;", *SWEEP)
        self.write("floor.obj", mesh)
        self.write("throw.toml", scene.replace("(20,", "(21,"))
        self.assert_fails(2, "in the file throw.toml;", *SWEEP)
        self.assertEqual(self.read("out.csv.progress"), progress)
        self.assertEqual(json.loads(self.table(*SWEEP, "--json", "--restart"))["resumed"], 0)
        self.assertEqual(self.read("out.csv"), self.table(*GRID))

    def test_neither_an_edit_nor_a_second_sweep_disturbs_one(self) -> None:
        whole = self.table(*GRID)
        sweep = self.start_and_hold()
        self.assert_fails(1, "in use by another sweep", *SWEEP, "--restart")
        self.write("throw.toml", THROW.replace("(20,", "(21,"))
        self.gate.unlink()
        self.assertEqual(sweep.wait(), 0)
        self.assertEqual(self.read("out.csv"), whole)

    @unittest.skipUnless(sys.platform == "linux", "only Linux ends a process with its parent")
    def test_a_kill_leaves_no_run_behind(self) -> None:
        self.intercept("point.ball.mass=1", "echo $$ >pid")
        sweep = self.start("sweep.log", str(PROGRAM), "sweep", *SWEEP, "--duration", "1e11 s")
        # Beside the list of inputs, the run has begun its file of states.
        wait_until(lambda: len(list(self.folder.glob("tmp/visviva-run-*/*"))) > 1)
        run = os.pidfd_open(int(self.read("pid")))
        self.addCleanup(os.close, run)
        sweep.kill()
        if not select.select([run], [], [], 60)[0]:
            signal.pidfd_send_signal(run, signal.SIGKILL)
            self.fail("the run went on")

    def test_leaves_a_strange_file_alone(self) -> None:
        self.write("out.csv.progress", "my notes")
        self.assert_fails(2, "in the way", *SWEEP, "--restart")
        self.assertEqual(self.read("out.csv.progress"), "my notes")
