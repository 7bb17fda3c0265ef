"""Judges the simulator's counts: what tells a tuned kernel from one that is merely right."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from .tensor_types import TensorType

MIN_WIDE_SHARE = 0.9
VECTOR_BYTES = 16


@dataclass(frozen=True)
class Budget:
    """Limits on one run. Its widest tensors must also move in 16-byte accesses."""

    kernels: int
    passes: int = 1  # How many times a full-size argument may be read.
    min_blocks: int = 1  # In each kernel that touches a full-size tensor.
    unread: tuple[str, ...] = ()  # Arguments that no kernel may load from.


class Statistics:
    """What `norm-run --stats-json` wrote."""

    def __init__(self, path: Path) -> None:
        self.launches = json.loads(path.read_text())["launches"]

    def moved(self, buffer: str, direction: str, width: int | None = None) -> int:
        """Bytes of `buffer` in all launches' `reads` or `writes`, of one access width or all."""
        entries = [
            launch["buffers"][buffer][direction]
            for launch in self.launches
            if buffer in launch["buffers"]
        ]
        if width is None:
            return sum(entry["bytes"] for entry in entries)
        return sum(entry["bytes_by_width"].get(str(width), 0) for entry in entries)

    def could_be(self, strategy: str) -> bool:
        """False if `strategy` would show in a launch and does not, as when a fallback ran."""
        least = {
            "cluster": ("cluster_size", 2),
            "grid": ("cooperative", 1),
            "staged": ("workgroup_bytes", 1),
        }
        if strategy not in least:
            return True
        key, value = least[strategy]
        return any(launch[key] >= value for launch in self.launches)

    def faults(self, buffers: Mapping[str, TensorType], budget: Budget | None) -> Iterator[str]:
        """`buffers` gives the type of each `argumentN` and `resultN`."""
        for launch in self.launches:
            # A grid barrier counts its arrivals. Any other atomic could change the bits.
            if launch["float_atomics"] or (launch["atomics"] and not launch["cooperative"]):
                yield f"{launch['kernel']} ran {launch['atomics']} atomics"
        for buffer in buffers:
            if buffer.startswith("argument") and self.moved(buffer, "writes"):
                yield f"{buffer} was written to"
        if not budget:
            return
        if len(self.launches) > budget.kernels:
            yield f"expected at most {budget.kernels} kernels, but {len(self.launches)} ran"
        for buffer in budget.unread:
            if moved := self.moved(buffer, "reads"):
                yield f"expected {buffer} to stay unread, but {moved} bytes were read"
        for buffer, type in buffers.items():
            if type.elements == max(other.elements for other in buffers.values()):
                yield from self._pass_faults(buffer, type.bytes, budget)
            if type.bytes == max(other.bytes for other in buffers.values()):
                moved, wide = self._total(buffer), self._total(buffer, VECTOR_BYTES)
                if wide < MIN_WIDE_SHARE * moved:
                    yield f"only {wide} of {moved} bytes of {buffer} moved in 16-byte accesses"

    def _total(self, buffer: str, width: int | None = None) -> int:
        return self.moved(buffer, "reads", width) + self.moved(buffer, "writes", width)

    def _pass_faults(self, buffer: str, size: int, budget: Budget) -> Iterator[str]:
        moved = self._total(buffer)
        passes = budget.passes if buffer.startswith("argument") else 1
        # A ragged end may read some elements of its last vector again.
        slack = VECTOR_BYTES if buffer.startswith("argument") else 0
        if not size <= moved <= passes * size + slack:
            yield f"expected {size} to {passes * size} bytes of {buffer} to move, but {moved} did"
        for launch in self.launches:
            blocks = math.prod(launch["grid"])
            if buffer in launch["buffers"] and blocks < budget.min_blocks:
                yield f"expected {budget.min_blocks} blocks, but {launch['kernel']} has {blocks}"
