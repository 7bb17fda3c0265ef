"""The exported C makes the launches that the runtime makes, and gets the same bits."""

# REQUIRES: ptx-driver
# RUN: rm -rf %t && mkdir %t && cd %t
# RUN: sh -c '%host_cc -shared -fPIC %S/Inputs/Spy.c -o spy.so \
# RUN:   -Wl,--no-as-needed $LD_LIBRARY_PATH/libcuda.so.1'
# RUN: env NORMC_CUDA_LIBRARY=%t/spy.so PTX_DRIVER_STATS=%t/log PTX_DRIVER_SMS=16 %python %s

import json
import subprocess
from pathlib import Path

import numpy as np
from exported import FUNCTIONS, Cuda, Export, rms_norm, tensor

Log = list[dict[str, object]]

cuda = Cuda()
random = np.random.default_rng(0)


def take_log() -> Log:
    path = Path("log")
    lines = path.read_text().splitlines() if path.exists() else []
    path.unlink(missing_ok=True)
    return [json.loads(line) for line in lines]


def build(name: str, function: str, *flags: str) -> Export:
    flags = ("--target=sm_90", f"--function={function}", *flags)
    subprocess.run(["norm-compile", FUNCTIONS, *flags, "-o", f"{name}.normc"], check=True)
    return Export(name, FUNCTIONS, *flags).load()


def compare(
    export: Export, function: str, shape: tuple[int, int], gap: int = 0, shift: int = 0
) -> Log:
    """Rows are `gap` elements apart, and the C's addresses `shift` elements past alignment."""
    inputs = [random.standard_normal(shape, np.float32) for _ in range(1 + (function == "rows"))]
    command = ["norm-run", f"{export.name}.normc", "--device=cuda", "--output=y.npy"]
    for number, array in enumerate(inputs):
        np.save(f"{number}.npy", array)
        command.append(f"--input={number}.npy")
    strides = [shape[1] + gap, 1]
    for name in ["argument0", "result0"] if gap or shift else []:
        command += [f"--strides={name}={strides[0]}x1", f"--offset={name}={shift}"]
    subprocess.run(command, check=True)
    expected_log = take_log()

    padded = np.pad(np.pad(inputs[0], [(0, 0), (0, gap)]).ravel(), (shift, 0))
    tensors = [tensor(cuda.upload(padded) + 4 * shift, shape, strides)]
    tensors += [tensor(cuda.upload(array), shape) for array in inputs[1:]]
    result = cuda.upload(np.full_like(padded, 7))
    size = export.workspace_size(function, *tensors)
    tensors.append(tensor(result + 4 * shift, shape, strides))
    export.launch(function, *tensors, workspace=cuda.allocate(size), size=size)

    log = take_log()
    assert log == expected_log, (shape, log, expected_log)
    y = cuda.download(result, padded.size, np.float32)[shift:].reshape(shape[0], strides[0])
    np.testing.assert_array_equal(y[:, : shape[1]], np.load("y.npy"))
    np.testing.assert_array_equal(y[:, shape[1] :], 7)
    np.testing.assert_allclose(y[:, : shape[1]], rms_norm(sum(inputs)), rtol=1e-5)
    return log


def kernels(log: Log) -> tuple[object, ...]:
    return tuple(record["kernel"] for record in log if "kernel" in record)


rows = build("rows", "rows")
shapes = [(300, 4), (9, 24), (5, 257), (40, 512), (3, 2048), (2, 8192), (1, 40000), (2, 30001)]
chosen = {kernels(compare(rows, "rows", shape)) for shape in shapes}
assert len(chosen) >= 4, chosen

aligned = compare(rows, "rows", (3, 2048), gap=4)
assert kernels(compare(rows, "rows", (3, 2048), gap=3)) != kernels(aligned)
assert kernels(compare(rows, "rows", (3, 2048), gap=4, shift=1)) != kernels(aligned)
assert compare(rows, "rows", (0, 64)) == []

log = compare(build("cluster", "long", "--strategy=cluster"), "long", (2, 32768))
assert {"attribute": 4} in log, log

log = compare(build("grid", "long", "--strategy=grid"), "long", (1, 32768))
assert {"cooperative": 1} in log, log

log = compare(build("staged", "long", "--strategy=staged"), "long", (2, 32768))
assert log[0]["shared_bytes"] > 48 * 1024, log

log = compare(build("early", "long", "--strategy=split", "--dependent-launch"), "long", (2, 32768))
assert {"attribute": 6} in log and len(kernels(log)) == 2, log
