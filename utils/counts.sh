#!/usr/bin/env bash
# Prints the counts of benchmarks/workloads.csv. See docs/counts.md.

PYTHONPATH=$(dirname "$0")/../python exec python3 -m normc.counts "$@"
