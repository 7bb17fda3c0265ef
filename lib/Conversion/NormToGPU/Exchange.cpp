//===- Exchange.cpp - How blocks share partial results --------------------===//

#include "Exchange.h"

#include "../Constants.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::norm;
using LLVM::AtomicOrdering;

static Type getPointerType(OpBuilder &builder, unsigned space) {
  return LLVM::LLVMPointerType::get(builder.getContext(), space);
}

static Value advance(KernelBuilder &builder, Value pointer, int32_t bytes) {
  return LLVM::GEPOp::create(builder, pointer.getType(), builder.getI8Type(),
                             pointer, ArrayRef<LLVM::GEPArg>{bytes});
}

static Value createInteger(KernelBuilder &builder, int64_t value,
                           unsigned bits = 32) {
  return arith::ConstantIntOp::create(builder, value, bits);
}

static int64_t countBytes(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return (vector ? vector.getNumElements() : 1) * getElementBytes(type);
}

/// The same bits, as however many elements of another type they make.
static Value bitcast(KernelBuilder &builder, Value value, Type element) {
  Type from = getElementTypeOrSelf(value);
  if (from == element)
    return value;
  int64_t width = countBytes(value.getType()) / getElementBytes(element);
  value = builder.createOrFold<vector::BroadcastOp>(
      VectorType::get(KernelBuilder::getWidth(value), from), value);
  value = vector::BitCastOp::create(builder, VectorType::get(width, element),
                                    value);
  return width == 1 ? builder.getElement(value, 0) : value;
}

namespace {
/// Each block posts in its own workgroup memory, which its peers can read.
class ClusterExchange : public Exchange {
public:
  ClusterExchange(KernelBuilder &builder, AllReduceBlocksOp op)
      : Exchange(builder, op) {}

  Board addBoard(int64_t count, Type type) override {
    int64_t width = countBytes(type) / getElementBytes(type);
    return {
        addWorkgroupBuffer(builder, getElementTypeOrSelf(type), count * width),
        type, 0, width, count};
  }

  void post(const Board &board, Value slot, Value value) override {
    builder.store(value, board.buffer, builder.mul(slot, board.width));
  }

  Value read(const Board &board, Value slot, Value peer) override {
    int64_t bytes = countBytes(board.type);
    Value address = builder.add(
        memref::ExtractAlignedPointerAsIndexOp::create(builder, board.buffer),
        builder.mul(slot, bytes));
    Value own = LLVM::IntToPtrOp::create(
        builder, getPointerType(builder, kWorkgroupSpace),
        arith::IndexCastUIOp::create(builder, builder.getI64Type(), address)
            .getResult());
    Value peers = NVVM::MapaOp::create(
        builder,
        getPointerType(
            builder, llvm::to_underlying(NVVM::NVVMMemorySpace::SharedCluster)),
        own,
        builder.createOrFold<arith::IndexCastUIOp>(builder.getI32Type(), peer));
    return LLVM::LoadOp::create(builder, board.type, peers,
                                std::min(bytes, Chip::kVectorBytes));
  }

private:
  Value arrive() override {
    NVVM::ClusterArriveOp::create(builder, /*aligned=*/builder.getUnitAttr());
    return {};
  }
  void wait(Value) override {
    NVVM::ClusterWaitOp::create(builder, /*aligned=*/builder.getUnitAttr());
  }
  bool outlivesBlock() const override { return false; }
};

/// The blocks post in the workspace, each value beside its peers'.
///
/// The barrier counts in a word that the driver provides, zeroed, for each
/// cooperative launch. One in the workspace would take a launch to clear, and
/// one in the module would be shared between streams. The blocks add up to
/// 2^31, so the top bit flips once all have arrived and nothing needs
/// resetting.
class GridExchange : public Exchange {
public:
  GridExchange(KernelBuilder &builder, AllReduceBlocksOp op, Vendor vendor,
               int64_t &postedWords)
      : Exchange(builder, op), vendor(vendor), postedWords(postedWords),
        gridSize(
            (*op->getParentOfType<gpu::GPUFuncOp>().getKnownGridSize())[0]),
        block(gpu::BlockIdOp::create(builder, gpu::Dimension::x)) {}

  Board addBoard(int64_t count, Type type) override {
    int64_t wordBytes = getElementBytes(op.getExchange().getType());
    int64_t alignment = Chip::kVectorBytes / wordBytes;
    int64_t width = countBytes(type) / wordBytes;
    int64_t start = postedWords * gridSize;
    postedWords += llvm::divideCeilSigned(count * width, alignment) * alignment;
    return {op.getExchange(), type, start, width, count};
  }

  void post(const Board &board, Value slot, Value value) override {
    builder.store(
        bitcast(builder, value, getElementTypeOrSelf(board.buffer)),
        board.buffer,
        createOffset(board, slot, builder.rem(block, op.getBlocks())));
  }

  Value read(const Board &board, Value slot, Value peer) override {
    return bitcast(builder,
                   builder.load(board.buffer, createOffset(board, slot, peer),
                                board.width),
                   getElementTypeOrSelf(board.type));
  }

private:
  Value createOffset(const Board &board, Value slot, Value peer) {
    Value team = builder.div(block, op.getBlocks());
    Value row = builder.add(builder.mul(team, board.count), slot);
    return builder.add(
        builder.mul(builder.add(builder.mul(row, op.getBlocks()), peer),
                    board.width),
        board.start);
  }

  /// These are the places that each vendor's cooperative groups compile in.
  Value createCounter() {
    Type global = getPointerType(builder, kGlobalSpace);
    if (vendor == Vendor::AMD) {
      constexpr int32_t kSyncArgument = 88, kSingleGridWord = 32;
      Value hidden = LLVM::CallIntrinsicOp::create(
                         builder, getPointerType(builder, kConstantSpace),
                         builder.getStringAttr("llvm.amdgcn.implicitarg.ptr"),
                         ValueRange())
                         .getResult(0);
      return advance(
          builder,
          LLVM::LoadOp::create(builder, global,
                               advance(builder, hidden, kSyncArgument)),
          kSingleGridWord);
    }
    constexpr int32_t kBarrierWord = 4;
    Type i32 = builder.getI32Type(), i64 = builder.getI64Type();
    Value high = arith::ExtUIOp::create(builder, i64,
                                        NVVM::EnvReg1Op::create(builder, i32));
    Value low = arith::ExtUIOp::create(builder, i64,
                                       NVVM::EnvReg2Op::create(builder, i32));
    Value address = arith::OrIOp::create(
        builder,
        arith::ShLIOp::create(builder, high, createInteger(builder, 32, 64)),
        low);
    return advance(builder, LLVM::IntToPtrOp::create(builder, global, address),
                   kBarrierWord);
  }

  StringRef getScope() const {
    return vendor == Vendor::AMD ? "agent" : "device";
  }

  Value arrive() override {
    gpu::BarrierOp::create(builder);
    return builder
        .when(builder.isZero(builder.getThreadId()),
              [&] {
                int64_t rest =
                    std::numeric_limits<int32_t>::max() - gridSize + 2;
                Value share = builder.select(
                    builder.isZero(block),
                    createInteger(builder, static_cast<int32_t>(rest)),
                    createInteger(builder, 1));
                LLVM::FenceOp::create(builder, AtomicOrdering::release,
                                      getScope());
                return SmallVector<Value>{LLVM::AtomicRMWOp::create(
                    builder, LLVM::AtomicBinOp::add, createCounter(), share,
                    AtomicOrdering::monotonic, getScope())};
              })
        .front();
  }

  void wait(Value ticket) override {
    builder.when(builder.isZero(builder.getThreadId()), [&] {
      Value counter = createCounter();
      scf::WhileOp::create(
          builder, TypeRange(), ValueRange(),
          [&](OpBuilder &, Location, ValueRange) {
            auto now = LLVM::LoadOp::create(builder, ticket.getType(), counter,
                                            /*alignment=*/sizeof(int32_t));
            now.setOrdering(AtomicOrdering::monotonic);
            now.setSyncscope(getScope());
            Value sameTopBit = arith::CmpIOp::create(
                builder, arith::CmpIPredicate::sge,
                arith::XOrIOp::create(builder, now, ticket),
                createInteger(builder, 0));
            scf::ConditionOp::create(builder, sameTopBit, ValueRange());
          },
          [&](OpBuilder &, Location, ValueRange) {
            scf::YieldOp::create(builder);
          });
      LLVM::FenceOp::create(builder, AtomicOrdering::acquire, getScope());
      return SmallVector<Value>();
    });
    gpu::BarrierOp::create(builder);
  }

  bool outlivesBlock() const override { return true; }

  Vendor vendor;
  int64_t &postedWords;
  int64_t gridSize;
  Value block;
};
} // namespace

std::unique_ptr<Exchange> Exchange::create(KernelBuilder &builder,
                                           AllReduceBlocksOp op,
                                           const Chip &chip,
                                           int64_t &postedWords) {
  if (op.getExchange())
    return std::make_unique<GridExchange>(builder, op, chip.vendor,
                                          postedWords);
  return std::make_unique<ClusterExchange>(builder, op);
}

void Exchange::close() {
  if (outlivesBlock() && !op->getParentOfType<LoopLikeOpInterface>())
    return;
  Value ticket = arrive();
  // The halves of a barrier must alternate.
  Operation *next = op->getNextNode();
  while (next->getNextNode() &&
         !next->walk([](AllReduceBlocksOp) { return WalkResult::interrupt(); })
              .wasInterrupted())
    next = next->getNextNode();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(next);
  wait(ticket);
}
