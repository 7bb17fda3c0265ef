//===- DeviceChoice.cpp - Defaults for --device and --target --------------===//

#include "DeviceChoice.h"

#include "norm/Dialect/Norm/IR/Norm.h"
#include "norm/Pipelines/Compiler.h"

using namespace normc;
using namespace normc::run;

static constexpr DeviceKind kGpuKinds[] = {DeviceKind::Cuda, DeviceKind::Hip};

static StringRef getName(DeviceKind gpu) {
  return gpu == DeviceKind::Cuda ? "cuda" : "hip";
}

static Result<std::unique_ptr<runtime::Device>> openGpu(DeviceKind gpu) {
  auto device = gpu == DeviceKind::Cuda ? runtime::openCudaDevice()
                                        : runtime::openHipDevice();
  if (device.ok())
    return device;
  return makeError(
      "--device={0} is not available: {1}. --device=sim needs no GPU",
      getName(gpu), device.error().message);
}

static bool asksForGpu(const Options &options) {
  return options.device && options.device != DeviceKind::Simulator;
}

/// The first option given that only the simulator supports, if any.
static StringRef findSimulatorOption(const Options &options) {
  if (options.printStatistics)
    return "--stats";
  if (!options.statisticsFile.empty())
    return "--stats-json";
  if (options.isSampled())
    return options.sampledBlocks ? "--sample" : "--sample-blocks";
  if (options.processors)
    return "--processors";
  if (options.workgroupBytes)
    return "--workgroup-bytes";
  return options.threadOrder ? "--thread-order" : "";
}

Result<std::string> run::chooseTarget(const Options &options,
                                      mlir::ModuleOp module) {
  if (!options.target.empty())
    return options.target;
  if (auto named = module->getAttrOfType<mlir::norm::TargetAttr>(
          mlir::norm::NormDialect::kTargetAttrName))
    return named.getName().str();
  std::string reason = "no GPU found";
  for (DeviceKind kind : kGpuKinds) {
    if (asksForGpu(options) && options.device != kind)
      continue;
    auto gpu = openGpu(kind);
    Result<std::string> target =
        gpu.ok() ? mlir::norm::findTargetFor((*gpu)->getChip()) : gpu.error();
    if (target.ok())
      note("using --target={0}, for the GPU present", *target);
    if (target.ok() || asksForGpu(options))
      return target;
    if (gpu.ok())
      reason = target.error().message;
  }
  note("{0}; using --target={1}", reason, mlir::norm::Chip::kDefaultName);
  return mlir::norm::Chip::kDefaultName.str();
}

static ChosenDevice openSimulator(const Options &options) {
  sim::Options settings;
  settings.order = options.threadOrder.value_or(sim::ThreadOrder::Forward);
  settings.seed = options.seed;
  settings.processors = options.processors;
  settings.workgroupBytes = options.workgroupBytes;
  settings.sampledBlocks = options.sampledBlocks;
  settings.chosenBlocks = options.chosenBlocks;
  settings.isSparse = options.isSampled();
  settings.recordsRanges = !options.sampleFile.empty();
  auto simulator = sim::createSimulator(settings);
  sim::Simulator *pointer = simulator.get();
  return {std::move(simulator), pointer};
}

Result<ChosenDevice> run::chooseDevice(const Options &options,
                                       const runtime::Bundle &bundle) {
  StringRef simulatorOption = findSimulatorOption(options);
  if (asksForGpu(options)) {
    if (!simulatorOption.empty())
      return makeError("{0} needs --device=sim, but got --device={1}",
                       simulatorOption, getName(*options.device));
    auto gpu = openGpu(*options.device);
    if (!gpu.ok())
      return gpu.error();
    return ChosenDevice{std::move(*gpu)};
  }
  if (options.device)
    return openSimulator(options);
  if (!simulatorOption.empty()) {
    note("using --device=sim, for {0}", simulatorOption);
    return openSimulator(options);
  }

  std::string reason = "no GPU found";
  for (DeviceKind kind : kGpuKinds) {
    auto gpu = openGpu(kind);
    if (!gpu.ok())
      continue;
    auto program = selectProgram(bundle, (*gpu)->getChip());
    if (program.ok()) {
      note("using --device={0}", getName(kind));
      return ChosenDevice{std::move(*gpu)};
    }
    reason = program.error().message;
  }
  note("{0}; using --device=sim, which runs the kernels on the CPU", reason);
  return openSimulator(options);
}
