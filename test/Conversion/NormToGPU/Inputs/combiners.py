"""Runs every kind of reduction under each strategy, against NumPy and the reference lowering.

The arguments are the device, the chip, the float type, and which of every few cases to run.
"""

import sys

import numpy as np
from generics import CLUSTER, pick, run

FLOAT = sys.argv[3]
DTYPE = {"f32": np.float32, "f64": np.float64}[FLOAT]
# Far below what any step in f32 would leave of an f64.
TOLERANCE = {"f32": 1e-5, "f64": 1e-13}[FLOAT]
random = np.random.default_rng(0)


def make_rows(count, length):
    """Rows full of ties. The first few hold what a maximum or an exponential can get wrong."""
    rows = random.integers(-40, 40, (count, length)).astype(DTYPE) / 4
    some = random.random((count, length)) < max(0.02, 2 / max(length, 1))
    special = [
        lambda row, _: np.full_like(row, -np.inf),
        lambda row, picked: np.where(picked, row, -np.inf),
        lambda row, picked: np.where(picked, np.nan, np.where(row > 9, np.inf, row)),
        lambda row, picked: np.where(picked, np.inf, row),
        lambda row, _: np.linspace(-5000, -4700, length),
        lambda row, picked: np.where(picked, 0.0, -0.0),
    ]
    for number, make in enumerate(special[: count - 1]):
        rows[number] = make(rows[number], some[number])
    return rows


def check(how, dims, shape, over, dynamic="", is_closed=True):
    sizes = dict(zip(dims, shape, strict=True))
    kept = "".join(dim for dim in dims if dim not in over)
    count, length = (int(np.prod([sizes[dim] for dim in part])) for part in (kept, over))

    def lay_out(rows):
        ordered = rows.reshape([sizes[dim] for dim in kept + over])
        return np.ascontiguousarray(np.einsum(f"{kept}{over}->{dims}", ordered))

    x = make_rows(count, length)
    z = random.normal(100, 1, x.shape).astype(DTYPE)
    q = random.integers(-(2**31), 2**31, x.shape, np.int32)
    listed = ", ".join(over)
    body = f"""
      %largest, %total = norm.reduce exp_sum %x over [{listed}] : {FLOAT}
      %best, %position = norm.reduce argmax %x over [{listed}] : {FLOAT}
      %mean, %variance = norm.reduce moments %z over [{listed}] : {FLOAT}
      %average = norm.reduce mean %z over [{listed}] : {FLOAT}
      %peak = norm.reduce max %x over [{listed}] : {FLOAT}
      %wrapped = norm.reduce sum %q over [{listed}] : i32"""
    with np.errstate(all="ignore"):
        wide = x.astype(np.float64)
        peak = wide.max(1, initial=-np.inf)
        total = np.where(wide == -np.inf, 0, np.exp(wide - peak[:, None])).sum(1)
        largest = np.where(np.isnan(total), np.nan, peak)
        shifted = lay_out(x - largest[:, None].astype(DTYPE))
    position = x.argmax(1) if length else np.zeros(count)
    exact = {"largest": largest, "best": peak, "peak": peak, "position": position}
    exact["wrapped"] = q.sum(1, np.int32)
    close = {"total": total}
    if length:
        mean = z.mean(1, np.float64)
        close |= {"mean": mean, "average": mean, "variance": z.var(1, np.float64)}

    integers = {"position": "i64", "wrapped": "i32"}
    outputs = {name: (kept, integers.get(name, FLOAT)) for name in exact | close}
    inputs = {name: (dims, lay_out(rows)) for name, rows in {"x": x, "z": z, "q": q}.items()}
    if is_closed:
        body += f"\n%shifted = arith.subf %x, %largest : {FLOAT}"
        outputs["shifted"] = (dims, FLOAT)
        exact["shifted"] = shifted.ravel()
    got, _ = run(how, dims, inputs, outputs, body, dynamic)
    for name, wanted in exact.items():
        np.testing.assert_array_equal(got[name].ravel(), wanted, name)
    for name, wanted in close.items():
        np.testing.assert_allclose(got[name].ravel(), wanted, TOLERANCE, err_msg=name)


PEELED = "threads = 16, vector = 2, peel = true"
CASES = [
    ("thread", "mn", (70, 4), "n"),
    ("subwarp", "mn", (9, 24), "n", "m"),
    ("warp", "mn", (7, 203), "n"),
    ("block", "mn", (7, 1000), "n", "n"),
    ("staged", "mn", (7, 1027), "n"),
    (CLUSTER, "mn", (7, 1200), "n"),
    ("grid", "mn", (7, 900), "n"),
    ("split", "mn", (7, 1501), "n", "mn"),
    ("column", "nm", (45, 24), "n"),
    ("packed", "mn", (40, 6), "n"),
    ("general", "mn", (7, 77), "n", "mn"),
    # Positions count through dims in an order that is not that of memory.
    ("", "mab", (7, 5, 6), "ba"),
    ("[m]<tile = 1>, [a]<split = 3, threads = 8>, [b]<threads = 8>", "mab", (7, 37, 6), "ba", "a"),
    # Vectors of states, folded through workgroup memory and then over a grid.
    ("[s]<grid = 3, threads = 16>, [g, c]<threads = 12, vector = 2>", "sgc", (70, 8, 3), "sc"),
    # Odd columns, whose rows are dealt to the blocks in turn.
    (f"[n]<split = 4, threads = 4>, [m]<tile = 32, {PEELED}>", "nm", (45, 71), "n", "", False),
    (f"[a]<split = 6, threads = 4>, [m]<{PEELED}>", "am", (31, 43), "a", "am", False),
    ("[m]<tile = 1>, [n]<split = 2, threads = 64>", "mn", (3, 0), "n", "n"),
]

for case in pick(CASES):
    check(*case)
