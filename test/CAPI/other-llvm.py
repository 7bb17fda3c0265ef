"""The library works beside a host's LLVM, and neither sees the other's options."""

# REQUIRES: llvm-15
# A sanitizer's runtime cannot be loaded this late.
# UNSUPPORTED: sanitizers
# RUN: norm-compile %examples/llama_rmsnorm.mlir --target=gfx942 -o %t.hsaco
# DEFINE: %{host} = %python %s %norm_lib_dir/libnormc.so %examples/llama_rmsnorm.mlir %t.hsaco
# RUN: %{host} libLLVM-15.so.1
# RUN: %{host} %llvm_dir/lib/libLLVM.so
# RUN: env LD_PRELOAD=libLLVM-15.so.1 norm-capi-test threads sim sm_90 gfx942 | FileCheck %s
# CHECK: 8 threads are correct

import ctypes
import sys
from ctypes import byref, c_char_p, c_size_t, c_void_p
from pathlib import Path


def call(function, *arguments):
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def emit_with_host(llvm):
    """x86 assembly for a function, from the host's LLVM."""
    text, triple = b"define i32 @f(i32 %x) { ret i32 %x }", b"x86_64-linux-gnu"
    module, target, output, message = c_void_p(), c_void_p(), c_void_p(), c_char_p()
    source = call(llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy, text, c_size_t(len(text)), b"")
    context = call(llvm.LLVMContextCreate)
    assert not llvm.LLVMParseIRInContext(context, source, byref(module), byref(message))
    assert not llvm.LLVMGetTargetFromTriple(triple, byref(target), byref(message))
    machine = call(llvm.LLVMCreateTargetMachine, target, triple, b"", b"", 0, 0, 0)
    emit = llvm.LLVMTargetMachineEmitToMemoryBuffer
    assert not emit(machine, module, 0, byref(message), byref(output))
    start, size = call(llvm.LLVMGetBufferStart, output), llvm.LLVMGetBufferSize(output)
    return ctypes.string_at(start, size)


def emit_with_normc(normc, source):
    options, bundle, buffer = call(normc.normOptionsCreate), c_void_p(), c_void_p()
    assert not call(normc.normOptionsSet, options, b"target", b"gfx942")
    assert not call(normc.normCompile, source, c_size_t(len(source)), None, options, byref(bundle))
    assert not call(normc.normBundleEmit, bundle, b"hsaco", None, byref(buffer))
    return ctypes.string_at(call(normc.normBufferGetData, buffer), normc.normBufferGetSize(buffer))


library, source_path, expected_path, host_library = sys.argv[1:]
host = ctypes.CDLL(host_library, ctypes.RTLD_GLOBAL)
for part in ["TargetInfo", "Target", "TargetMC", "AsmPrinter"]:
    getattr(host, f"LLVMInitializeX86{part}")()
assert b".intel_syntax" not in emit_with_host(host)
flags = [b"host", b"-x86-asm-syntax=intel", b"-amdgpu-scalarize-global-loads=0", b"-regalloc=fast"]
host.LLVMParseCommandLineOptions(len(flags), (c_char_p * len(flags))(*flags), b"")

code = emit_with_normc(ctypes.CDLL(library), Path(source_path).read_bytes())
assert code == Path(expected_path).read_bytes()
assert b".intel_syntax" in emit_with_host(host)
