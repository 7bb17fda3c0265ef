"""Derives the counts from a measurement, and finds the limits that they miss.

docs/counts.md defines each.
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from .function import Workload
from .measure import Measurement
from .workloads import SECTOR_BYTES

MAX_TRAFFIC = 1.05
MAX_BACKWARD_TRAFFIC = 1.15
MIN_SHARE = 0.9
MAX_INSTRUCTIONS_PER_BYTE = 7
LARGE_TENSOR_BYTES = 10**6
MAX_SAMPLING_ERROR = 0.2


@dataclass(frozen=True)
class Counts:
    name: str
    target: str
    strategy: str
    kernels: int
    blocks: int
    executed_blocks: int
    traffic: float
    traffic_limit: float | None  # None if the slab does not fit on the chip.
    workspace: float
    wide: float
    sectors: float
    spilled_bytes: int | None
    private_bytes: int
    float_atomics: int
    processors: float
    is_large: bool
    instructions: float

    @property
    def misses(self) -> list[str]:
        missed = {
            "traffic": self.traffic_limit is not None and self.traffic > self.traffic_limit,
            "wide": self.wide < MIN_SHARE,
            "sectors": self.sectors < MIN_SHARE,
            "spills": bool(self.spilled_bytes or self.private_bytes or self.float_atomics),
            "processors": self.is_large and self.processors < MIN_SHARE,
            "instructions": self.instructions > MAX_INSTRUCTIONS_PER_BYTE,
        }
        return [name for name, is_missed in missed.items() if is_missed]


def _traffic(measured: Measurement, buffers: Collection[str]) -> Iterator[dict[str, Any]]:
    """The reads and the writes of each of `buffers`, in each launch."""
    for launch in measured.launches:
        for name in launch["buffers"].keys() & buffers:
            yield from launch["buffers"][name].values()


def _moved(measured: Measurement, buffers: Collection[str]) -> int:
    return sum(way["bytes"] for way in _traffic(measured, buffers))


def _activation_bytes(work: Workload, measured: Measurement) -> float:
    """A sample with too many short blocks writes too little, and reads as much too little."""
    total = 0.0
    for launch in measured.launches:
        buffers = {name: launch["buffers"][name] for name in work.activations}
        moved = sum(way["bytes"] for buffer in buffers.values() for way in buffer.values())
        written = {name: buffer["writes"]["bytes"] for name, buffer in buffers.items()}
        whole = sum(work.activations[name].bytes for name in written if written[name])
        coverage = sum(written.values()) / whole if whole else 1
        is_noise = launch["sampled_blocks"] and abs(coverage - 1) <= MAX_SAMPLING_ERROR
        total += moved / coverage if is_noise else moved
    return total


def _wide_share(work: Workload, measured: Measurement) -> float:
    most = max(tensor.bytes for tensor in work.activations.values())
    widest = [name for name, tensor in work.activations.items() if tensor.bytes == most]
    wide: int = sum(way["bytes_by_width"].get("16", 0) for way in _traffic(measured, widest))
    return wide / max(_moved(measured, widest), 1)


def _sector_share(work: Workload, measured: Measurement) -> float:
    ways = list(_traffic(measured, work.activations))
    # Lanes that ask for the same bytes must not make up for waste elsewhere.
    requested: int = sum(min(way["bytes"], way["sectors"] * SECTOR_BYTES) for way in ways)
    touched: int = sum(way["sectors"] * SECTOR_BYTES for way in ways)
    return requested / max(touched, 1)


def _processor_share(work: Workload, measured: Measurement) -> float:
    grids: list[int] = [
        math.prod(launch["grid"])
        for launch in measured.launches
        for name in launch["buffers"].keys() & work.activations
        if any(way["bytes"] for way in launch["buffers"][name].values())
    ]
    return min(min(grids, default=0) / measured.chip["processors"], 1)


def count(work: Workload, target: str, measured: Measurement) -> Counts:
    chip, launches = measured.chip, measured.launches
    sizes = [tensor.bytes for tensor in work.activations.values()]
    on_chip = chip["processors"] * (
        4 * chip["registers_per_processor"] + chip["workgroup_bytes_per_processor"]
    )
    limit = MAX_BACKWARD_TRAFFIC if work.is_backward else MAX_TRAFFIC

    moved, workspace = _activation_bytes(work, measured), _moved(measured, ["workspace"])
    parked = sum(
        launch["buffers"]["workspace"]["writes"]["bytes"]
        for launch in launches
        if "workspace" in launch["buffers"]
    )
    # The backward limit allows for partial gradients. Nor may a full-size tensor hide there.
    if work.is_backward or parked >= min(sizes):
        moved += workspace
    return Counts(
        name=work.name,
        target=target,
        strategy=measured.strategy,
        kernels=len(launches),
        blocks=sum(math.prod(launch["grid"]) for launch in launches),
        executed_blocks=sum(
            launch["sampled_blocks"] or math.prod(launch["grid"]) for launch in launches
        ),
        traffic=moved / sum(sizes),
        traffic_limit=limit if work.slab_bytes <= on_chip else None,
        workspace=workspace / sum(sizes),
        wide=_wide_share(work, measured),
        sectors=_sector_share(work, measured),
        spilled_bytes=measured.spilled_bytes,
        private_bytes=sum(launch["private_bytes"] for launch in launches),
        float_atomics=sum(launch["float_atomics"] for launch in launches),
        processors=_processor_share(work, measured),
        is_large=max(sizes) >= LARGE_TENSOR_BYTES,
        instructions=sum(launch["instructions"] for launch in launches)
        / sum(value.type.bytes for value in [*work.arguments, *work.results]),
    )
