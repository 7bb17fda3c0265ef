#!/usr/bin/env bash
# Compares the kernels, on the simulator, with PyTorch, oneDNN and LiteRT. Build
# first. The first run installs the three, and needs micromamba and the network.
# Usage: utils/peer-check.sh [pytorch] [onednn] [litert] [--target=CHIPS] [--filter=TEXT]

source "$(dirname "$0")/common.sh"

# conda-forge has a PyTorch without CUDA, and a oneDNN without SYCL.
install_environment peers "python=3.12 numpy=2.5.4 pytorch-cpu=2.13.0 onednn=3.13.4 nomkl" \
  "ai-edge-litert==2.4.1"

# The cases already run in parallel.
OMP_NUM_THREADS=1 PYTHONPATH=python "$environment/bin/python" -m normc.testing.peers "$@"
