import os
import re
import subprocess
import unittest
from pathlib import Path


class Exports(unittest.TestCase):
    def test_are_the_declared_functions_and_nothing_else(self) -> None:
        headers = "".join(path.read_text() for path in Path("include/visviva").rglob("*.h"))
        declared = set(re.findall(r"^VV_API [^(]*?(vv_\w+)\(", headers, re.MULTILINE))
        command = ["nm", "--dynamic", "--defined-only", "--format=just-symbols", os.environ["VISVIVA_C_LIBRARY"]]
        exported = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
        self.assertIn("vv_world_step", declared)
        self.assertEqual(set(exported), declared)
