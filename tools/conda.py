"""Installs a package from conda-forge in a folder, with no conda program at hand."""

import argparse
import asyncio
import tempfile
from pathlib import Path

import rattler


async def install(spec: str, prefix: Path, alone: bool) -> None:
    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=rattler.VirtualPackage.detect())
    if alone:
        records = [record for record in records if rattler.MatchSpec(spec).matches(record)]
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        await rattler.install(records, prefix, cache_dir=Path(downloads), show_progress=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("spec", help="such as dotnet-sdk=10.0.401")
    parser.add_argument("--alone", action="store_true", help="leave out its dependencies")
    args = parser.parse_args()
    asyncio.run(install(args.spec, args.prefix, args.alone))


if __name__ == "__main__":
    main()
