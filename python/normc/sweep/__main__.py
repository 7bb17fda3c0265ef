"""Sweeps row lengths and row counts: selects a schedule for each shape, and compiles a spread."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from .. import tools
from . import plot, shapes
from .shapes import Batch, Shape

CHIPS = "sm_80,sm_86,sm_89,sm_90,sm_100,sm_120,gfx90a,gfx942,gfx950,gfx1100,gfx1201"
PLOTTED_CHIPS = ["sm_90", "gfx942"]
# Every shape is selected as the first. They share the shapes that are compiled.
KINDS = [("rmsnorm", "bf16"), ("layernorm", "f32"), ("rmsnorm_bwd", "f16")]
SELECTIONS_PER_PROCESS = 200
COMPILES_PER_PROCESS = 16


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python3 -m normc.sweep", description=__doc__)
    add = parser.add_argument
    add("--target", default=CHIPS, help="chips, separated by commas (default: all)")
    add("--select", type=int, metavar="N", help="shapes to select on each chip (default: all)")
    add("--compile", type=int, default=96, metavar="N", help="shapes to compile on each chip")
    add("--plot", type=Path, metavar="FILE", help="draw the strategies as SVG")
    add("--jobs", type=int, default=tools.DEFAULT_JOBS, help="processes to run at once")
    return parser


def _run(job: tuple[Batch, bool]) -> tuple[dict[Shape, str], list[str]]:
    """Gives the strategies that were selected, and the failures."""
    batch, compiles = job
    try:
        if not compiles:
            return batch.select(), []
        batch.compile()
        return {}, []
    except tools.ToolError as error:
        subject = f"{batch.op} {batch.element} {batch.shapes[0].name} on {batch.target}"
        if len(batch.shapes) == 1:
            return {}, [f"{subject}: {error}"]
        # Halving finds the first shape at fault. There may be more.
        for half in batch.split((len(batch.shapes) + 1) // 2):
            if failures := _run((half, compiles))[1]:
                return {}, failures
        return {}, [f"the batch from {subject}: {error}"]


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    targets = options.target.split(",")
    grid = shapes.grid()
    corners = [grid[0], grid[-1], Shape(1, shapes.MAX_LENGTH), Shape(shapes.MAX_ROWS, 1)]
    jobs: list[tuple[Batch, bool]] = []
    for phase, target in enumerate(targets):
        selected = grid if options.select is None else shapes.spread(grid, options.select, phase)
        batch = Batch(target, *KINDS[0], selected)
        jobs += [(part, False) for part in batch.split(SELECTIONS_PER_PROCESS)]
        picks = [*corners, *shapes.spread(grid, options.compile - len(corners), phase + 1)]
        compiled = list(dict.fromkeys(picks))[: max(options.compile, 0)]
        for index, kind in enumerate(KINDS):
            batch = Batch(target, *kind, compiled[(index + phase) % len(KINDS) :: len(KINDS)])
            jobs += [(part, True) for part in batch.split(COMPILES_PER_PROCESS)]

    choices: dict[str, dict[Shape, str]] = {target: {} for target in targets}
    built: Counter[str] = Counter()
    failures = []
    outcomes = tools.run_all(_run, jobs, options.jobs)
    for (batch, compiles), (strategies, faults) in zip(jobs, outcomes, strict=True):
        choices[batch.target].update(strategies)
        built[batch.target] += len(batch.shapes) if compiles and not faults else 0
        failures += faults
    for target, chosen in choices.items():
        tally = ", ".join(f"{n} {name}" for name, n in Counter(chosen.values()).most_common())
        print(f"{target}: compiled {built[target]}, selected {len(chosen)}: {tally}")
    for failure in failures:
        print(f"FAILED {failure}")

    if options.plot and not failures:
        plotted = [target for target in PLOTTED_CHIPS if target in choices] or targets
        picture = plot.draw(" ".join(reversed(KINDS[0])), {key: choices[key] for key in plotted})
        try:
            options.plot.write_text(picture)
        except OSError as error:
            parser.error(f"cannot write {options.plot}: {error.strerror}")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
