#!/usr/bin/env bash
# Writes test/Integration/Frontends/Inputs again: the linalg that torch-mlir, JAX
# and TOSA make of the models in utils/frontends. The first run installs the front
# ends, and needs micromamba and the network.

source "$(dirname "$0")/common.sh"

install_environment frontends "python=3.12 numpy=2.5.4 pytorch-cpu=2.13.0 nomkl" \
  "torch-mlir==20261001 jax==0.10.2 flax==0.12.8 iree-base-compiler==3.14.0"
install_packages mlir-22-tools
"$environment/bin/python" -B -W ignore utils/frontends test/Integration/Frontends/Inputs
