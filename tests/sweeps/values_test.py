import unittest

from tests.sweeps.support import module

parse_values = module("values").parse_values


class ValuesTest(unittest.TestCase):
    def test_lists_and_ranges(self) -> None:
        for text, expected in {
            "1 kg, 500 g": ["1 kg", "500 g"],
            "1,2,-3": ["1", "2", "-3"],
            "1, 2, 5 g": ["1 g", "2 g", "5 g"],
            "0, 30 deg, 1 rad,": ["0 deg", "30 deg", "1 rad"],
            "1/60, 1/120 s": ["1/60 s", "1/120 s"],
            "(1, 2, 3) m, [4, 5, 6]": ["(1, 2, 3) m", "[4, 5, 6]"],
            '{ type = "box", size = [1, 2, 3] }, ball': ['{ type = "box", size = [1, 2, 3] }', "ball"],
            """../a.obj, "b, (c.obj", bob's.obj, eve's.obj""": ["../a.obj", '"b, (c.obj"', "bob's.obj", "eve's.obj"],
            "0..0.3 step 0.1": ["0", "0.1", "0.2", "0.3"],
            "10 deg .. 25 deg step 10 deg": ["10 deg", "20 deg"],
            "1..-1 m/s^2 step 1": ["1 m/s^2", "0 m/s^2", "-1 m/s^2"],
            "0..1 1/s count 3": ["0 1/s", "0.5 1/s", "1 1/s"],
            "1..1e3 kg count 4 log": ["1 kg", "10 kg", "100 kg", "1000 kg"],
            "-1..-100 log count 3": ["-1", "-10", "-100"],
            "(0, 1..2 count 2, 3) m": ["(0, 1, 3) m", "(0, 2, 3) m"],
            "[1..2 step 1, 0]": ["[1, 0]", "[2, 0]"],
            "0, 1..2 kg count 2, 9 kg": ["0 kg", "1 kg", "2 kg", "9 kg"],
        }.items():
            with self.subTest(text):
                self.assertEqual(parse_values(text), expected)

    def test_refuses_what_could_be_misread(self) -> None:
        for text, complaint in {
            "": "missing",
            "1,,2": "missing",
            "1\u20133 kg step 1": "a range looks like",
            "1-3 kg count 5": "a range looks like",
            "1 to 3 kg step 1": "a range looks like",
            "(1, 2": "brackets",
            "0,5 kg, 1,5 kg": "one number or two",
            "1,5 kg": "one number or two",
            "1,000 kg": "one number or two",
            "0..10 step 2,5": "one number or two",
            "0,5; 1,5": "separated by commas",
            "1 g, 2, 3 g": "2 has no unit",
            "5, 1..2 g count 2": "5 has no unit",
            "500 g..2 kg count 3": "one unit",
            "1..2 m step 5 cm": "one unit",
            "1..2 step 0": "other than zero",
            "1..2 count 1": "whole number",
            "1..2 count 2.5": "whole number",
            "1..2 count 2 step 1": "neither",
            "1..2 count 2 count 3": "looks like",
            "1..2..3": "looks like",
            "1..x": "looks like",
            "1..1e999 count 2": "looks like",
            "0..1 count 3 log": "zero",
            "0..1 step 1e-9": "more than",
            "1..2, 3": "needs count",
            "(1..2 count 2, 1..2 count 2)": "one component",
            "(1..2 m count 2, 0)": "comes after",
        }.items():
            with self.subTest(text), self.assertRaisesRegex(ValueError, complaint):
                parse_values(text)
