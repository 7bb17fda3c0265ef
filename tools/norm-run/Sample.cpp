//===- Sample.cpp - Run some blocks of a huge call ------------------------===//

#include "Sample.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace normc;
using namespace normc::run;
using runtime::DeviceAddress;

Status run::checkSampleOptions(const Options &options) {
  if (!options.isSampled() && !options.sampleFile.empty())
    return Error{"--sample-json needs --sample or --sample-blocks"};
  if (options.sampledBlocks != 0 && !options.chosenBlocks.empty())
    return Error{"give --sample or --sample-blocks, but not both"};
  if (options.isSampled() && (options.check || !options.outputs.empty()))
    return makeError("{0} needs every block to run, but this is a sample",
                     options.check ? "--check" : "--output");
  return {};
}

static Result<runtime::Bindings> bind(sim::Simulator &device, const Call &call,
                                      Execution &execution) {
  Status status;
  auto allocate = [&](std::string name, uint64_t bytes) -> DeviceAddress {
    if (bytes == 0 || !status.ok())
      return 0;
    Result<DeviceAddress> address = device.allocate(bytes);
    if (!address.ok()) {
      status = address.error();
      return 0;
    }
    execution.buffers.push_back({std::move(name), *address});
    return *address;
  };
  // The invocation has refused the sizes that overflow.
  auto getBytes = [](const ValueType &type) {
    return getStorageBytes(type).value_or(0);
  };

  runtime::Bindings bindings;
  auto scalar = call.arguments.begin();
  for (auto [index, type] : llvm::enumerate(call.types))
    bindings.arguments.push_back(
        type.isScalar
            ? (scalar++)->getBits(0)
            : allocate(llvm::formatv("argument{0}", index), getBytes(type)));
  for (auto [index, type] : llvm::enumerate(call.invocation.getResultTypes()))
    bindings.results.push_back(
        allocate(llvm::formatv("result{0}", index), getBytes(type)));
  bindings.workspaceBytes = call.invocation.getWorkspaceBytes();
  bindings.workspace = allocate("workspace", bindings.workspaceBytes);
  if (!status.ok())
    return status.error();
  return bindings;
}

/// The runs of bytes that any launch read, or wrote, from `address` on.
static std::vector<std::pair<uint64_t, uint64_t>>
getRanges(const sim::Simulator &device, DeviceAddress address,
          sim::Traffic sim::BufferTraffic::*direction) {
  std::vector<std::pair<uint64_t, uint64_t>> ranges;
  for (const sim::LaunchStatistics &launch : device.getStatistics())
    if (auto found = launch.buffers.find(address);
        found != launch.buffers.end())
      llvm::append_range(ranges, (found->second.*direction).ranges);
  llvm::sort(ranges);
  ranges.erase(llvm::unique(ranges), ranges.end());
  return ranges;
}

/// Fills what the sampled blocks read of each argument.
static Status fillArguments(sim::Simulator &device, const Call &call,
                            const runtime::Bindings &bindings, uint64_t seed) {
  RandomElements random(seed);
  for (auto [type, address] : llvm::zip_equal(call.types, bindings.arguments)) {
    if (type.isScalar)
      continue;
    uint64_t width = getByteWidth(type.element);
    for (auto [begin, end] :
         getRanges(device, address, &sim::BufferTraffic::reads)) {
      for (uint64_t offset = llvm::alignDown(begin, width); offset < end;
           offset += width) {
        uint64_t bits = random.draw(type.element);
        if (Status status = device.copyToDevice(address + offset, &bits, width);
            !status.ok())
          return status;
      }
    }
  }
  return {};
}

static Status describeSample(sim::Simulator &device, Execution &execution) {
  llvm::json::Object buffers;
  for (const NamedBuffer &buffer : execution.buffers) {
    llvm::json::Object directions;
    for (auto [name, direction] :
         {std::pair("reads", &sim::BufferTraffic::reads),
          std::pair("writes", &sim::BufferTraffic::writes)}) {
      llvm::json::Array runs;
      for (auto [begin, end] : getRanges(device, buffer.address, direction)) {
        std::string bytes(end - begin, 0);
        if (Status status = device.copyToHost(
                bytes.data(), buffer.address + begin, bytes.size());
            !status.ok())
          return status;
        runs.push_back(
            llvm::json::Object{{"offset", begin}, {"hex", llvm::toHex(bytes)}});
      }
      directions[name] = std::move(runs);
    }
    buffers[buffer.name] = std::move(directions);
  }
  execution.sample =
      llvm::formatv("{0:2}\n", llvm::json::Value(std::move(buffers)));
  return {};
}

Result<Execution> run::executeSample(sim::Simulator &device,
                                     const runtime::Program &program,
                                     Call &call, const Options &options) {
  auto module = device.load(program);
  if (!module.ok())
    return module.error();
  Execution execution;
  Result<runtime::Bindings> bindings = bind(device, call, execution);
  if (!bindings.ok())
    return bindings.error();
  auto launch = [&] {
    return call.invocation.launch(**module, *bindings, /*stream=*/nullptr);
  };

  Status status = launch();
  if (!options.sampleFile.empty()) {
    // The first run has shown where the data is needed.
    if (status.ok())
      status = fillArguments(device, call, *bindings, options.seed);
    device.clearStatistics();
    if (status.ok())
      status = launch();
    if (status.ok())
      status = describeSample(device, execution);
  }
  if (!status.ok())
    return status.error();
  return execution;
}
