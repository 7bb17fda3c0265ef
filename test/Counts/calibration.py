# REQUIRES: ptx-driver
# RUN: %python %s %examples %t
"""The simulator's estimate of instructions stays near the number that the PTX executes."""

import json
import os
import subprocess
import sys
from pathlib import Path

MAX_ERROR = 0.2
INPUTS = {
    "unet_groupnorm": "2x64x64x320",
    "gpt2_layernorm": "256x768",
    "llama_add_rmsnorm": "64x4096",
    "image_normalize": "1x1080x1920x3",
    "rmsnorm_backward": "300x4096",
}

examples, folder = map(Path, sys.argv[1:])
folder.mkdir(exist_ok=True)
for name, shape in INPUTS.items():
    estimates, counts = folder / f"{name}.json", folder / f"{name}.jsonl"
    counts.unlink(missing_ok=True)
    command = ["norm-run", examples / f"{name}.mlir", "--target=sm_90", f"--input={shape}"]
    subprocess.run([*command, "--sample=32", f"--stats-json={estimates}"], check=True)
    environment = os.environ | {"PTX_DRIVER_STATS": str(counts)}
    subprocess.run([*command, "--device=cuda"], env=environment, check=True)

    estimate = sum(each["instructions"] for each in json.loads(estimates.read_text())["launches"])
    count = sum(json.loads(line)["thread_instructions"] for line in counts.read_text().splitlines())
    print(f"{name}: {estimate / count:.2f} of the PTX count")
    assert abs(estimate / count - 1) <= MAX_ERROR
