//===- LowerAllReduce.cpp - How the threads of a block merge --------------===//
//
// Expects: kernels with a known block size.
// Ensures: no `norm.all_reduce` or `gpu.subgroup_reduce` is left.
//
//===----------------------------------------------------------------------===//

#include "Combiner.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/LLVMIR/ROCDLDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "norm/Conversion/Passes.h"
#include "norm/Dialect/Norm/Transforms/Layout.h"

namespace mlir::norm {
#define GEN_PASS_DEF_NORMLOWERALLREDUCEPASS
#include "norm/Conversion/Passes.h.inc"
} // namespace mlir::norm

using namespace mlir;
using namespace mlir::norm;

namespace {
/// An array in workgroup memory of states like a given one. A constant field is
/// the same in every thread, so it takes no room.
class Slots {
public:
  Slots(KernelBuilder &builder, const State &like, int64_t count)
      : builder(builder), like(like) {
    for (Value field : like)
      buffers.push_back(
          matchPattern(field, m_Constant())
              ? Value()
              : addWorkgroupBuffer(builder, builder.getF32Type(),
                                   count * KernelBuilder::getWidth(field)));
  }

  void store(Value mask, Value slot, const State &state) {
    builder.when(mask, [&] {
      for (auto [field, buffer] : llvm::zip_equal(state, buffers))
        if (buffer)
          builder.store(field, buffer,
                        builder.mul(slot, KernelBuilder::getWidth(field)));
      return SmallVector<Value>();
    });
  }

  State load(Value slot) {
    State state = like;
    for (auto [field, buffer] : llvm::zip_equal(state, buffers))
      if (int64_t width = KernelBuilder::getWidth(field); buffer)
        field = builder.load(buffer, builder.mul(slot, width), width);
    return state;
  }

  /// One element, where each slot counts as `width` of them.
  State loadElement(Value element, int64_t width) {
    State state = like;
    for (auto [field, buffer] : llvm::zip_equal(state, buffers))
      field = buffer ? builder.load(
                           buffer,
                           builder.div(element,
                                       width / KernelBuilder::getWidth(field)),
                           1)
                     : builder.getElement(field, 0);
    return state;
  }

private:
  KernelBuilder &builder;
  State like;
  SmallVector<Value, 3> buffers;
};

class Lowering {
public:
  Lowering(AllReduceOp op, int64_t blockSize, int64_t subgroupSize)
      : op(op), builder(op.getLoc(), op), id(builder.getThreadId()),
        team{op.getThreads(), op.getStride(), op.getSegment()},
        blockSize(blockSize), subgroupSize(subgroupSize) {
    ValueRange rest = op.getStates();
    for (auto kind : op.getKinds().getAsRange<ReduceKindAttr>()) {
      combiners.emplace_back(builder, kind.getValue());
      states.emplace_back(rest.take_front(getStateSize(kind.getValue())));
      rest = rest.drop_front(states.back().size());
    }
    for (Value field : op.getStates())
      width = std::max(width, KernelBuilder::getWidth(field));
  }

  void run() {
    if (team.isCluster(subgroupSize))
      mergeLanes(team.threads);
    else if (team.isSubgroups(subgroupSize))
      mergeSubgroups();
    else
      fold();

    auto result = op.result_begin();
    for (const State &state : states) {
      for (Value field : state) {
        int64_t wanted = KernelBuilder::getWidth(*result);
        (*result++).replaceAllUsesWith(wanted == 1
                                           ? builder.getElement(field, 0)
                                           : builder.broadcast(field, wanted));
      }
    }
    op.erase();
  }

private:
  void mergeLanes(int64_t count) {
    for (auto [combiner, state] : llvm::zip_equal(combiners, states))
      state = combiner.merge(state, {count, subgroupSize});
  }

  /// Each subgroup posts its state, and each merges all the posts for
  /// itself, which saves a second barrier.
  void mergeSubgroups() {
    mergeLanes(subgroupSize);
    // The last iteration's posts may not have been read yet.
    if (op->getParentOfType<LoopLikeOpInterface>())
      gpu::BarrierOp::create(builder);

    SmallVector<Slots> posts;
    for (const State &state : states)
      posts.emplace_back(builder, state, blockSize / subgroupSize)
          .store(builder.isZero(builder.rem(id, subgroupSize)),
                 builder.div(id, subgroupSize), state);
    gpu::BarrierOp::create(builder);

    int64_t perTeam = team.threads / subgroupSize;
    Value first = team.threads == blockSize
                      ? builder.index(0)
                      : builder.mul(builder.div(id, team.threads), perTeam);
    Lanes lanes = {team.getLanesForPosts(subgroupSize), subgroupSize};
    for (auto [combiner, state, slots] :
         llvm::zip_equal(combiners, states, posts))
      state = mergeEntries(combiner, perTeam, lanes,
                           [&, &slots = slots](Value subgroup) {
                             return slots.load(builder.add(first, subgroup));
                           });
  }

  /// Merges `count` entries, which adjacent lanes share out.
  State mergeEntries(const Combiner &combiner, int64_t count, Lanes lanes,
                     function_ref<State(Value)> load) {
    SmallVector<State> parts;
    for (int64_t start = 0; start < count; start += lanes.count) {
      Value entry = builder.add(builder.rem(id, lanes.count), start);
      Value exists;
      if (start + lanes.count > count) {
        exists = builder.isLess(entry, builder.index(count));
        entry = builder.min(entry, count - 1);
      }
      parts.push_back(combiner.applyMask(exists, load(entry)));
    }
    return combiner.merge(parts, lanes);
  }

  // For a fold, the posted elements form planes. A plane has a row for each
  // thread of a team, and each result merges `segment` columns of one plane.
  int64_t getColumns() const { return team.stride * width; }
  int64_t getResultsPerPlane() const {
    return llvm::divideCeilSigned(getColumns(), team.segment);
  }

  State mergePosts(const Combiner &combiner, Slots &posts, Value result,
                   Lanes lanes) {
    Value firstRow =
        builder.mul(builder.div(result, getResultsPerPlane()), team.threads);
    Value firstColumn =
        builder.mul(builder.rem(result, getResultsPerPlane()), team.segment);
    return mergeEntries(
        combiner, team.threads * team.segment, lanes, [&](Value entry) {
          Value row = builder.add(firstRow, builder.div(entry, team.segment));
          Value column =
              builder.add(firstColumn, builder.rem(entry, team.segment));
          // A segment that the row cuts short holds only masked elements.
          if (getColumns() % team.segment != 0)
            column = builder.min(column, getColumns() - 1);
          return posts.loadElement(
              builder.add(builder.mul(row, getColumns()), column), width);
        });
  }

  /// Every thread posts its state. The block shares out the merging, and posts
  /// the results.
  void fold() {
    SmallVector<Slots> posts;
    for (const State &state : states)
      posts.emplace_back(builder, state, blockSize)
          .store(/*mask=*/{}, id, state);
    gpu::BarrierOp::create(builder);

    int64_t planeThreads = team.threads * team.stride;
    int64_t numResults = blockSize / planeThreads * getResultsPerPlane();
    Lanes lanes = {
        static_cast<int64_t>(llvm::bit_floor<uint64_t>(std::clamp<int64_t>(
            std::min(blockSize / numResults, team.threads * team.segment), 1,
            subgroupSize))),
        subgroupSize};
    int64_t perRound = blockSize / lanes.count;
    SmallVector<Slots> results;
    for (auto [combiner, slots] : llvm::zip_equal(combiners, posts)) {
      for (int64_t start = 0; start < numResults; start += perRound) {
        Value result = builder.add(builder.div(id, lanes.count), start);
        State state = mergePosts(combiner, slots,
                                 builder.min(result, numResults - 1), lanes);
        if (start == 0)
          results.emplace_back(builder, state, numResults);
        results.back().store(
            builder.both(builder.isZero(builder.rem(id, lanes.count)),
                         builder.isLess(result, builder.index(numResults))),
            result, state);
      }
    }
    gpu::BarrierOp::create(builder);

    Value firstResult =
        builder.mul(builder.div(id, planeThreads), getResultsPerPlane());
    Value firstColumn = builder.mul(builder.rem(id, team.stride), width);
    for (auto [state, slots] : llvm::zip_equal(states, results)) {
      SmallVector<SmallVector<Value>> elements(state.size());
      for (int64_t element : llvm::seq(width)) {
        Value result = builder.add(
            firstResult,
            builder.div(builder.add(firstColumn, element), team.segment));
        for (auto [list, field] : llvm::zip_equal(elements, slots.load(result)))
          list.push_back(field);
      }
      for (auto [field, list] : llvm::zip_equal(state, elements))
        field = builder.buildVector(list);
    }
  }

  AllReduceOp op;
  KernelBuilder builder;
  Value id;
  Layout::Team team;
  int64_t blockSize, subgroupSize;
  int64_t width = 1;
  SmallVector<Combiner> combiners;
  SmallVector<State> states;
};
} // namespace

static LogicalResult lower(AllReduceOp op, const Chip &chip) {
  auto kernel = op->getParentOfType<gpu::GPUFuncOp>();
  ArrayRef<int32_t> block =
      kernel ? kernel.getKnownBlockSize().value_or(ArrayRef<int32_t>())
             : ArrayRef<int32_t>();
  if (block.empty() || block[0] < 1 || block[0] > Chip::kMaxBlockThreads ||
      block[1] != 1 || block[2] != 1)
    return op.emitOpError() << "must be in a kernel with a known, "
                               "one-dimensional block of at most "
                            << Chip::kMaxBlockThreads << " threads";
  for (int64_t unit :
       {chip.subgroupSize, int64_t{op.getThreads()} * op.getStride()})
    if (block[0] % unit != 0)
      return op.emitOpError() << "needs a multiple of " << unit
                              << " threads, but the block has " << block[0];
  if (op.getSegment() > Chip::kMaxBlockThreads * Chip::kVectorBytes)
    return op.emitOpError() << "has a segment of " << op.getSegment()
                            << ", which no block can hold";
  Lowering(op, block[0], chip.subgroupSize).run();
  return success();
}

/// The AMD backend ends the process on a kernel that has too much.
static LogicalResult verifyWorkgroupBytes(gpu::GPUFuncOp kernel) {
  int64_t bytes = 0;
  for (Value buffer : kernel.getWorkgroupAttributions())
    if (auto type = cast<MemRefType>(buffer.getType());
        type.hasStaticShape() && type.getElementType().isIntOrFloat())
      bytes += type.getNumElements() * getElementBytes(type);
  if (bytes <= Chip::kMaxWorkgroupBytes)
    return success();
  return emitError(kernel.getLoc())
         << "the kernel needs " << bytes
         << " bytes of workgroup memory, and has " << Chip::kMaxWorkgroupBytes;
}

namespace {
struct LowerAllReduce : norm::impl::NormLowerAllReducePassBase<LowerAllReduce> {
  void runOnOperation() override {
    gpu::GPUModuleOp module = getOperation();
    const Chip *chip = getTargetChip(module);
    if (!chip ||
        module
            .walk(
                [&](AllReduceOp op) -> WalkResult { return lower(op, *chip); })
            .wasInterrupted() ||
        module
            .walk([](gpu::GPUFuncOp op) -> WalkResult {
              return verifyWorkgroupBytes(op);
            })
            .wasInterrupted())
      return signalPassFailure();

    RewritePatternSet patterns(&getContext());
    auto subgroupSize = static_cast<unsigned>(chip->subgroupSize);
    if (chip->vendor == Vendor::AMD) {
      amdgpu::Chipset chipset = *amdgpu::Chipset::parse(chip->name);
      populateGpuLowerSubgroupReduceToDPPPatterns(patterns, subgroupSize,
                                                  chipset);
      populateGpuLowerClusteredSubgroupReduceToDPPPatterns(
          patterns, subgroupSize, chipset);
    } else {
      populateGpuLowerSubgroupReduceToShufflePatterns(patterns, subgroupSize);
      populateGpuLowerClusteredSubgroupReduceToShufflePatterns(patterns,
                                                               subgroupSize);
    }
    if (failed(applyPatternsGreedily(module, std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace
