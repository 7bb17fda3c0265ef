"""The suites of cases, by name."""

from . import (
    alignment,
    examples,
    fusion,
    joins,
    large,
    neighbours,
    numerics,
    options,
    shapes,
    strategies,
    tuning,
    views,
)

SUITES = {
    "examples": examples.CASES,
    "numerics": numerics.CASES,
    "shapes": shapes.CASES,
    "options": options.CASES,
    "fusion": fusion.CASES,
    "neighbours": neighbours.CASES,
    "joins": joins.CASES,
    "strategies": strategies.CASES,
    "alignment": alignment.CASES,
    "views": views.CASES,
    "tuning": tuning.CASES,
    "large": large.CASES,
}
