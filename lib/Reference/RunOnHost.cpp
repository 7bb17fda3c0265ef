//===- RunOnHost.cpp - JIT and call the lowered reference -----------------===//

#include "RunOnHost.h"

#include "LowerToHost.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace mlir::norm;
using normc::runtime::Error;
using normc::runtime::Result;

//===----------------------------------------------------------------------===//
// What the generated code calls
//===----------------------------------------------------------------------===//

namespace {
struct CallState {
  /// Freed together, once the results have been copied out.
  std::vector<std::unique_ptr<llvm::WritableMemoryBuffer>> allocations;
  std::string failure = "it raised a signal, as integer division by zero does";
};
} // namespace

static thread_local CallState *currentCall = nullptr;

[[noreturn]] static void abandonCall() {
  llvm::CrashRecoveryContext::GetCurrent()->HandleExit(EXIT_FAILURE);
}

static void recordFailure(const char *message) {
  currentCall->failure = message;
}

static void *allocateBuffer(size_t bytes) {
  auto &buffer = currentCall->allocations.emplace_back(
      llvm::WritableMemoryBuffer::getNewUninitMemBuffer(bytes));
  if (buffer)
    return buffer->getBufferStart();
  currentCall->failure = llvm::formatv("cannot allocate {0} bytes", bytes);
  abandonCall();
}

// The C library may lack these conversions. A 16-bit float travels in the low
// bits of a floating-point register, so `float` stands in for it.

template <ElementType To, typename From>
static float truncateTo(From number) {
  return llvm::bit_cast<float>(static_cast<uint32_t>(encodeFloat(To, number)));
}

template <typename To>
static To extendHalf(float half) {
  return decodeElement(ElementType::F16, llvm::bit_cast<uint32_t>(half));
}

static double extendFloat8(APFloat::Semantics format, uint32_t bits) {
  return APFloat(APFloat::EnumToSemantics(format), APInt(8, bits))
      .convertToDouble();
}

static uint32_t truncateToFloat8(APFloat::Semantics format, double number) {
  APFloat value(number);
  bool losesInfo = false;
  value.convert(APFloat::EnumToSemantics(format), APFloat::rmNearestTiesToEven,
                &losesInfo);
  return value.bitcastToAPInt().getZExtValue();
}

static llvm::orc::SymbolMap
getHostSymbols(llvm::orc::MangleAndInterner mangle) {
  llvm::orc::SymbolMap symbols;
  auto define = [&](StringRef name, auto *function) {
    symbols[mangle(name)] = {llvm::orc::ExecutorAddr::fromPtr(function),
                             llvm::JITSymbolFlags::Exported};
  };
  define("_mlir_memref_to_llvm_alloc", allocateBuffer);
  // A failed cf.assert calls these two.
  define("puts", recordFailure);
  define("abort", abandonCall);
  define("__truncsfbf2", truncateTo<ElementType::BF16, float>);
  define("__truncdfbf2", truncateTo<ElementType::BF16, double>);
  define("__truncsfhf2", truncateTo<ElementType::F16, float>);
  define("__truncdfhf2", truncateTo<ElementType::F16, double>);
  define("__extendhfsf2", extendHalf<float>);
  define("__extendhfdf2", extendHalf<double>);
  define(kExtendFloat8, extendFloat8);
  define(kTruncateToFloat8, truncateToFloat8);
  return symbols;
}

//===----------------------------------------------------------------------===//
// Compiling and calling
//===----------------------------------------------------------------------===//

static llvm::Expected<std::unique_ptr<ExecutionEngine>>
createEngine(ModuleOp lowered) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  // The baseline CPU, so that every host gives the same answer: AVX512-BF16
  // flushes subnormals.
  auto machine = llvm::orc::JITTargetMachineBuilder(
                     llvm::Triple(llvm::sys::getProcessTriple()))
                     .createTargetMachine();
  if (!machine)
    return machine.takeError();

  auto optimize = makeOptimizingTransformer(/*optLevel=*/1, /*sizeLevel=*/0,
                                            machine->get());
  ExecutionEngineOptions options;
  options.transformer = optimize;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(lowered, options, std::move(*machine));
  if (engine)
    (*engine)->registerSymbols(getHostSymbols);
  return engine;
}

/// A memref descriptor, as words: the allocation, the data and an offset, then
/// the sizes and the strides.
using Descriptor = SmallVector<int64_t>;
static constexpr size_t kDataWord = 1;
static constexpr size_t kFirstSizeWord = 3;

static size_t getDescriptorWords(const ValueType &type) {
  return kFirstSizeWord + 2 * type.shape.size();
}

static Descriptor makeDescriptor(const HostValue &tensor) {
  auto address = reinterpret_cast<int64_t>(tensor.getBytes().data());
  const normc::runtime::Shape &shape = tensor.getType().shape;
  Descriptor descriptor = {address, address, 0};
  llvm::append_range(descriptor, shape);
  for (size_t axis = 0; axis < shape.size(); ++axis)
    descriptor.push_back(llvm::product_of(llvm::drop_begin(shape, axis + 1)));
  return descriptor;
}

static Result<std::vector<HostValue>> copyResults(ArrayRef<int64_t> descriptors,
                                                  ArrayRef<ValueType> types) {
  std::vector<HostValue> results;
  for (const ValueType &type : types) {
    ValueType actual{type.element,
                     descriptors.slice(kFirstSizeWord, type.shape.size())};
    if (actual.shape != type.shape)
      return Error{
          llvm::formatv("its result {0} is {1}, but the device's is {2}",
                        results.size(), toString(actual), toString(type))};
    Result<HostValue> result = HostValue::allocate(type);
    if (!result.ok())
      return result.error();
    std::copy_n(reinterpret_cast<const char *>(descriptors[kDataWord]),
                result->getBytes().size(), result->getData());
    results.push_back(std::move(*result));
    descriptors = descriptors.drop_front(getDescriptorWords(type));
  }
  return results;
}

Result<std::vector<HostValue>>
mlir::norm::runOnHost(ModuleOp lowered, ArrayRef<HostValue> arguments,
                      ArrayRef<ValueType> resultTypes) {
  auto engine = createEngine(lowered);
  if (!engine)
    return Error{llvm::toString(engine.takeError())};
  auto entry = (*engine)->lookupPacked(kReferenceEntry);
  if (!entry)
    return Error{llvm::toString(entry.takeError())};

  Descriptor resultDescriptors(
      llvm::sum_of(llvm::map_range(resultTypes, getDescriptorWords)));
  auto descriptors =
      llvm::to_vector<0>(llvm::map_range(arguments, makeDescriptor));
  SmallVector<uint64_t> parameters;
  if (!resultTypes.empty())
    parameters.push_back(reinterpret_cast<uint64_t>(resultDescriptors.data()));
  for (auto [argument, descriptor] : llvm::zip_equal(arguments, descriptors))
    parameters.push_back(argument.getType().isScalar
                             ? argument.getBits(0)
                             : reinterpret_cast<uint64_t>(descriptor.data()));
  auto packed =
      llvm::to_vector_of<void *>(llvm::make_pointer_range(parameters));

  CallState call;
  currentCall = &call;
  llvm::CrashRecoveryContext::Enable();
  bool finished =
      llvm::CrashRecoveryContext().RunSafely([&] { (*entry)(packed.data()); });
  llvm::CrashRecoveryContext::Disable();
  currentCall = nullptr;
  if (!finished)
    return Error{call.failure};
  return copyResults(resultDescriptors, resultTypes);
}
