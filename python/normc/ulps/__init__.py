"""Measures the error of the math in compiled kernels."""
