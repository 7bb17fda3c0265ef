#!/usr/bin/env bash
# Compares the kernels, on the simulator, with PyTorch, oneDNN and LiteRT. Build
# first. The first run installs the three, and needs micromamba and the network.
# Usage: utils/peer-check.sh [pytorch] [onednn] [litert] [--target=CHIPS] [--filter=TEXT]

source "$(dirname "$0")/common.sh"

# conda-forge has a PyTorch without CUDA, and a oneDNN without SYCL.
from_conda=(python=3.12 numpy=2.5.4 pytorch-cpu=2.13.0 onednn=3.13.4 nomkl pip)
from_pip=(ai-edge-litert==2.4.1)

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/normc/peers
versions="${from_conda[*]} ${from_pip[*]}"

if [[ $(cat "$prefix/versions" 2>/dev/null) != "$versions" ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "error: installing the peers needs micromamba on PATH" >&2
    exit 1
  fi
  echo "Installing $versions into $prefix"
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "${from_conda[@]}"
  "$prefix/bin/pip" install --quiet --root-user-action=ignore "${from_pip[@]}"
  echo "$versions" >"$prefix/versions"
fi

# The cases already run in parallel.
OMP_NUM_THREADS=1 PYTHONPATH=python "$prefix/bin/python" -m normc.testing.peers "$@"
