#!/usr/bin/env bash
# The builds that are too slow for CI. Names pick among them:
#   utils/release-check.sh [sanitizers] [gpu-pack] [peers] [separate]

source "$(dirname "$0")/common.sh"

# All tests, under AddressSanitizer and UndefinedBehaviorSanitizer.
sanitizers() {
  install_packages libclang-rt-22-dev
  # The `function` check reads a tag in front of each callee, which faults on
  # the simulator's JIT-compiled code.
  local flags=(-fsanitize=address,undefined -fno-sanitize=function
    -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only)
  configure build-sanitizers -DCMAKE_CXX_FLAGS="${flags[*]}"
  # LLVM's allocators poison memory in inline code, which the uninstrumented
  # libraries then use without unpoisoning. A report aborts, since exit status 1
  # would pass a test that expects an error. Some tests ask for too much memory.
  ASAN_OPTIONS=allow_user_poisoning=0:abort_on_error=1:allocator_may_return_null=1 \
    UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1 \
    run_tests build-sanitizers
}

# Packing enforces the size limit. The unpacked tools then run the examples.
gpu_pack() {
  install_packages python3-numpy
  utils/gpu-pack.sh
  rm -rf build/normc-gpu-pack
  tar -C build -xf build/normc-gpu-pack.tar.xz
  PYTHON=/usr/bin/python3 build/normc-gpu-pack/run.sh examples --device=sim --target=sm_90,gfx942
}

# Agreement with libraries that others wrote.
peers() {
  configure build
  cmake --build build --target norm-run
  PATH=$PWD/build/bin:$PATH utils/peer-check.sh
}

# A unity build hides missing includes.
separate() {
  configure build-separate -DCMAKE_UNITY_BUILD=OFF -DCMAKE_CXX_FLAGS_RELEASE="-O0 -DNDEBUG"
  cmake --build build-separate
}

checks=("$@")
((${#checks[@]})) || checks=(gpu-pack peers separate sanitizers)
for check in "${checks[@]}"; do
  case $check in
  sanitizers) sanitizers ;;
  gpu-pack) gpu_pack ;;
  peers) peers ;;
  separate) separate ;;
  *) echo "usage: $0 [sanitizers] [gpu-pack] [peers] [separate]" >&2 && exit 1 ;;
  esac
done
