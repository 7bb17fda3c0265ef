"""Each strategy forced on each kind of op that it suits, whatever the selector would choose."""

from ..case import Case, case
from ..fills import Normal, Spiked
from .fusion import add_norm
from .single_ops import groupnorm, normalize, rmsnorm_backward, row_norm

# In f32, E[x^2] - mean^2 of this is off by more than the variance itself.
FAR_FROM_ZERO = Normal(8000, 1)

ACROSS_BLOCKS = ["staged", "cluster", "grid", "split"]
ALONG_ROWS = ["thread", "subwarp", "warp", "block", *ACROSS_BLOCKS, "general"]
ALONG_COLUMNS = ["column", *ACROSS_BLOCKS, "general"]

SUITED: list[tuple[Case, list[str]]] = [
    (case(row_norm, "layernorm", "?7x1000xf16"), ALONG_ROWS),
    (case(row_norm, "layernorm", "5x515xf32", fill=FAR_FROM_ZERO), ALONG_ROWS),
    (case(add_norm, "rmsnorm", "?5x2048xbf16"), ALONG_ROWS),
    (case(groupnorm, "2x12x8x10xf16", 4, 1, silu=True), ALONG_ROWS),
    (case(rmsnorm_backward, "?45x512xbf16"), ["warp", "block", "general"]),
    (case(row_norm, "layernorm", "?2x300x40xf32", [1], fill=FAR_FROM_ZERO), ALONG_COLUMNS),
    (case(row_norm, "rmsnorm", "515x37xbf16", [0]), ALONG_COLUMNS),
    (case(groupnorm, "?2x9x9x80xf32", 8, 3, fill=FAR_FROM_ZERO), ALONG_COLUMNS),
    # More rows than there are processors, and fewer elements than there are threads.
    (case(row_norm, "layernorm", "?333x520xf16"), ACROSS_BLOCKS),
    (case(row_norm, "layernorm", "?3x70xf32"), ALONG_ROWS),
    (case(row_norm, "layernorm", "?3x?900xf32"), ["thread", "subwarp", "cluster", "grid"]),
    (case(row_norm, "rmsnorm", "3x20001xbf16", fill=Spiked(200)), ALONG_ROWS),
    (case(normalize, "?2x9x16x3xui8", "1x1x1x3", result="f32"), ["elementwise", "general"]),
]

CASES = [suited.forcing(strategy) for suited, strategies in SUITED for strategy in strategies]
