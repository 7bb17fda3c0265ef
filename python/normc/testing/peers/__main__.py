"""Runs cases on the simulator and compares the results with those of other libraries."""

import argparse
import importlib
import sys

from ... import tools
from ..harness import Harness
from ..runner import run_cases

PEERS = ["pytorch", "onednn", "litert"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="utils/peer-check.sh", description=__doc__)
    add = parser.add_argument
    add("peers", nargs="*", metavar="PEER", help=f"{', '.join(PEERS)} (default: all)")
    add("--target", default="sm_90,gfx942", help="chips, separated by commas")
    add("--filter", default="", help="run only the cases whose name contains this")
    add("--jobs", type=int, default=tools.DEFAULT_JOBS, help="cases to run at once")
    options = parser.parse_args()
    if unknown := set(options.peers) - set(PEERS):
        parser.error(f"unknown peer {min(unknown)}; choose from {', '.join(PEERS)}")
    norm_run = tools.find("norm-run")
    if not norm_run:
        parser.error("cannot find norm-run; build it, or put it on PATH")

    harness = Harness(norm_run, tools.CHECKOUT / "examples", "sim", options.target.split(","))
    summaries, failed = [], 0
    for name in options.peers or PEERS:
        peer = importlib.import_module(f".{name}", __package__)
        if cases := [case for case in peer.CASES if options.filter in case.name]:
            passed = run_cases(harness, cases, options.jobs)
            summaries.append(f"{name}: {passed} passed, {len(cases) - passed} failed")
            failed += len(cases) - passed
    if not summaries:
        parser.error(f"no case's name contains '{options.filter}'")
    print("\n".join(summaries))
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
