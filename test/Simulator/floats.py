# RUN: env PYTHONPATH=%S/Inputs %python -B %s
"""Conversions and math intrinsics, against NumPy."""

import numpy as np
from launcher import apply

np.seterr(all="ignore")
RANDOM = np.random.default_rng(0)
PATTERNS = np.arange(1 << 16, dtype=np.uint16)
F32 = ("float", np.float32)
TINY = 2.0**-140


def assert_same(got, expected):
    """Equal, in the sign of a zero too. All NaNs are alike."""
    np.testing.assert_array_equal(got, expected)
    numbers = ~np.isnan(expected)
    assert (np.signbit(got) == np.signbit(expected))[numbers].all()


def decode(kind, bits):
    if kind == "half":
        return bits.view(np.float16).astype(np.float64)
    return (bits.astype(np.uint32) << 16).view(np.float32).astype(np.float64)


def test_widening():
    for kind in ["half", "bfloat"]:
        body = f"%r = fpext <8 x {kind}> %a to <8 x float>"
        operand = (f"<8 x {kind}>", PATTERNS.reshape(-1, 8))
        got = apply("sm_90", body, [operand], ("<8 x float>", "8f4"))
        assert_same(got.ravel(), decode(kind, PATTERNS))


def test_rounding():
    """Every value, every tie, and the numbers either side of each tie."""
    for kind, infinity in [("half", 0x7C00), ("bfloat", 0x7F80)]:
        bits = PATTERNS[:infinity]
        values = decode(kind, bits)
        steps = np.diff(values)
        for wide, dtype in [F32, ("double", np.float64)]:
            ties = (values + np.append(steps, steps[-1]) / 2).astype(dtype)
            cases = [
                (values, bits),
                (ties, bits + bits % 2),
                (np.nextafter(ties, dtype(0)), bits),
                (np.nextafter(ties, dtype(np.inf)), bits + 1),
                (np.resize([np.finfo(dtype).max, np.inf], 64), np.full(64, infinity)),
            ]
            inputs, nearest = map(np.concatenate, zip(*cases, strict=True))
            expected = decode(kind, nearest.astype(np.uint16))
            nans = np.full(64, np.nan)
            operand = (wide, np.concatenate([inputs, -inputs, nans]).astype(dtype))
            body = f"%r = fptrunc {wide} %a to {kind}"
            got = apply("gfx942", body, [operand], (kind, np.uint16))
            assert_same(decode(kind, got), np.concatenate([expected, -expected, nans]))


def test_half_arithmetic():
    a = PATTERNS.view(np.float16)
    b = RANDOM.permutation(a)
    quads = RANDOM.normal(size=(64, 4)).astype(np.float16)
    is_subnormal = (a != 0) & (np.abs(a) < 2.0**-14)
    for body, expected in [
        ("%r = fadd half %a, %b", a + b),
        ("%r = fdiv fast half %a, %b", a / b),
        ("%r = call half @llvm.sqrt.f16(half %a)", np.sqrt(a)),
        (
            "%less = fcmp olt half %a, %b\n%r = select i1 %less, half %a, half 2.5",
            np.where(a < b, a, 2.5),
        ),
        (
            """%is = call i1 @llvm.is.fpclass.f16(half %a, i32 u0x90)
               %r = uitofp i1 %is to half""",
            is_subnormal.astype(np.float16),
        ),
    ]:
        got = apply("gfx1100", body, [("half", a), ("half", b)], ("half", "f2"))
        assert_same(got, expected)
    body = "%r = call half @llvm.vector.reduce.fadd.v4f16(half 0.0, <4 x half> %a)"
    got = apply("sm_90", body, [("<4 x half>", quads)], ("half", "f2"))
    assert_same(got, quads[:, 0] + quads[:, 1] + quads[:, 2] + quads[:, 3])


def flush(x):
    return np.where(np.abs(x) < 2.0**-126, x * 0, x)


def check_call(chip, name, operands, expected, ulps):
    arguments = ", ".join(f"float %{x}" for x in "abc"[: len(operands)])
    typed = [("float", np.float32(operand)) for operand in operands]
    body = f"%r = call float @llvm.{name}({arguments})"
    got = apply(chip, body, typed, F32, block=len(operands[0]))
    np.testing.assert_allclose(got, np.float32(expected), ulps * 2.0**-23, err_msg=name)


def test_approximations():
    x = np.array([0, -0.0, TINY, -TINY, 0.3, 1, 77, -2, -140, 2.0**127, np.inf, np.nan])
    x = np.float64(np.float32(x))
    for function, exact, flushing, amd in [
        (lambda x: 1 / np.sqrt(x), "rsqrt.approx.f", "rsqrt.approx.ftz.f", "rsq"),
        (np.reciprocal, "rcp.rn.f", "rcp.approx.ftz.f", "rcp"),
        (np.sqrt, "sqrt.approx.f", "sqrt.approx.ftz.f", "sqrt"),
        (np.exp2, "ex2.approx.f32", "ex2.approx.ftz.f32", "exp2"),
        (np.log2, "lg2.approx.f", "lg2.approx.ftz.f", "log"),
    ]:
        flushed = flush(function(flush(x)))
        check_call("sm_90", f"nvvm.{exact}", [x], function(x), 1)
        check_call("sm_90", f"nvvm.{flushing}", [x], flushed, 1)
        check_call("gfx942", f"amdgcn.{amd}.f32", [x], flushed, 1)

    operands = [[1, TINY, 2.0**127, np.inf], [3, 2, 2.0**127, 2.0**127]]
    for name, expected in [
        ("div.approx.f", [1 / 3, TINY / 2, 0, np.nan]),
        ("div.approx.ftz.f", [1 / 3, 0, 0, np.nan]),
        ("div.full", [1 / 3, TINY / 2, 1, np.inf]),
    ]:
        check_call("sm_90", f"nvvm.{name}", operands, expected, 0)


def test_three_operands():
    triples = RANDOM.normal(size=(3, 32)).astype(np.float32)
    check_call("gfx942", "amdgcn.fmed3.f32", triples, np.median(triples, axis=0), 0)
    with_nan = [[np.nan, 1, 1], [1, np.nan, 2], [2, 2, np.nan]]
    check_call("gfx942", "amdgcn.fmed3.f32", with_nan, [1, 1, 1], 0)
    # The product's low bits survive only if it is not rounded.
    operands = [[1 + 2.0**-20], [1 - 2.0**-20], [-1]]
    for name in ["fma.f32", "fmuladd.f32", "nvvm.fma.rn.f"]:
        check_call("sm_90", name, operands, [-(2.0**-40)], 0)


def test_vector_intrinsics():
    x = np.float32(RANDOM.integers(-600, 600, size=(64, 4)) / 2)
    x[0, 0] = np.nan
    vector = ("<4 x float>", "4f4")
    for body, result, expected in [
        ("<4 x float> @llvm.sqrt.v4f32(<4 x float> %a)", vector, np.sqrt(x)),
        ("<4 x float> @llvm.roundeven.v4f32(<4 x float> %a)", vector, np.rint(x)),
        (
            "<4 x float> @llvm.maxnum.v4f32(<4 x float> %a, <4 x float> splat (float 1.0))",
            vector,
            np.fmax(x, 1),
        ),
        (
            "<4 x i8> @llvm.fptoui.sat.v4i8.v4f32(<4 x float> %a)",
            ("<4 x i8>", "4u1"),
            np.trunc(np.clip(np.nan_to_num(x), 0, 255)),
        ),
        (
            "float @llvm.vector.reduce.fadd.v4f32(float 1.0, <4 x float> %a)",
            F32,
            1 + x.sum(axis=1),
        ),
        ("float @llvm.vector.reduce.fmaximum.v4f32(<4 x float> %a)", F32, x.max(axis=1)),
    ]:
        got = apply("gfx942", f"%r = call {body}", [("<4 x float>", x)], result)
        np.testing.assert_array_equal(got, expected, err_msg=body)


def test_packing():
    selectors = np.uint32([0x3210, 0x7654, 0x0527, 0x8F4B])
    body = "%r = call i32 @llvm.nvvm.prmt(i32 u0x83020110, i32 u0x77F65544, i32 %a)"
    got = apply("sm_90", body, [("i32", selectors)], ("i32", np.uint32), block=4)
    assert list(got) == [0x83020110, 0x77F65544, 0x10550277, 0x000044FF]
    # These are what LLVM's constant folder gives.
    selectors = np.uint32([0x03020100, 0x00050207, 0x0D0C0908])
    body = "%r = call i32 @llvm.amdgcn.perm(i32 u0x77F65544, i32 u0x83020110, i32 %a)"
    got = apply("gfx942", body, [("i32", selectors)], ("i32", np.uint32), block=3)
    assert list(got) == [0x83020110, 0x10550277, 0xFF00FF00]
    body = "%r = call <2 x half> @llvm.nvvm.ff2f16x2.rn(float %a, float 2.0)"
    got = apply("sm_90", body, [("float", np.float32([1]))], ("<2 x half>", "2f2"), 1)
    assert got.tolist() == [[2, 1]]


for name, test in list(globals().items()):
    if name.startswith("test_"):
        test()
