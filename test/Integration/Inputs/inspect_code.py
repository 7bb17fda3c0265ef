"""Compiles suites of cases, and has each vendor's tools look for spills and unresolved symbols."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from normc.testing.cases import SUITES


class Fault(Exception):
    pass


def run(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode:
        raise Fault(f"{command[0]} failed:\n{result.stdout}")
    return result.stdout


def expect_zeros(pattern, report):
    """`pattern` captures a count. It must match, or a reworded report would pass."""
    matches = list(re.finditer(pattern, report))
    if not matches:
        raise Fault(f"no '{pattern}' in:\n{report}")
    if nonzero := [match[0] for match in matches if match[1] != "0"]:
        raise Fault(", ".join(nonzero))


def inspect_ptx(path, chip):
    # A grid barrier counts with an integer atomic.
    if found := re.search(r"\.extern \.func.*|\s(atom|red)\.\S*\.b?f\d.*", path.read_text()):
        raise Fault(f"the PTX has '{found[0].strip()}'")
    report = run("ptxas", "--verbose", f"--gpu-name={chip}", path, "-o", path.with_suffix(".cubin"))
    expect_zeros(r"(\d+) bytes (?:stack frame|spill stores|spill loads)", report)


def inspect_hsaco(path, chip):
    if undefined := run("llvm-nm", "--dynamic", "--undefined-only", path):
        raise Fault(f"unresolved symbols:\n{undefined}")
    notes = run("llvm-readelf", "--notes", path)
    if f"amdgcn-amd-amdhsa--{chip}" not in notes:
        raise Fault(f"the code is for another chip:\n{notes}")
    expect_zeros(r"\.(?:[sv]gpr_spill_count|private_segment_fixed_size): +(\d+)", notes)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("suites", nargs="+", choices=SUITES)
parser.add_argument("--target", required=True, help="chips, separated by commas")
parser.add_argument("--examples", type=Path, required=True)
options = parser.parse_args()

status = 0
with tempfile.TemporaryDirectory() as folder:
    for case in (case for suite in options.suites for case in SUITES[suite]):
        if case.example:
            source = options.examples / f"{case.example}.mlir"
        else:
            source = Path(folder, "case.mlir")
            source.write_text(case.build().source)
        flags = case.compiler_flags
        for chip in filter(case.suits, options.target.split(",")):
            is_nvidia = chip.startswith("sm_")
            code = Path(folder, "code.ptx" if is_nvidia else "code.hsaco")
            try:
                run("norm-compile", source, f"--target={chip}", "-o", code, *flags)
                (inspect_ptx if is_nvidia else inspect_hsaco)(code, chip)
            except Fault as fault:
                print(f"FAIL: {case.name} on {chip}: {fault}")
                status = 1
sys.exit(status)
