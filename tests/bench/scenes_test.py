import hashlib
import unittest

from bench import scenes


class ScenesTest(unittest.TestCase):
    def test_has_the_stated_number_of_moving_bodies(self) -> None:
        for name, count in [("pyramid", 2870), ("stacks", 11000), ("pile", 8000), ("net", 9900), ("chains", 3600)]:
            records = [line.split() for line in scenes.make(name, seed=1, size=1).splitlines()]
            self.assertEqual(sum(words[0] == "body" and words[2] == "1" for words in records), count)

    def test_stays_what_the_quality_limits_were_measured_on(self) -> None:
        for name, seed, size, digest in [
            ("pyramid", 1, 1, "c2c01413bbe439dc"),
            ("stacks", 1, 1, "93fd582557b0ea48"),
            ("pile", 1, 1, "c802f9db91451b01"),
            ("pile", 7, 0.05, "8e7786e578185643"),
            ("terrain", 1, 1, "7718ce17eafe98d3"),
            ("rays_camera", 1, 1, "074d0c9568869f1d"),
            ("rays_random", 1, 1, "a6ab624baa0f4bb7"),
            ("net", 1, 1, "76d7bdb5ff74d12d"),
            ("chains", 1, 1, "74c08264a1fcf7b7"),
            ("chains", 7, 0.25, "63c752dd2b469ef3"),
        ]:
            with self.subTest(name=name, seed=seed, size=size):
                self.assertEqual(hashlib.sha256(scenes.make(name, seed, size).encode()).hexdigest()[:16], digest)
