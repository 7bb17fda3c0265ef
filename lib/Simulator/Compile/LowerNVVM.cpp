//===- LowerNVVM.cpp - NVIDIA's intrinsics --------------------------------===//
//
// Approximate instructions are computed at full precision, which lies within
// their error bounds. Their treatment of subnormals is kept.
//
//===----------------------------------------------------------------------===//

#include "Compile/Lowering.h"
#include "Execute/Thread.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace normc;
using namespace normc::sim;

static constexpr uint32_t kWarpSize = 32;

//===----------------------------------------------------------------------===//
// Hooks
//===----------------------------------------------------------------------===//

static void checkMember(Thread &thread, const Site &site, uint32_t members,
                        unsigned lane) {
  if (!(members & laneBit(lane)))
    thread.trap(site, site.name + " involves lane " + utostr(lane) +
                          ", which is not in its member mask 0x" +
                          utohexstr(members, /*LowerCase=*/true, /*Width=*/8));
}

namespace {
enum ShuffleMode : uint8_t { Up, Down, Butterfly, Index };
} // namespace

/// Returns the value, and in bit 32 whether the source lane was in range.
template <ShuffleMode Mode>
static uint64_t shuffleHook(Thread &thread, const Site &site, uint32_t members,
                            uint32_t value, uint32_t operand, uint32_t bounds) {
  int lane = static_cast<int>(thread.getLane());
  int distance = static_cast<int>(operand % kWarpSize);
  int segment = static_cast<int>((bounds >> 8) % kWarpSize);
  int limit =
      (lane & segment) | (static_cast<int>(bounds % kWarpSize) & ~segment);
  std::array sources = {lane - distance, lane + distance, lane ^ distance,
                        (lane & segment) | (distance & ~segment)};
  bool inRange = Mode == Up ? sources[Mode] >= limit : sources[Mode] <= limit;
  int source = inRange ? sources[Mode] : lane;

  checkMember(thread, site, members, lane);
  checkMember(thread, site, members, source);
  return Make_64(inRange, thread.exchange(site, value, source, members));
}

/// Returns the lanes that vote true, and in the high half those that vote
/// false.
static uint64_t voteHook(Thread &thread, const Site &site, uint32_t members,
                         uint32_t vote) {
  checkMember(thread, site, members, thread.getLane());
  uint64_t ballot = 0;
  for (unsigned lane : LaneRange{thread.join(site, {members, 0, vote})})
    ballot |= laneBit(thread.getValueOf(lane) ? lane : lane + kWarpSize);
  return ballot;
}

static void warpBarrierHook(Thread &thread, const Site &site,
                            uint32_t members) {
  checkMember(thread, site, members, thread.getLane());
  Collective barrier;
  barrier.members = members;
  barrier.ordersMemory = true;
  thread.join(site, barrier);
}

static uint32_t barrierHook(Thread &thread, const Site &site, uint32_t vote) {
  thread.arrive(site);
  return thread.wait(site, vote);
}

static void barrierCountHook(Thread &thread, const Site &site, uint32_t count) {
  if (count != alignTo(thread.getBlockThreads(), kWarpSize))
    thread.trap(site, "a barrier for " + utostr(count) + " of the block's " +
                          utostr(thread.getBlockThreads()) +
                          " threads is not supported");
}

static uint32_t permuteBytes(uint32_t low, uint32_t high, uint32_t selectors) {
  uint32_t result = 0;
  for (unsigned index = 0; index < 4; ++index) {
    uint32_t selector = selectors >> (4 * index);
    uint32_t byte = (Make_64(high, low) >> (8 * (selector & 7))) & 0xFF;
    if (selector & 8)
      byte = byte & 0x80 ? 0xFF : 0;
    result |= byte << (8 * index);
  }
  return result;
}

//===----------------------------------------------------------------------===//
// Lowering
//===----------------------------------------------------------------------===//

static Value *lowerRegister(StringRef name, Emitter &emitter) {
  if (name == "warpsize")
    return emitter.getInt32(kWarpSize);
  if (name == "laneid")
    return emitter.readRegister(Register::Lane);
  if (name == "warpid")
    return emitter.readRegister(Register::Subgroup);
  if (name == "envreg1" || name == "envreg2") {
    emitter.getKernel().readsDriverMemory = true;
    return emitter.readRegister(Register::DriverMemory, name == "envreg1");
  }

  auto [base, axisName] = name.split('.');
  auto which = StringSwitch<std::optional<Register>>(base)
                   .Case("tid", Register::ThreadId)
                   .Case("ctaid", Register::BlockId)
                   .Case("ntid", Register::BlockSize)
                   .Case("nctaid", Register::GridSize)
                   .Default(std::nullopt);
  size_t axis = StringRef("xyz").find(axisName);
  if (!which || axis == StringRef::npos)
    return nullptr;
  return emitter.readRegister(*which, axis);
}

static Value *lowerShuffle(StringRef name, CallInst &call, Emitter &emitter) {
  auto hook = StringSwitch<decltype(&shuffleHook<Up>)>(name)
                  .StartsWith("up", shuffleHook<Up>)
                  .StartsWith("down", shuffleHook<Down>)
                  .StartsWith("bfly", shuffleHook<Butterfly>)
                  .Default(shuffleHook<Index>);
  emitter.addSite("shfl.sync." + name.split('.').first);
  Value *value = call.getArgOperand(1);
  Value *packed =
      emitter.callHook(hook, call.getArgOperand(0),
                       emitter.CreateBitCast(value, emitter.getInt32Ty()),
                       call.getArgOperand(2), call.getArgOperand(3));
  Value *result = emitter.CreateBitCast(
      emitter.CreateTrunc(packed, emitter.getInt32Ty()), value->getType());
  if (!call.getType()->isStructTy())
    return result;
  return emitter.makePair(
      result, emitter.CreateIsNotNull(emitter.CreateLShr(packed, 32)));
}

static Value *lowerVote(StringRef mode, CallInst &call, Emitter &emitter) {
  emitter.addSite("vote.sync." + mode);
  Value *packed =
      emitter.callHook(voteHook, call.getArgOperand(0), call.getArgOperand(1));
  Value *ayes = emitter.CreateTrunc(packed, emitter.getInt32Ty());
  Value *all = emitter.CreateIsNull(emitter.CreateLShr(packed, kWarpSize));
  if (mode == "all")
    return all;
  if (mode == "any")
    return emitter.CreateIsNotNull(ayes);
  if (mode == "uni")
    return emitter.CreateOr(all, emitter.CreateIsNull(ayes));
  return ayes;
}

static Value *lowerBarrier(StringRef name, CallInst &call, Emitter &emitter) {
  if (name.starts_with("arrive"))
    return nullptr;
  emitter.addSite("a barrier");
  if (name.ends_with(".count"))
    emitter.callHook(barrierCountHook, call.getArgOperand(1));
  if (!name.consume_front("red."))
    return emitter.callHook(barrierHook, emitter.getFalse());

  Value *vote = call.getArgOperand(call.arg_size() - 1);
  if (name.starts_with("and"))
    return emitter.CreateIsNull(
        emitter.callHook(barrierHook, emitter.CreateNot(vote)));
  Value *count = emitter.callHook(barrierHook, vote);
  return name.starts_with("or") ? emitter.CreateIsNotNull(count) : count;
}

/// div.approx multiplies by a reciprocal, which is zero above 2^126.
static Value *divideApproximately(Value *dividend, Value *divisor,
                                  Emitter &emitter) {
  Value *inverse = emitter.flushSubnormals(emitter.reciprocal(divisor));
  return emitter.CreateSelect(
      emitter.CreateFCmpOEQ(inverse, ConstantFP::getZero(inverse->getType())),
      emitter.CreateFMul(dividend, inverse),
      emitter.CreateFDiv(dividend, divisor));
}

static Value *emitMath(StringRef name, ArrayRef<Value *> operands,
                       Emitter &emitter) {
  StringRef operation = name.split('.').first;
  if (operation == "rcp")
    return emitter.reciprocal(operands[0]);
  if (operation == "rsqrt")
    return emitter.reciprocal(
        emitter.CreateUnaryIntrinsic(Intrinsic::sqrt, operands[0]));
  if (name.starts_with("div.approx"))
    return divideApproximately(operands[0], operands[1], emitter);
  if (operation == "div")
    return emitter.CreateFDiv(operands[0], operands[1]);
  if (operation == "add")
    return emitter.CreateFAdd(operands[0], operands[1]);
  if (operation == "mul")
    return emitter.CreateFMul(operands[0], operands[1]);

  auto id = StringSwitch<Intrinsic::ID>(operation)
                .Case("sqrt", Intrinsic::sqrt)
                .Case("ex2", Intrinsic::exp2)
                .Case("lg2", Intrinsic::log2)
                .Case("sin", Intrinsic::sin)
                .Case("cos", Intrinsic::cos)
                .Case("fabs", Intrinsic::fabs)
                .Case("fma", Intrinsic::fma)
                .Case("fmin", Intrinsic::minimumnum)
                .Case("fmax", Intrinsic::maximumnum)
                .Default(Intrinsic::not_intrinsic);
  if (id == Intrinsic::not_intrinsic)
    return nullptr;
  return emitter.CreateIntrinsic(id, operands[0]->getType(), operands);
}

static Value *lowerMath(StringRef name, CallInst &call, Emitter &emitter) {
  // Directed rounding, saturation and the like are not modelled.
  static constexpr std::array<StringLiteral, 10> kKnownModifiers = {
      "approx", "full", "rn",    "ftz",  "f",
      "d",      "f16",  "f16x2", "bf16", "bf16x2"};
  if (!call.getType()->isFPOrFPVectorTy())
    return nullptr;
  for (StringRef modifier : drop_begin(split(name, '.')))
    if (!is_contained(kKnownModifiers, modifier))
      return nullptr;

  auto flush = [&](Value *value) {
    return name.contains(".ftz") ? emitter.flushSubnormals(value) : value;
  };
  SmallVector<Value *> operands;
  for (Value *operand : call.args()) {
    if (operand->getType() != call.getType())
      return nullptr;
    operands.push_back(flush(operand));
  }
  Value *result = emitMath(name, operands, emitter);
  return result ? flush(result) : nullptr;
}

/// The first operand goes to the high half.
static Value *lowerPackedConversion(CallInst &call, Emitter &emitter) {
  Value *result = PoisonValue::get(call.getType());
  for (unsigned index = 0; index < 2; ++index)
    result = emitter.CreateInsertElement(
        result,
        emitter.CreateFPTrunc(call.getArgOperand(1 - index),
                              call.getType()->getScalarType()),
        index);
  return result;
}

Value *sim::lowerNVVM(StringRef name, CallInst &call, Emitter &emitter) {
  if (Value *value = lowerCluster(name, call, emitter))
    return value;
  if (Value *value = lowerConversion(name, call, emitter))
    return value;
  if (name.consume_front("cp.async."))
    return lowerAsyncCopy(name, call, emitter);
  if (name.consume_front("read.ptx.sreg."))
    return lowerRegister(name, emitter);
  if (name.consume_front("shfl.sync."))
    return lowerShuffle(name, call, emitter);
  if (name.consume_front("barrier.cta."))
    return lowerBarrier(name, call, emitter);
  if (name.starts_with("vote.") && name.ends_with(".sync"))
    return lowerVote(name.split('.').second.split('.').first, call, emitter);
  if (name == "bar.warp.sync") {
    emitter.addSite(name);
    return emitter.callHook(warpBarrierHook, call.getArgOperand(0));
  }
  if (name == "membar.gl" || name == "membar.sys")
    return emitReleaseFence(emitter);
  // Accesses take effect at once, and a launch ends before the next begins.
  if (name.starts_with("membar.") || name.starts_with("griddepcontrol.") ||
      name == "nanosleep")
    return &call;
  if (name == "prmt")
    return emitter.callPure(permuteBytes, call.getArgOperand(0),
                            call.getArgOperand(1), call.getArgOperand(2));
  if (name == "f2f16.rn" || name == "f2bf16.rn")
    return emitter.CreateFPTrunc(call.getArgOperand(0), call.getType());
  if (name == "ff2f16x2.rn" || name == "ff2bf16x2.rn")
    return lowerPackedConversion(call, emitter);
  return lowerMath(name, call, emitter);
}
