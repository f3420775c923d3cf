"""Writes the generated files of every language, or checks that they are current. `./dev bindings` runs this."""

import argparse
import importlib
import sys
from pathlib import Path

from tools.bindings.model import Api, ApiError
from tools.bindings.read_headers import read_headers
from tools.bindings.read_tables import read_tables

ROOT = Path(__file__).resolve().parents[2]
# Packages with FOLDERS, which hold nothing but generated files, and files(api), which gives each file's text by path.
LANGUAGES = ("c", "dotnet", "python")


def update(language: str, api: Api, check: bool) -> list[str]:
    """Returns the files that were out of date."""
    writer = importlib.import_module(f"tools.bindings.{language}")
    wanted: dict[str, str] = writer.files(api)
    present = {path.relative_to(ROOT).as_posix() for folder in writer.FOLDERS for path in (ROOT / folder).glob("*")}
    stale = sorted(present - wanted.keys())
    changed = [n for n, text in wanted.items() if not (ROOT / n).exists() or (ROOT / n).read_text("utf-8") != text]
    if not check:
        for name in stale:
            (ROOT / name).unlink()
        for name in changed:
            (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / name).write_text(wanted[name], "utf-8", newline="\n")
    return stale + changed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=LANGUAGES, action="append", help="leave the other languages alone")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    parser.add_argument("--program", type=Path, default=ROOT / "build/release/bin/visviva")
    args = parser.parse_args()
    try:
        api = read_headers(ROOT)
        read_tables(api, args.program)
        outdated = [name for language in args.only or LANGUAGES for name in update(language, api, args.check)]
    except ApiError as error:
        print(error, file=sys.stderr)
        return 1
    for name in outdated:
        print(f"{name}: {'out of date; run ./dev bindings' if args.check else 'written'}")
    return int(args.check and bool(outdated))


if __name__ == "__main__":
    sys.exit(main())
