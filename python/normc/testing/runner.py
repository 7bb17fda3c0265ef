"""Runs many cases, and prints the verdict on each."""

import shutil
import tempfile
import textwrap
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .case import Case
from .harness import Harness, RunError


def _run_case(harness: Harness, case: Case) -> bool:
    folder = Path(tempfile.mkdtemp(prefix="normc-"))
    try:
        faults = "\n".join(harness.faults(case, folder))
    except RunError as error:
        faults = str(error)
    if faults:
        details = textwrap.indent(f"{faults}\nfiles kept in {folder}", "  ")
        print(f"FAIL: {case.name}\n{details}\n", end="", flush=True)
    else:
        shutil.rmtree(folder)
        print(f"PASS: {case.name}\n", end="", flush=True)
    return not faults


def run_cases(harness: Harness, cases: Sequence[Case], jobs: int) -> int:
    """Returns how many passed."""
    with ThreadPoolExecutor(jobs) as pool:
        return sum(pool.map(partial(_run_case, harness), cases))
