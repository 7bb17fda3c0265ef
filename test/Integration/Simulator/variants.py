# RUN: %python %s sm_90 %t
# RUN: %python %s gfx942 %t
"""One bundle is right on both sides of each variant's guard, and uses every variant."""

import math
import subprocess
import sys
from pathlib import Path

from normc.testing.case import case
from normc.testing.cases.single_ops import row_norm
from normc.testing.fills import Spiked
from normc.testing.harness import Harness
from normc.testing.selector import Selector
from normc.testing.traffic import Statistics

MOST_ELEMENTS = 1 << 19

chip, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(exist_ok=True)
harness = Harness("norm-run", folder, "sim", targets=[chip])


def shapes_around(schedule, dims):
    """Sizes that the guard admits, and then sizes around each of its limits."""
    steps = {dim: schedule.multiple.get(dim, 1) for dim in dims}
    least = {dim: min(3 * step, schedule.most.get(dim, math.inf)) for dim, step in steps.items()}
    yield least
    for dim, step in steps.items():
        if dim in schedule.most:
            limit = schedule.most[dim]
            yield from ({**least, dim: limit + more} for more in (-1, 0, 1, step))
        if step > 1:
            yield {**least, dim: least[dim] + step // 2}


def check(op, type, dims):
    def make(sizes):
        return case(row_norm, op, type.format(**sizes), fill=Spiked(200))

    source = make(dict.fromkeys(dims, 1)).build().source
    bundle = folder / "variants.normc"
    command = ["norm-compile", "-", f"--target={chip}", "-o", bundle]
    subprocess.run(command, input=source, text=True, check=True)
    schedules = Selector("norm-compile", chip).explain(source)
    assert len(schedules) > 1, f"{type} has no variants"

    shapes = [shape for schedule in schedules for shape in shapes_around(schedule, dims)]
    # Past every limit at once, as far as that is small enough.
    for dim in dims:
        beyond = max(schedule.most.get(dim, 0) for schedule in schedules)
        shapes.append({**dict.fromkeys(dims, 1), dim: 2 * beyond + 1})
    shapes += [{**dict.fromkeys(dims, 8), dim: 0} for dim in dims if dim == "m"]

    paths = set()
    for shape in {tuple(shape.values()): shape for shape in shapes}.values():
        if math.prod(shape.values()) > MOST_ELEMENTS:
            continue
        faults = list(harness.faults(make(shape), folder, bundle))
        assert not faults, (make(shape).name, faults)
        launches = Statistics(folder / "statistics.json").launches
        paths.add(tuple(launch["kernel"] for launch in launches))
    paths.discard(())
    assert len(paths) == len(schedules), (type, paths, schedules)


check("layernorm", "?{m}x?{n}xf16", ["m", "n"])
check("rmsnorm", "?{m}x16384xbf16", ["m"])
check("layernorm", "4x?{n}xf32", ["n"])
