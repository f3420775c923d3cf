"""Runs the comparison on stand-in engines that print given figures."""

import json
import subprocess
import sys
import tempfile
import unittest
import xml.etree.ElementTree as ET
from pathlib import Path

GOOD = {"ms": 10, "peak_mb": 5, "fallen": 0, "sink_m": 0.009, "lost": 0, "mean_y": 1.6}


def engine(**figures: float) -> str:
    return f"echo '{json.dumps(GOOD | figures)}'"


def compare(*options: str, **engines: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as scratch:
        programs = [Path(scratch, f"speed_{name}") for name in engines]
        for program, script in zip(programs, engines.values(), strict=True):
            program.write_text(f"#!/bin/sh\n{script}\n")
            program.chmod(0o755)
        listing = Path(scratch, "programs.txt")
        listing.write_text("\n".join(map(str, programs)))
        command = [sys.executable, "-m", "bench.compare", "--programs", str(listing), "--only", "pyramid", *options]
        return subprocess.run(command, capture_output=True, text=True)


class CompareTest(unittest.TestCase):
    def test_gives_the_ratio_to_the_fastest_peer_at_each_thread_count(self) -> None:
        single = f'[ "$2" = 1 ] || exit 3; {engine(ms=15)}'
        done = compare(visviva=engine(), box3d=engine(ms=30), jolt=engine(ms=25), bullet=single)
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"1 thread: Visviva is 1\.50 times .* bullet")
        self.assertRegex(done.stdout, r"2 threads: Visviva is 2\.50 times .* jolt")

    def test_fails_if_visviva_misses_a_condition_or_cannot_run(self) -> None:
        on_two_threads = f'if [ "$2" = 1 ]; then {engine()}; else {engine(fallen=1)}; fi'
        for script in [engine(sink_m=0.0101), engine(sink_m=float("nan")), on_two_threads, "exit 1", "exit 3", "true"]:
            with self.subTest(script):
                done = compare(visviva=script, box3d=engine())
                self.assertEqual(done.returncode, 1)
                self.assertIn("FAILED", done.stdout)

    def test_only_reports_a_peer_that_misses(self) -> None:
        done = compare(visviva=engine(), jolt=engine(fallen=3), ode="exit 1")
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"jolt .* missed")

    def test_at_other_sizes_and_seeds_the_limits_come_from_box3d(self) -> None:
        box3d = engine(sink_m=0.002, mean_y=1)
        for options, figures, status in [
            (["--size", "0.1"], {"sink_m": 0.0021}, 0),
            (["--size", "0.1"], {"sink_m": 0.0023}, 1),
            (["--only", "pile", "--seed", "2"], {"mean_y": 0.91}, 0),
            (["--only", "pile", "--seed", "2"], {"mean_y": 0.89}, 1),
        ]:
            with self.subTest(figures):
                self.assertEqual(compare(*options, visviva=engine(**figures), box3d=box3d).returncode, status)

    def test_rays_must_hit_as_often_as_box3d_s_do(self) -> None:
        options = ("--only", "rays_random", "--size", "0.01")
        for hits, status in [(4989, 1), (4990, 0), (5010, 0), (5011, 1)]:
            with self.subTest(hits):
                done = compare(*options, visviva=engine(hits=hits), box3d=engine(hits=5000))
                self.assertEqual(done.returncode, status)

    def test_the_limit_on_drift_comes_from_lammps(self) -> None:
        for size, drift, status in [("1", 0.2, 0), ("1", 0.21, 1), ("0.5", 0.32, 0), ("0.5", 0.34, 1)]:
            with self.subTest(size=size, drift=drift):
                engines = {"visviva": engine(drift_pct=drift), "lammps": engine(drift_pct=0.3)}
                self.assertEqual(compare("--only", "lj", "--size", size, **engines).returncode, status)

    def test_gives_the_mean_over_the_rigid_scenes_and_draws_a_chart(self) -> None:
        rigid = ("pyramid", "stacks", "pile", "terrain", "net", "chains")
        slow_once = f'case "$1" in *net.scene) {engine(ms=640)};; *) {engine()};; esac'
        with tempfile.TemporaryDirectory() as scratch:
            picture = Path(scratch, "chart.svg")
            options = ("--only", *rigid, "--size", "0.01", "--threads", "1", "--runs", "1", "--chart", str(picture))
            done = compare(*options, visviva=engine(), jolt=slow_once)
            labels = [element.text for element in ET.parse(picture).iter()]
        self.assertIn("a geometric mean of 2.00 times", done.stdout)
        self.assertEqual(labels[labels.index("net") + 2], "64.0")

    def test_joints_of_ragdolls_may_open_no_wider_than_box3d_s(self) -> None:
        for gap, status in [(0.04, 0), (0.0401, 1)]:
            with self.subTest(gap):
                engines = {"visviva": engine(gap_m=gap), "box3d": engine(gap_m=0.04)}
                self.assertEqual(compare("--only", "ragdolls", "--runs", "1", **engines).returncode, status)

    def test_says_what_it_cannot_check(self) -> None:
        self.assertIn("only in part", compare("--size", "0.1", visviva=engine()).stdout)

    def test_rejects_bad_options(self) -> None:
        for options in [("--size", "0"), ("--threads", "0"), ("--only", "heap"), ("--engines", "jolt")]:
            with self.subTest(options):
                self.assertEqual(compare(*options, visviva=engine()).returncode, 2)
