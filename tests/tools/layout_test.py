import unittest
from pathlib import PurePosixPath

from tools import layout


def problems(path: str, text: str) -> list[str]:
    return list(layout.problems(PurePosixPath(path), text))


class LayoutTest(unittest.TestCase):
    def test_accepts(self) -> None:
        for path, header in [
            ("src/dynamics/solver.cpp", '"dynamics/solver.hpp"'),
            ("src/dynamics/solver.cpp", '"base/arena.hpp"'),
            ("src/base/error.cpp", '"visviva/error.hpp"'),
            ("src/base/threads.cpp", "<immintrin.h>"),
            ("src/simd/wide-inl.h", "<hwy/highway.h>"),
            ("src/geometry/hull.cpp", "<libqhull_r/qhull_ra.h>"),
            ("src/soft/cloth.cpp", '"soft/cloth.hpp"'),
            ("src/world/world.cpp", '"soft/cloth.hpp"'),
            ("src/io/scene.cpp", "<toml++/toml.h>"),
            ("include/visviva/world.hpp", '"visviva/body.hpp"'),
            ("include/visviva/world.hpp", "<string_view>"),
            ("tests/base/arena_test.cpp", '"world/world.hpp"'),
        ]:
            with self.subTest(path=path, header=header):
                self.assertEqual(problems(path, f"#include {header}"), [])

    def test_rejects(self) -> None:
        for path, header, reason in [
            ("src/base/arena.hpp", '"dynamics/solver.hpp"', "comes before"),
            ("src/base/arena.hpp", "<dynamics/solver.hpp>", "comes before"),
            ("src/world/world.cpp", '"io/scene.hpp"', "comes before"),
            ("src/vehicle/car.cpp", '"particles/points.hpp"', "features do not"),
            ("src/base/arena.hpp", '"base/../world/world.hpp"', "climb"),
            ("src/base/arena.cpp", '"arena.hpp"', "name a header"),
            ("src/units/print.cpp", "<fmt/format.h>", "no library but"),
            ("include/visviva/world.hpp", '"base/arena.hpp"', "public header"),
            ("include/visviva/world.hpp", "<hwy/highway.h>", "public header"),
            ("include/visviva/world.hpp", "<pthread.h>", "public header"),
            ("src/misc/things.cpp", "<vector>", "not in a folder"),
        ]:
            with self.subTest(path=path, header=header):
                [problem] = problems(path, f"#include {header}")
                self.assertIn(reason, problem)

    def test_names_the_line_and_sees_every_way_to_include(self) -> None:
        text = '// #include "io/a.hpp"\n  #  include "io/b.hpp"\n#define HWY_TARGET_INCLUDE "io/c.cpp"\n'
        places = [problem.split(": ")[0] for problem in problems("src/simd/x.cpp", text)]
        self.assertEqual(places, ["src/simd/x.cpp:2", "src/simd/x.cpp:3"])
