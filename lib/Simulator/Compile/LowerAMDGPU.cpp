//===- LowerAMDGPU.cpp - AMD's intrinsics ---------------------------------===//
//
// Hardware gives zero or a stale register to a lane that reads an inactive one.
// That spoils a reduction without a sign, so here it is a trap.
//
//===----------------------------------------------------------------------===//

#include "Compile/Lowering.h"
#include "Execute/Thread.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace normc;
using namespace normc::sim;

static constexpr unsigned kRowLanes = 16;

namespace {
/// The first `dpp_ctrl` value of each kind. Below these are the quad permutes.
enum DppControl : uint16_t {
  RowShiftLeft = 0x100,
  RowShiftRight = 0x110,
  RowRotateRight = 0x120,
  WaveShiftLeft = 0x130,
  WaveRotateLeft = 0x134,
  WaveShiftRight = 0x138,
  WaveRotateRight = 0x13C,
  RowMirror = 0x140,
  RowHalfMirror = 0x141,
  RowBroadcast15 = 0x142,
  RowBroadcast31 = 0x143,
  RowShare = 0x150,
  RowXorMask = 0x160,
};
} // namespace

//===----------------------------------------------------------------------===//
// Lane patterns
//===----------------------------------------------------------------------===//

static unsigned permuteQuad(unsigned lane, uint32_t selectors) {
  return (lane & ~3U) | ((selectors >> (2 * (lane & 3))) & 3);
}

static bool hasDppControl(const Chip &chip, uint64_t control) {
  if (control < WaveShiftLeft)
    return control < RowShiftLeft || control % kRowLanes != 0;
  if (is_contained({WaveShiftLeft, WaveRotateLeft, WaveShiftRight,
                    WaveRotateRight, RowBroadcast15, RowBroadcast31},
                   control))
    return chip.isGfx9;
  uint64_t kind = alignDown(control, kRowLanes);
  return control == RowMirror || control == RowHalfMirror || kind == RowShare ||
         (kind == RowXorMask && !chip.isGfx9);
}

/// The lane that `lane` reads, unless that is beyond its row or wave.
static std::optional<unsigned> getDppSource(unsigned lane, uint32_t control) {
  if (control < RowShiftLeft)
    return permuteQuad(lane, control);

  auto when = [](bool valid, unsigned source) {
    return valid ? std::optional(source) : std::nullopt;
  };
  unsigned column = lane % kRowLanes;
  unsigned row = lane - column;
  switch (control) {
  case WaveShiftLeft:
    return when(lane + 1 < kMaxSubgroupSize, lane + 1);
  case WaveRotateLeft:
    return (lane + 1) % kMaxSubgroupSize;
  case WaveShiftRight:
    return when(lane > 0, lane - 1);
  case WaveRotateRight:
    return (lane - 1) % kMaxSubgroupSize;
  case RowMirror:
    return lane ^ 15;
  case RowHalfMirror:
    return lane ^ 7;
  case RowBroadcast15:
    return when(row > 0, row - 1);
  case RowBroadcast31:
    return when(lane > 31, 31);
  default:
    break;
  }

  unsigned amount = control % kRowLanes;
  switch (control - amount) {
  case RowShiftLeft:
    return when(column + amount < kRowLanes, lane + amount);
  case RowShiftRight:
    return when(column >= amount, lane - amount);
  case RowRotateRight:
    return row + ((column - amount) % kRowLanes);
  case RowShare:
    return row + amount;
  default:
    return lane ^ amount;
  }
}

//===----------------------------------------------------------------------===//
// Hooks
//===----------------------------------------------------------------------===//

static uint32_t dppHook(Thread &thread, const Site &site, uint32_t old,
                        uint32_t value, uint32_t control, uint32_t rowMask,
                        uint32_t bankMask, uint32_t zeroOutOfRange) {
  unsigned lane = thread.getLane();
  bool enabled =
      (rowMask >> (lane / kRowLanes)) & (bankMask >> (lane / 4 % 4)) & 1;
  std::optional<unsigned> source =
      enabled ? getDppSource(lane, control) : std::nullopt;
  // A lane that takes nothing may still be read by another.
  uint32_t result = thread.exchange(site, value, source.value_or(lane));
  if (source)
    return result;
  return enabled && zeroOutOfRange ? 0 : old;
}

static uint32_t readLaneHook(Thread &thread, const Site &site, uint32_t value,
                             uint32_t source) {
  return thread.exchange(site, value, source % thread.getSubgroupSize());
}

static uint32_t swizzleHook(Thread &thread, const Site &site, uint32_t value,
                            uint32_t pattern) {
  unsigned lane = thread.getLane();
  if (pattern & 0x8000)
    return thread.exchange(site, value, permuteQuad(lane, pattern));
  unsigned source = ((lane & pattern) | (pattern >> 5)) ^ (pattern >> 10);
  return thread.exchange(site, value, (lane & 32) | (source & 31));
}

static uint32_t permuteRowHook(Thread &thread, const Site &site, uint32_t value,
                               uint32_t low, uint32_t high, uint32_t flip) {
  unsigned column = thread.getLane() % kRowLanes;
  unsigned row = (thread.getLane() - column) ^ flip;
  return thread.exchange(
      site, value, row + ((Make_64(high, low) >> (4 * column)) % kRowLanes));
}

static uint64_t joinActiveLanes(Thread &thread, const Site &site,
                                uint32_t value, bool ordersMemory = false) {
  return thread.join(site,
                     {0, 0, value, /*seesActiveLanes=*/true, ordersMemory});
}

static uint32_t readFirstLaneHook(Thread &thread, const Site &site,
                                  uint32_t value) {
  return thread.getValueOf(firstLane(joinActiveLanes(thread, site, value)));
}

/// For operands that hardware takes from a scalar register.
static void requireUniformHook(Thread &thread, const Site &site,
                               uint32_t value) {
  uint32_t first = readFirstLaneHook(thread, site, value);
  if (value != first)
    thread.trap(site, site.name +
                          " needs one selector for all lanes, but got " +
                          utostr(first) + " and " + utostr(value));
}

static uint64_t ballotHook(Thread &thread, const Site &site, uint32_t vote) {
  uint64_t ballot = 0;
  for (unsigned lane : LaneRange{joinActiveLanes(thread, site, vote)})
    if (thread.getValueOf(lane))
      ballot |= laneBit(lane);
  return ballot;
}

static void waveBarrierHook(Thread &thread, const Site &site) {
  joinActiveLanes(thread, site, 0, /*ordersMemory=*/true);
}

static void signalHook(Thread &thread, const Site &site) {
  thread.arrive(site);
}

static void waitHook(Thread &thread, const Site &site) { thread.wait(site); }

/// Counts the bits of `mask`, moved up by `shift`, that are below `lane`.
static uint32_t countLanesBelow(uint32_t lane, uint32_t mask, uint32_t shift) {
  return llvm::popcount((uint64_t{mask} << shift) & (laneBit(lane) - 1));
}

//===----------------------------------------------------------------------===//
// Lowering
//===----------------------------------------------------------------------===//

static uint64_t getImmediate(CallInst &call, unsigned index) {
  return cast<ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

static Value *lowerAMDGPURegister(StringRef name, CallInst &call,
                                  Emitter &emitter) {
  if (name.consume_front("workitem.id."))
    return emitter.readRegister(Register::ThreadId, name.front() - 'x');
  if (name.consume_front("workgroup.id."))
    return emitter.readRegister(Register::BlockId, name.front() - 'x');
  if (name == "wave.id")
    return emitter.readRegister(Register::Subgroup);
  if (name == "implicitarg.ptr") {
    emitter.getKernel().readsDriverMemory = true;
    return emitter.CreateAlignedLoad(
        call.getType(), emitter.getRegisterAddress(Register::DriverMemory),
        Align(4));
  }
  if (name == "wavefrontsize")
    return emitter.getInt32(emitter.getChip().subgroupSize);
  if (name.consume_front("mbcnt."))
    return emitter.CreateAdd(
        call.getArgOperand(1),
        emitter.callPure(countLanesBelow, emitter.readRegister(Register::Lane),
                         call.getArgOperand(0),
                         emitter.getInt32(name == "hi" ? 32 : 0)));
  return nullptr;
}

static Value *lowerSynchronization(StringRef name, CallInst &call,
                                   Emitter &emitter) {
  // These only delay or steer the instruction stream.
  if (name == "s.waitcnt" || name.starts_with("s.wait.") ||
      name.starts_with("sched.") || name == "s.nop" || name == "s.sleep" ||
      name == "s.setprio")
    return &call;
  if (name == "wave.barrier") {
    emitter.addSite(name);
    return emitter.callHook(waveBarrierHook);
  }

  bool signals = name == "s.barrier" || name == "s.barrier.signal";
  bool waits = name == "s.barrier" || name == "s.barrier.wait";
  if (!signals && !waits)
    return nullptr;
  // Barrier -1 is the workgroup's. The others are named or span a cluster.
  if (signals != waits &&
      !cast<Constant>(call.getArgOperand(0))->isAllOnesValue())
    return nullptr;
  emitter.addSite("a barrier");
  if (signals)
    emitter.callHook(signalHook);
  if (waits)
    emitter.callHook(waitHook);
  return &call;
}

/// Calls `hook` with each word of `value`, then `operands`.
template <typename Hook, typename... Operands>
static Value *exchangeWords(Emitter &emitter, Hook hook, Value *value,
                            Operands... operands) {
  return emitter.mapWords(value, [&](ArrayRef<Value *> words) {
    return emitter.callHook(hook, words[0], operands...);
  });
}

static Value *requireUniform(Value *value, Emitter &emitter) {
  if (!isa<Constant>(value))
    emitter.callHook(requireUniformHook, value);
  return value;
}

static Value *lowerDpp(CallInst &call, Emitter &emitter) {
  // mov.dpp is update.dpp without the old value.
  unsigned control = call.arg_size() - 4;
  if (!hasDppControl(emitter.getChip(), getImmediate(call, control)))
    return nullptr;
  return emitter.mapWords(
      {call.getArgOperand(0), call.getArgOperand(control - 1)},
      [&](ArrayRef<Value *> words) {
        return emitter.callHook(
            dppHook, words[0], words[1], call.getArgOperand(control),
            call.getArgOperand(control + 1), call.getArgOperand(control + 2),
            call.getArgOperand(control + 3));
      });
}

/// Trades the odd runs of `lanes` lanes in the first operand for the even runs
/// in the second.
static Value *lowerSwap(unsigned lanes, CallInst &call, Emitter &emitter) {
  Value *first = call.getArgOperand(0);
  Value *second = call.getArgOperand(1);
  Value *lane = emitter.readRegister(Register::Lane);
  Value *isOdd = emitter.CreateIsNotNull(emitter.CreateAnd(lane, lanes));
  Value *other =
      emitter.callHook(readLaneHook, emitter.CreateSelect(isOdd, first, second),
                       emitter.CreateXor(lane, lanes));
  return emitter.makePair(emitter.CreateSelect(isOdd, other, first),
                          emitter.CreateSelect(isOdd, second, other));
}

static Value *lowerCrossLane(StringRef name, CallInst &call, Emitter &emitter) {
  auto operand = [&](unsigned index) { return call.getArgOperand(index); };
  emitter.addSite(name);
  if (name == "update.dpp" || name == "mov.dpp")
    return lowerDpp(call, emitter);
  if (name == "readfirstlane")
    return exchangeWords(emitter, readFirstLaneHook, operand(0));
  if (name == "readlane")
    return exchangeWords(emitter, readLaneHook, operand(0),
                         requireUniform(operand(1), emitter));
  if (name == "ds.bpermute")
    return exchangeWords(emitter, readLaneHook, operand(1),
                         emitter.CreateLShr(operand(0), 2));
  // From 0xC000 on are the rotate and FFT modes.
  if (name == "ds.swizzle" && getImmediate(call, 1) < 0xC000)
    return exchangeWords(emitter, swizzleHook, operand(0), operand(1));
  if (name == "permlane16" || name == "permlanex16")
    return exchangeWords(
        emitter, permuteRowHook, operand(1),
        requireUniform(operand(2), emitter),
        requireUniform(operand(3), emitter),
        emitter.getInt32(name == "permlane16" ? 0 : kRowLanes));
  if (name == "permlane64")
    return exchangeWords(
        emitter, readLaneHook, operand(0),
        emitter.CreateXor(emitter.readRegister(Register::Lane), 32));
  if (name == "permlane16.swap" || name == "permlane32.swap")
    return lowerSwap(name == "permlane16.swap" ? 16 : 32, call, emitter);
  if (name == "ballot")
    return emitter.CreateZExtOrTrunc(emitter.callHook(ballotHook, operand(0)),
                                     call.getType());
  return nullptr;
}

/// With a NaN among the operands, the result is the least of the others.
static Value *lowerMedian(CallInst &call, Emitter &emitter) {
  Value *a = call.getArgOperand(0);
  Value *b = call.getArgOperand(1);
  Value *c = call.getArgOperand(2);
  Value *low = emitter.CreateMinimumNum(a, b);
  Value *high = emitter.CreateMaximumNum(a, b);
  return emitter.CreateSelect(
      emitter.CreateOr(emitter.CreateFCmpUNO(a, b),
                       emitter.CreateFCmpUNO(c, c)),
      emitter.CreateMinimumNum(low, c),
      emitter.CreateMaximumNum(low, emitter.CreateMinimumNum(high, c)));
}

static Value *lowerAMDGPUMath(StringRef name, CallInst &call,
                              Emitter &emitter) {
  if (name == "fmed3")
    return lowerMedian(call, emitter);
  if (!is_contained({"rcp", "rsq", "sqrt", "exp2", "log"}, name))
    return nullptr;

  // In f32 these instructions have no subnormals, whatever the mode register.
  auto flush = [&](Value *value) {
    return call.getType()->isFloatTy() ? emitter.flushSubnormals(value) : value;
  };
  Value *value = flush(call.getArgOperand(0));
  if (name != "rcp")
    value = emitter.CreateUnaryIntrinsic(StringSwitch<Intrinsic::ID>(name)
                                             .Case("exp2", Intrinsic::exp2)
                                             .Case("log", Intrinsic::log2)
                                             .Default(Intrinsic::sqrt),
                                         value);
  if (name == "rcp" || name == "rsq")
    value = emitter.reciprocal(value);
  return flush(value);
}

Value *sim::lowerAMDGPU(StringRef name, CallInst &call, Emitter &emitter) {
  for (auto lower : {lowerAMDGPURegister, lowerSynchronization, lowerAMDGPUMath,
                     lowerConversion, lowerCrossLane})
    if (Value *value = lower(name, call, emitter))
      return value;
  return nullptr;
}
