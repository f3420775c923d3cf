import json
import shutil
import struct
import sys
import unittest

from tests.sweeps.support import PROGRAM, SweepTest, has, rows_in, wait_until


def tetrahedron(side: float) -> str:
    return f"v 0 0 0\nv {side} 0 0\nv 0 {side} 0\nv 0 0 {side}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


class FilesTest(SweepTest):
    def make_scene(self) -> tuple[str, ...]:
        """Its files are named in every way: up a folder, absolutely, by another file, by ROS, and by a value."""
        floor = self.write("project/floor.obj", "v -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 3 2\n")
        self.write("project/meshes/small.obj", tetrahedron(1))
        self.write("project/meshes/large rock.obj", tetrahedron(2))
        self.write("project/ros/parts/foot.obj", tetrahedron(0.5))
        self.environment["ROS_PACKAGE_PATH"] = str(self.folder / "project/ros")
        self.write(
            "project/robot/robot.urdf",
            """<robot name="r"><link name="foot">
            <inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial>
            <collision><geometry><mesh filename="package://parts/foot.obj"/></geometry></collision></link></robot>""",
        )
        (self.folder / "project/robot/ramp.bin").write_bytes(struct.pack("<9f", 0, 0, 0, 0, 0, 1, 1, 1, 0))
        ramp = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": "ramp.bin", "byteLength": 36}],
        }
        self.write("project/robot/ramp.gltf", json.dumps(ramp))
        self.write(
            "project/scenes/scene.toml",
            f"""world.duration = 0.5
            import = [{{ file = "../robot/robot.urdf", position = [-3, 1, 0] }},
                      {{ file = "../robot/ramp.gltf", position = [5, 0, 0] }}]
            [[body]]
            type = "static"
            shape = {{ type = "mesh", file = '{floor}' }}
            [[body]]
            name = "rock"
            shape = {{ type = "hull", file = "../meshes/small.obj" }}
            position = [0, 5, 0]""",
        )
        return (
            "project/scenes/scene.toml",
            *("--vary", "body.rock.shape.file=../meshes/small.obj, ../meshes/none.obj, ../meshes/large rock.obj"),
            *("--vary", "material.default.density=-1, 6, 60, 600"),
        )

    def test_each_run_gets_its_files(self) -> None:
        arguments = self.make_scene()
        rows = self.rows(*arguments, "--set", "world.gravity=[0, 0, 0]", "--set", "body.rock.velocity=[2, 0, 0]")
        self.assertIn("../meshes/none.obj: cannot be read: No such file", rows[5]["error"])
        # A corner of a cube has the volume side^3 / 6.
        for run, mass in [(1, 1), (2, 10), (9, 8), (11, 800)]:
            self.assertAlmostEqual(float(rows[run]["kinetic_energy_j"]), mass * 2**2 / 2, delta=mass * 1e-5)
            self.assertEqual(rows[run]["warnings"], "")

    def start_scheduler(self) -> str:
        self.scheduler = self.start(
            *("scheduler.log", sys.executable, "-m", "distributed.cli.dask_scheduler", "--no-dashboard"),
            *("--host", "127.0.0.1", "--port", "0", "--dashboard-address", "127.0.0.1:0"),
            *("--scheduler-file", "scheduler.json"),
        )
        wait_until(lambda: self.read("scheduler.json").rstrip().endswith("}"))
        return str(json.loads(self.read("scheduler.json"))["address"])

    def worker_command(self, address: str) -> tuple[str, ...]:
        return (
            *(sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-dashboard", "--no-nanny"),
            *("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--nthreads", "1"),
        )

    @unittest.skipUnless(has("distributed"), "needs Dask")
    def test_a_cluster_that_loses_a_worker_gives_the_local_table(self) -> None:
        arguments = self.make_scene()
        local = self.table(*arguments)
        self.assertEqual(sum(not row["error"] for row in rows_in(local)), 6)

        address = self.start_scheduler()
        sweep = self.start("sweep.log", str(PROGRAM), "sweep", *arguments, "--scheduler", address, "--csv", "out.csv")
        wait_until(lambda: "no workers" in self.read("sweep.log") or sweep.poll() is not None)
        shutil.rmtree(self.folder / "project")
        del self.environment["ROS_PACKAGE_PATH"]

        gate = self.hold("material.default.density=60")
        workers = [self.start(f"worker{index}.log", *self.worker_command(address)) for index in range(2)]

        def holders() -> set[int]:
            return {int(line.split()[0]) for line in self.read("runs.log").splitlines() if "density=60 " in line}

        wait_until(lambda: len(holders()) == 2 or sweep.poll() is not None)
        self.assertEqual(holders(), {worker.pid for worker in workers}, self.read("sweep.log"))
        # Each is now within a run. The one that made the first run may be alone in having some files.
        first = int(self.read("runs.log").split()[0])
        victim = next(worker for worker in workers if worker.pid == first)
        victim.kill()
        victim.wait()
        gate.unlink()
        self.assertEqual(sweep.wait(), 0, self.read("sweep.log"))
        self.assertEqual(self.read("out.csv"), local)

        with self.subTest("a worker of another version"):
            self.write("intercepted", "#!/bin/sh\necho visviva 0.0.1\n")
            throw = ("throw.toml", "--vary", "point.ball.mass=1, 2", "--scheduler", address)
            del self.environment["VISVIVA_PROGRAM"]
            self.assert_fails(1, "is visviva 0.0.1, but here", *throw)

        with self.subTest("a scheduler that is lost"):
            self.environment["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "2s"
            gate = self.hold("point.ball.mass=2")
            sweep = self.start("sweep.log", str(PROGRAM), "sweep", *throw)
            wait_until(lambda: "ball.mass=2" in self.read("runs.log") or sweep.poll() is not None)
            self.scheduler.kill()
            self.assertEqual(sweep.wait(), 1)
            self.assertIn("the Dask scheduler was lost", self.read("sweep.log"))
            self.assert_fails(1, "cannot be reached", *throw)
