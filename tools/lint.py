"""Checks or formats the project's files. `./dev lint` and `./dev format` prepare the tools and run this."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from tools import layout, tidy

ROOT = Path(__file__).resolve().parent.parent
CLANG_FORMAT = "clang-format-19"
RUFF = ("ruff", "--quiet", "--config", "tools/ruff.toml")
MYPY = ("mypy", "--strict", "--explicit-package-bases", "--no-error-summary", "--cache-dir=build/mypy-cache")
VIEWER_TOOLS = "viewer/node_modules/.bin"
PRETTIER = (f"{VIEWER_TOOLS}/prettier", "--log-level=warn")
ESLINT = (f"{VIEWER_TOOLS}/eslint", "--config", "viewer/eslint.config.js", "--max-warnings=0")
TSC = (f"{VIEWER_TOOLS}/tsc", "--project", "viewer")

Files = Sequence[Path]


def project_files(names: Files) -> list[Path]:
    """The files at or under these paths that git tracks or would track, relative to the root."""
    command = ["git", "--literal-pathspecs", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
    listing = subprocess.run([*command, *names], check=True, stdout=subprocess.PIPE, text=True).stdout
    return sorted({path for name in listing.split("\0") if (path := Path(name)).is_file()})


def is_shell_script(path: Path) -> bool:
    with path.open("rb") as file:
        first = file.readline(100)
    return first.startswith(b"#!") and first.rstrip().endswith(b"sh")


def tool(*command: str) -> Callable[[Files], bool]:
    return lambda files: subprocess.run([*command, *files]).returncode == 0


def check_layout(files: Files) -> bool:
    found = [problem for path in files for problem in layout.problems(PurePosixPath(path), path.read_text())]
    for problem in found:
        print(problem)
    return not found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="files or folders; all if none is named")
    parser.add_argument("--format", action="store_true", help="rewrite the files instead of checking them")
    parser.add_argument("--relative-to", type=Path, default=Path.cwd(), help="the folder that the names start from")
    parser.add_argument("--cache", type=Path, default=ROOT / "build", help="where to remember what has passed")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()

    named = [(args.relative_to / name).resolve() for name in args.files]
    for path in named:
        if not path.exists() or not path.is_relative_to(ROOT):
            parser.error(f"{path} is not a file or folder of the project")
    os.chdir(ROOT)
    os.environ["MYPYPATH"] = "bindings/python"
    files = project_files(named)
    cpp = [path for path in files if path.suffix in (".cpp", ".hpp", ".c", ".h")]
    python = [path for path in files if path.suffix in (".py", ".pyi")]
    # The tests of the package give it wrong types on purpose.
    typed = [path for path in python if not path.is_relative_to("tests/python")]
    viewer = [path for path in files if path.parts[0] == "viewer" and path.suffix in (".ts", ".js", ".css", ".html")]
    scripts = [path for path in viewer if path.suffix in (".ts", ".js")]

    def check_tidy(paths: Files) -> bool:
        return tidy.check([ROOT / path for path in paths], ROOT, ROOT / "build/lint", args.cache, args.jobs)

    formatters = [
        ("clang-format", tool(CLANG_FORMAT, "-i"), cpp),
        ("import order", tool(*RUFF, "check", "--select=I", "--fix"), python),
        ("ruff format", tool(*RUFF, "format"), python),
        ("prettier", tool(*PRETTIER, "--write"), viewer),
    ]
    checks = [
        ("clang-format", tool(CLANG_FORMAT, "--dry-run", "--Werror"), cpp),
        ("layout", check_layout, cpp),
        ("shellcheck", tool("shellcheck"), [path for path in files if is_shell_script(path)]),
        ("ruff format", tool(*RUFF, "format", "--diff"), python),
        ("ruff", tool(*RUFF, "check"), python),
        ("mypy", tool(*MYPY), typed),
        ("prettier", tool(*PRETTIER, "--check"), viewer),
        ("tsc", lambda _: tool(*TSC)([]), scripts),
        ("eslint", tool(*ESLINT), scripts),
        ("clang-tidy", check_tidy, cpp),
    ]
    status = 0
    for name, run, paths in formatters if args.format else checks:
        if paths:
            passed = run(paths)
            print(f"{name}: {'ok' if passed else 'FAILED'}", flush=True)
            status |= not passed
    return status


if __name__ == "__main__":
    sys.exit(main())
