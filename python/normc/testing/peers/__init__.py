"""Compares kernels with libraries that others wrote. utils/peer-check.sh installs those."""
