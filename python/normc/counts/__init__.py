"""Counts what the kernels of real workloads execute, and holds them to limits."""
