"""Runs clang-tidy on the files that have not already passed it with the same content.

A pass is remembered under a hash of the tool's version, the configuration, the compile command
and every file that the source includes. The hash leaves out where the checkout is. In a unity
build, a source is a batch of the project's files, which parses MLIR's headers once for them all.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PASSED = Path.home() / ".cache/normc/clang-tidy"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


def find_includes(database: Path) -> dict[Path, list[Path]]:
    """Each source of `database`, with every file that compiling it reads."""
    scan = output_of(
        "clang-scan-deps-22", "-format=experimental-full", f"-compilation-database={database}"
    )
    commands = (unit["commands"][0] for unit in json.loads(scan)["translation-units"])
    return {Path(each["input-file"]): list(map(Path, each["file-deps"])) for each in commands}


def fingerprints(database: Path, includes: dict[Path, list[Path]]) -> dict[Path, str]:
    """Hashes all that clang-tidy's verdict on each source depends on."""
    version = output_of("clang-tidy-22", "--version")
    commands = {entry["file"]: entry["command"] for entry in json.loads(database.read_text())}
    hashes = {}
    for source, included in includes.items():
        configurations = [folder / ".clang-tidy" for folder in source.parents]
        files = [*filter(Path.exists, configurations), *included]
        flags = commands[str(source)].replace(str(ROOT), "")
        text = "\n".join([version, flags, *map(digest, files)])
        hashes[source] = hashlib.sha256(text.encode()).hexdigest()
    return hashes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    database = options.build / "compile_commands.json"
    files = {file.resolve() for file in options.files}
    includes = {key: read for key, read in find_includes(database).items() if files & set(read)}
    if unbuilt := files.difference(*includes.values()):
        parser.error(f"no target builds {', '.join(map(str, sorted(unbuilt)))}")
    hashes = fingerprints(database, includes)

    def passes(source: Path) -> bool:
        command = ["clang-tidy-22", "--quiet", f"-p={options.build}", str(source)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode:
            print(run.stdout + run.stderr, end="", flush=True)
        else:
            (PASSED / hashes[source]).touch()
        return not run.returncode

    PASSED.mkdir(parents=True, exist_ok=True)
    changed = [source for source in hashes if not (PASSED / hashes[source]).exists()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(passes, changed)).count(False)
    print(f"clang-tidy: checked {len(changed)} of {len(hashes)} sources, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
