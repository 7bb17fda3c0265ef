//===- LaunchKernel.cpp - Run one kernel on the simulator -----------------===//
//
// norm-sim-launch --chip=sm_90 --kernel=k --block=64 a.ll b.ll --arg=...
//
// The .ll files are read as one module, so a test can share its kernels between
// vendors. Every function that is not internal becomes a kernel. A .bc file is
// handed over untouched.
//
//===----------------------------------------------------------------------===//

#include "norm/Simulator/Simulator.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace normc;
using sim::ThreadOrder;

static cl::list<std::string> inputs(cl::Positional, cl::OneOrMore);
static cl::opt<std::string> chip("chip", cl::Required);
static cl::opt<std::string> kernel("kernel", cl::Required);
static cl::list<unsigned> grid("grid", cl::CommaSeparated);
static cl::list<unsigned> block("block", cl::CommaSeparated);
static cl::opt<ThreadOrder>
    order("order",
          cl::values(clEnumValN(ThreadOrder::Forward, "forward", ""),
                     clEnumValN(ThreadOrder::Reverse, "reverse", ""),
                     clEnumValN(ThreadOrder::Shuffled, "shuffled", "")));
static cl::opt<unsigned> seed("seed");
static cl::opt<unsigned> clusterSize("cluster", cl::init(1));
static cl::opt<unsigned> dynamicBytes("dynamic-bytes");
static cl::opt<bool> isCooperative("cooperative");
static cl::opt<unsigned> processors("processors");
static cl::opt<unsigned> workgroupBytes("workgroup-bytes");
static cl::opt<unsigned> sampledBlocks("sample");
static cl::list<std::string> argumentTexts(
    "arg",
    cl::desc("A scalar, f32=1.5; a buffer to print afterwards, i32:64 or "
             "i32:64=1,2 (repeated); or a file to update, @path"));
static cl::opt<bool> printCounts("counts", cl::desc("Print the statistics, and "
                                                    "not the buffers"));

static ExitOnError exitOnError("error: ");

[[noreturn]] static void fail(const runtime::Error &error) {
  if (!error.location.empty())
    errs() << error.location << ": ";
  errs() << "error: " << error.message << "\n";
  std::exit(1);
}

static void check(const runtime::Status &status) {
  if (!status.ok())
    fail(status.error());
}

template <typename T>
static T check(runtime::Result<T> result) {
  if (!result.ok())
    fail(result.error());
  return std::move(*result);
}

namespace {

struct ScalarType {
  explicit ScalarType(StringRef name)
      : semantics(StringSwitch<const fltSemantics *>(name)
                      .Case("f16", &APFloat::IEEEhalf())
                      .Case("bf16", &APFloat::BFloat())
                      .Case("f32", &APFloat::IEEEsingle())
                      .Case("f64", &APFloat::IEEEdouble())
                      .Default(nullptr)) {
    if (name.ltrim("bfi").getAsInteger(10, bits))
      fail({"unknown type " + name.str()});
  }

  uint64_t parse(StringRef text) const {
    if (semantics)
      return APFloat(*semantics, text).bitcastToAPInt().getZExtValue();
    int64_t number = 0;
    if (text.getAsInteger(0, number))
      fail({"bad integer " + text.str()});
    return number;
  }

  void print(const char *bytes) const {
    uint64_t word = 0;
    std::memcpy(&word, bytes, bits / 8);
    APInt value(bits, word);
    if (!semantics)
      outs() << value;
    else if (APFloat number(*semantics, value); number.isNaN())
      outs() << "nan";
    else
      outs() << format("%g", number.convertToDouble());
  }

  const fltSemantics *semantics;
  unsigned bits = 0;
};

struct Buffer {
  /// A type, or a file name after "@".
  StringRef name;
  runtime::DeviceAddress address = 0;
  size_t bytes = 0;
};

} // namespace

static std::string readFile(StringRef path) {
  return exitOnError(errorOrToExpected(MemoryBuffer::getFile(path)))
      ->getBuffer()
      .str();
}

static std::string getBitcode() {
  std::string text;
  for (const std::string &path : inputs)
    text += readFile(path);
  if (StringRef(inputs.front()).ends_with(".bc"))
    return text;

  LLVMContext context;
  SMDiagnostic diagnostic;
  std::unique_ptr<Module> module =
      parseAssemblyString(text, diagnostic, context);
  if (!module)
    fail({(diagnostic.getMessage() + ": " + diagnostic.getLineContents())
              .str()});
  for (Function &function : *module)
    if (!function.isDeclaration() && !function.hasLocalLinkage())
      function.setCallingConv(module->getTargetTriple().isNVPTX()
                                  ? CallingConv::PTX_Kernel
                                  : CallingConv::AMDGPU_KERNEL);
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(*module, stream);
  return bitcode;
}

static Buffer createBuffer(sim::Simulator &device, StringRef text) {
  Buffer buffer{text};
  std::string contents;
  if (text.consume_front("@")) {
    contents = readFile(text);
    buffer.bytes = contents.size();
  } else {
    auto [shape, valueList] = text.split('=');
    auto [typeName, count] = shape.split(':');
    buffer.name = typeName;
    ScalarType type(typeName);
    buffer.bytes = ScalarType("i64").parse(count) * type.bits / 8;
    SmallVector<StringRef> values;
    SplitString(valueList, values, ",");
    for (size_t index = 0; !values.empty() && contents.size() < buffer.bytes;
         ++index) {
      uint64_t word = type.parse(values[index % values.size()]);
      contents.append(reinterpret_cast<const char *>(&word), type.bits / 8);
    }
  }
  buffer.address = check(device.allocate(buffer.bytes));
  check(device.copyToDevice(buffer.address, contents.data(), contents.size()));
  return buffer;
}

static void emitBuffer(sim::Simulator &device, const Buffer &buffer) {
  std::string contents(buffer.bytes, 0);
  check(device.copyToHost(contents.data(), buffer.address, buffer.bytes));
  if (buffer.name.starts_with("@")) {
    exitOnError(writeToOutput(buffer.name.drop_front(), [&](raw_ostream &file) {
      file << contents;
      return Error::success();
    }));
    return;
  }
  ScalarType type(buffer.name);
  ListSeparator separator(" ");
  outs() << "[";
  for (size_t offset = 0; offset < buffer.bytes; offset += type.bits / 8) {
    outs() << separator;
    type.print(&contents[offset]);
  }
  outs() << "]\n";
}

static void printStatistics(sim::LaunchStatistics launch,
                            ArrayRef<Buffer> buffers) {
  for (auto [index, buffer] : enumerate(buffers)) {
    const sim::BufferTraffic &both = launch.buffers[buffer.address];
    for (const sim::Traffic *traffic : {&both.reads, &both.writes}) {
      outs() << formatv("buffer {0} {1}: bytes={2} sectors={3}", index,
                        traffic == &both.reads ? "reads" : "writes",
                        traffic->bytes, traffic->sectors);
      for (auto [width, bytes] : traffic->bytesByWidth)
        outs() << formatv(" width{0}={1}", width, bytes);
      outs() << ";\n";
    }
  }
  outs() << formatv("shared={0} conflicts={1} barriers={2} atomics={3};\n",
                    launch.sharedBytes, launch.bankConflicts, launch.barriers,
                    launch.atomics);
  outs() << formatv("float-atomics={0} private={1} instructions={2};\n",
                    launch.floatAtomics, launch.privateBytes,
                    launch.instructions);
  if (launch.sampledBlocks)
    outs() << formatv("sampled={0};\n", *launch.sampledBlocks);
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  sim::Options options{order, seed};
  if (processors.getNumOccurrences())
    options.processors = processors;
  if (workgroupBytes.getNumOccurrences())
    options.workgroupBytes = workgroupBytes;
  options.sampledBlocks = sampledBlocks;
  std::unique_ptr<sim::Simulator> device = sim::createSimulator(options);

  runtime::KernelCall call{{1, 1, 1}, {1, 1, 1}, {}};
  call.clusterSize = clusterSize;
  call.workgroupBytes = dynamicBytes;
  call.isCooperative = isCooperative;
  std::copy_n(grid.begin(), std::min<size_t>(grid.size(), 3),
              call.grid.begin());
  std::copy_n(block.begin(), std::min<size_t>(block.size(), 3),
              call.block.begin());
  std::vector<Buffer> buffers;
  for (StringRef text : argumentTexts) {
    if (text.find_first_of("@:") != StringRef::npos) {
      buffers.push_back(createBuffer(*device, text));
      call.arguments.push_back({buffers.back().address, 8});
    } else {
      ScalarType type(text.split('=').first);
      call.arguments.push_back(
          {type.parse(text.split('=').second), type.bits / 8});
    }
  }

  runtime::Program program;
  program.chip = chip;
  program.bitcode = getBitcode();
  check(check(device->load(program))->launch(kernel, call, nullptr));
  check(device->synchronize(nullptr));

  if (printCounts)
    printStatistics(device->getStatistics().back(), buffers);
  else
    for (const Buffer &buffer : buffers)
      emitBuffer(*device, buffer);
  return 0;
}
