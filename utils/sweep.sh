#!/usr/bin/env bash
# Compiles rows of every length and count. See docs/counts.md.

PYTHONPATH=$(dirname "$0")/../python exec python3 -m normc.sweep "$@"
