# REQUIRES: ptx-driver
# RUN: %python %s %examples %t
"""The simulator counts accesses in the IR. The PTX must move no more bytes, and none narrower."""

import json
import os
import subprocess
import sys
from pathlib import Path

from normc.testing.traffic import Statistics

# The grid barrier's word is in no buffer, and each block polls it a few times.
BARRIER_BYTES = 64

INPUTS = {
    "unet_groupnorm": "2x64x64x320",
    "gpt2_layernorm": "256x768",
    "llama_add_rmsnorm": "64x4096",
    "image_normalize": "1x1080x1920x3",
    "rmsnorm_backward": "300x4096",
}

examples, folder = map(Path, sys.argv[1:])
folder.mkdir(exist_ok=True)
ir_file, ptx_file = folder / "ir.json", folder / "ptx.jsonl"

for name, shape in INPUTS.items():
    command = ["norm-run", examples / f"{name}.mlir", "--target=sm_90", f"--input={shape}"]
    subprocess.run([*command, "--device=sim", f"--stats-json={ir_file}"], check=True)
    ptx_file.unlink(missing_ok=True)
    environment = {**os.environ, "PTX_DRIVER_STATS": str(ptx_file)}
    subprocess.run([*command, "--device=cuda"], env=environment, check=True)

    ptx_launches = map(json.loads, ptx_file.read_text().splitlines())
    for ir, ptx in zip(Statistics(ir_file).launches, ptx_launches, strict=True):
        traffic = [way for buffer in ir["buffers"].values() for way in buffer.values()]
        moved = sum(way["bytes"] for way in traffic)
        if ir["cooperative"]:
            moved += BARRIER_BYTES * ir["grid"][0]
        wide = sum(way["bytes_by_width"].get("16", 0) for way in traffic)
        assert ptx["global_bytes_read"] + ptx["global_bytes_written"] <= moved, (ir, ptx)
        # The interpreter prints four places.
        assert ptx["share_16_byte"] >= round(wide / moved, 4), (ir, ptx)
        assert ptx["float_atomics"] == 0, ptx
