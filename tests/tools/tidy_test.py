import contextlib
import io
import json
import shutil
import tempfile
import unittest
from pathlib import Path

from tools import tidy

SETTINGS = "{Checks: '-*,modernize-use-nullptr', WarningsAsErrors: '*', HeaderFilterRegex: '.*'}"
HEADER = "typedef int* Pointer;\n#ifdef BAD\nint* bad = 0;\n#endif\n"


@unittest.skipUnless(shutil.which(tidy.CLANG_TIDY) and shutil.which(tidy.SCAN_DEPS), "there is no clang-tidy")
class TidyCacheTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.scratch)
        self.assertEqual(self.check(), "passed")

    def check(self, header: str = HEADER, settings: str = SETTINGS, options: str = "") -> str:
        """Lints a new checkout, with the cache of the earlier ones."""
        root = Path(tempfile.mkdtemp(dir=self.scratch))
        source = root / "a.cpp"
        source.write_text('#include "a.hpp"\n')
        (root / "a.hpp").write_text(header)
        (root / ".clang-tidy").write_text(settings)
        entry = {"directory": str(root), "file": str(source), "command": f"clang++ {options} -c {source}"}
        (root / "compile_commands.json").write_text(json.dumps([entry]))
        with contextlib.redirect_stdout(io.StringIO()) as output:
            passed = tidy.check([root / "a.hpp"], root, root, self.scratch / "cache", jobs=1)
        if not passed:
            return "failed"
        return "passed" if output.getvalue() else "remembered"

    def test_another_checkout_is_not_checked_again(self) -> None:
        self.assertEqual(self.check(), "remembered")

    def test_a_changed_header_fails_every_time(self) -> None:
        for _ in range(2):
            self.assertEqual(self.check(header="int* bad = 0;\n"), "failed")

    def test_changed_options_count(self) -> None:
        self.assertEqual(self.check(options="-DBAD"), "failed")

    def test_changed_settings_count(self) -> None:
        self.assertEqual(self.check(settings=SETTINGS.replace("use-nullptr", "use-using")), "failed")
