"""Each tuning switch, on the kinds of kernel that it changes."""

from ..case import Case, case
from ..fills import Spiked
from .fusion import add_norm
from .single_ops import groupnorm, normalize, rmsnorm_backward, row_norm

SPIKED = Spiked(200)

ROWS = case(add_norm, "rmsnorm", "?9x2048xbf16")
ODD_ROWS = case(row_norm, "layernorm", "?9x?1001xf16")
LONG_ROWS = case(row_norm, "layernorm", "2x20000xf16", fill=SPIKED)
GROUPS = case(groupnorm, "?2x24x24x80xf16", 8, 3, silu=True)
GRADIENT = case(rmsnorm_backward, "?45x512xbf16")
IMAGE = case(normalize, "?2x16x32x3xui8", "1x1x1x3", result="f16")

STAGED = LONG_ROWS.forcing("staged")
SPLIT = LONG_ROWS.forcing("split")
SHARED = [LONG_ROWS.forcing("cluster"), LONG_ROWS.forcing("grid")]

SWITCHES: dict[str, list[Case]] = {
    "--cache-hints": [ROWS, ODD_ROWS, GROUPS, IMAGE, STAGED, SPLIT],
    "--dependent-launch": [ROWS, GRADIENT, STAGED, SPLIT, *SHARED],
    "--async-copies=false": [STAGED, GROUPS.forcing("staged")],
    "--query-device=false": [GROUPS, case(row_norm, "rmsnorm", "1x300000xbf16", fill=SPIKED)],
    "--max-variants=1": [ODD_ROWS, GROUPS],
    "--max-variants=2": [ODD_ROWS],
    "--batch-invariant": [ROWS, ODD_ROWS, LONG_ROWS, GROUPS, GRADIENT],
}

CASES = [each.tuned(switch) for switch, cases in SWITCHES.items() for each in cases]
CASES.append(SPLIT.tuned("--cache-hints", "--dependent-launch", "--batch-invariant"))
