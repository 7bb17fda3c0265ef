# RUN: %python %s sm_90 %t
# RUN: %python %s gfx942 %t
"""One bundle is right on both sides of each variant's guard, and uses every variant."""

import math
import subprocess
import sys
from itertools import product
from pathlib import Path

from normc.testing.case import case
from normc.testing.cases.single_ops import row_norm
from normc.testing.fills import revealing
from normc.testing.harness import Harness
from normc.testing.selector import Selector
from normc.testing.traffic import Statistics

MOST_ELEMENTS = 1 << 21

chip, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(exist_ok=True)
harness = Harness("norm-run", folder, "sim", targets=[chip])


def shapes_around(schedule, schedules, dims):
    """The least shape that picks `schedule`, and shapes around each of its limits."""

    def sizes(dim):
        limits = [each.most[dim] for each in schedules if dim in each.most]
        return {3, 16, *limits, *(limit + more for limit in limits for more in (1, 16))}

    shapes = [dict(zip(dims, shape, strict=True)) for shape in product(*map(sizes, dims))]
    picking = [
        shape
        for shape in sorted(shapes, key=lambda shape: math.prod(shape.values()))
        if next(each for each in schedules if each.admits(shape)) is schedule
    ]
    yield from picking[:1]
    for dim, limit in schedule.most.items():
        for shape in [shape for shape in picking if shape[dim] == limit][:1]:
            step = schedule.multiple.get(dim, 1)
            yield from ({**shape, dim: limit + more} for more in (-1, 0, 1, step))


def check(op, type, dims):
    def make(sizes):
        return case(row_norm, op, type.format(**sizes), fill=revealing(max(sizes.values())))

    source = make(dict.fromkeys(dims, 1)).build().source
    bundle = folder / "variants.normc"
    command = ["norm-compile", "-", f"--target={chip}", "-o", bundle]
    subprocess.run(command, input=source, text=True, check=True)
    schedules = Selector("norm-compile", chip).explain(source)
    assert len(schedules) > 1, f"{type} has no variants"

    shapes = [shape for each in schedules for shape in shapes_around(each, schedules, dims)]
    if "m" in dims:
        shapes.append({**shapes[0], "m": 0})

    paths = set()
    for shape in {tuple(shape.values()): shape for shape in shapes}.values():
        if math.prod(shape.values()) > MOST_ELEMENTS:
            continue
        faults = list(harness.faults(make(shape), folder, bundle))
        assert not faults, (make(shape).name, faults)
        launches = Statistics(folder / "statistics.json").launches
        paths.add(tuple(launch["kernel"] for launch in launches))
    paths.discard(())
    # A variant that asks more of the device may have a twin that asks less, for smaller cards.
    guards = {(str(schedule.most), str(schedule.multiple)) for schedule in schedules}
    assert len(paths) == len(guards), (type, paths, schedules)


check("layernorm", "?{m}x?{n}xf16", ["m", "n"])
check("rmsnorm", "?{m}x16384xbf16", ["m"])
check("layernorm", "4x?{n}xf32", ["n"])
