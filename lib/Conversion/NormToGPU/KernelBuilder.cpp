//===- KernelBuilder.cpp - Arithmetic within a kernel ---------------------===//

#include "KernelBuilder.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "norm/Dialect/Norm/IR/Norm.h"

using namespace mlir;
using namespace mlir::norm;
using arith::FastMathFlags;

constexpr auto kNoWrap =
    arith::IntegerOverflowFlags::nsw | arith::IntegerOverflowFlags::nuw;

static bool isFloat(Value value) {
  return isa<FloatType>(getElementTypeOrSelf(value));
}

int64_t KernelBuilder::getWidth(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  return type ? type.getNumElements() : 1;
}

Type KernelBuilder::getWideType(Type type, int64_t width) {
  return width == 1 ? type : VectorType::get(width, type);
}

Value KernelBuilder::index(int64_t value) {
  return arith::ConstantIndexOp::create(*this, value);
}

Value KernelBuilder::constant(double value, Type type) {
  type = getElementTypeOrSelf(type);
  if (type.isInteger())
    return arith::ConstantIntOp::create(*this, type,
                                        static_cast<int64_t>(value));
  return arith::ConstantOp::create(*this, getFloatAttr(type, value));
}

Value KernelBuilder::getThreadId() {
  return gpu::ThreadIdOp::create(*this, gpu::Dimension::x);
}

void KernelBuilder::match(Value &lhs, Value &rhs) {
  int64_t width = std::max(getWidth(lhs), getWidth(rhs));
  lhs = broadcast(lhs, width);
  rhs = broadcast(rhs, width);
}

Value KernelBuilder::add(Value lhs, Value rhs) {
  if (lhs.getType().isIndex())
    return createOrFold<arith::AddIOp>(lhs, rhs, kNoWrap);
  if (!isFloat(lhs))
    return apply<arith::AddIOp>(lhs, rhs);
  match(lhs, rhs);
  // The sign of a zero does not matter to a statistic.
  if (matchPattern(lhs, m_AnyZeroFloat()))
    return rhs;
  if (matchPattern(rhs, m_AnyZeroFloat()))
    return lhs;
  return createOrFold<arith::AddFOp>(lhs, rhs, FastMathFlags::contract);
}

Value KernelBuilder::mul(Value lhs, Value rhs) {
  if (lhs.getType().isIndex())
    return createOrFold<arith::MulIOp>(lhs, rhs, kNoWrap);
  if (!isFloat(lhs))
    return apply<arith::MulIOp>(lhs, rhs);
  match(lhs, rhs);
  return createOrFold<arith::MulFOp>(lhs, rhs, FastMathFlags::contract);
}

Value KernelBuilder::sub(Value lhs, Value rhs) {
  if (lhs.getType().isIndex())
    return createOrFold<arith::SubIOp>(lhs, rhs, kNoWrap);
  match(lhs, rhs);
  return createOrFold<arith::SubFOp>(lhs, rhs, FastMathFlags::contract);
}

Value KernelBuilder::max(Value lhs, Value rhs) {
  if (lhs.getType().isIndex())
    return createOrFold<arith::MaxUIOp>(lhs, rhs);
  return apply<arith::MaximumFOp>(lhs, rhs);
}

Value KernelBuilder::divide(Value lhs, Value rhs) {
  if (!getElementTypeOrSelf(lhs).isF32())
    return apply<arith::DivFOp>(lhs, rhs);
  Value one = broadcast(constant(1, rhs.getType()), getWidth(rhs));
  return mul(lhs, createOrFold<arith::DivFOp>(one, rhs, FastMathFlags::afn));
}

Value KernelBuilder::exp(Value value) {
  return createOrFold<math::ExpOp>(value, getElementTypeOrSelf(value).isF32()
                                              ? FastMathFlags::afn
                                              : FastMathFlags::none);
}

Value KernelBuilder::isNaN(Value value) {
  return createOrFold<arith::CmpFOp>(arith::CmpFPredicate::UNO, value, value);
}

Value KernelBuilder::div(Value lhs, Value rhs) {
  return createOrFold<arith::DivUIOp>(lhs, rhs);
}

Value KernelBuilder::rem(Value lhs, Value rhs) {
  return createOrFold<arith::RemUIOp>(lhs, rhs);
}

Value KernelBuilder::min(Value lhs, Value rhs) {
  return createOrFold<arith::MinUIOp>(lhs, rhs);
}

Value KernelBuilder::isLess(Value lhs, Value rhs) {
  return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::ult, lhs, rhs);
}

Value KernelBuilder::isEqual(Value lhs, Value rhs) {
  match(lhs, rhs);
  if (isFloat(lhs))
    return createOrFold<arith::CmpFOp>(arith::CmpFPredicate::OEQ, lhs, rhs);
  return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::eq, lhs, rhs);
}

Value KernelBuilder::isZero(Value value) {
  return isEqual(
      value, arith::ConstantOp::create(*this, getZeroAttr(value.getType())));
}

Value KernelBuilder::both(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return lhs ? lhs : rhs;
  return createOrFold<arith::AndIOp>(lhs, rhs);
}

Value KernelBuilder::select(Value mask, Value ifTrue, Value ifFalse) {
  if (!mask)
    return ifTrue;
  ifTrue = broadcast(ifTrue, std::max(getWidth(mask), getWidth(ifTrue)));
  match(ifTrue, ifFalse);
  return createOrFold<arith::SelectOp>(mask, ifTrue, ifFalse);
}

Value KernelBuilder::broadcast(Value value, int64_t width) {
  if (getWidth(value) == width)
    return value;
  return createOrFold<vector::BroadcastOp>(
      VectorType::get(width, value.getType()), value);
}

Value KernelBuilder::getElement(Value value, int64_t element) {
  if (!isa<VectorType>(value.getType()))
    return value;
  return createOrFold<vector::ExtractOp>(value, element);
}

Value KernelBuilder::buildVector(ValueRange elements) {
  if (elements.size() == 1)
    return elements[0];
  return createOrFold<vector::FromElementsOp>(
      VectorType::get(static_cast<int64_t>(elements.size()),
                      elements[0].getType()),
      elements);
}

Value KernelBuilder::shuffle(Value value, int64_t count,
                             function_ref<int64_t(int64_t)> pick) {
  if (count == 1 || getWidth(value) == 1)
    return getElement(value, pick(0));
  return createOrFold<vector::ShuffleOp>(
      value, value, llvm::map_to_vector(llvm::seq(count), pick));
}

static llvm::Align getAlignment(Value buffer, int64_t width) {
  return llvm::Align(
      std::min(width * getElementBytes(buffer.getType()), Chip::kVectorBytes));
}

/// Only a vector can be cast to or from an unsigned type, so even one element
/// of such a buffer moves as a vector.
static bool isScalarAccess(Value buffer, int64_t width) {
  return width == 1 &&
         getElementTypeOrSelf(buffer) == getBodyType(buffer.getType());
}

Value KernelBuilder::load(Value buffer, Value offset, int64_t width,
                          bool isStreaming) {
  if (isScalarAccess(buffer, width))
    return memref::LoadOp::create(*this, buffer, offset);
  Value loaded = vector::LoadOp::create(
      *this, VectorType::get(width, getElementTypeOrSelf(buffer)), buffer,
      offset, /*nontemporal=*/isStreaming, getAlignment(buffer, width));
  loaded = createOrFold<vector::BitCastOp>(
      VectorType::get(width, getBodyType(buffer.getType())), loaded);
  return width == 1 ? getElement(loaded, 0) : loaded;
}

void KernelBuilder::store(Value value, Value buffer, Value offset) {
  int64_t width = getWidth(value);
  if (isScalarAccess(buffer, width)) {
    memref::StoreOp::create(*this, value, buffer, offset);
    return;
  }
  value = createOrFold<vector::BroadcastOp>(
      VectorType::get(width, getElementTypeOrSelf(value)), value);
  value = createOrFold<vector::BitCastOp>(
      VectorType::get(width, getElementTypeOrSelf(buffer)), value);
  vector::StoreOp::create(*this, value, buffer, offset, /*nontemporal=*/false,
                          getAlignment(buffer, width));
}

SmallVector<Value> KernelBuilder::when(Value mask, Body body, Body otherwise) {
  if (!mask)
    return body();

  // The op needs the types of its results, which only its body can tell.
  Region taken;
  SmallVector<Value> values;
  {
    InsertionGuard guard(*this);
    createBlock(&taken);
    values = body();
    scf::YieldOp::create(*this, values);
  }
  auto branch =
      scf::IfOp::create(*this, ValueRange(values).getTypes(), mask,
                        /*addThenBlock=*/false,
                        /*addElseBlock=*/otherwise || !values.empty());
  branch.getThenRegion().takeBody(taken);
  if (!branch.elseBlock())
    return {};

  InsertionGuard guard(*this);
  setInsertionPointToStart(branch.elseBlock());
  auto createZero = [&](Value like) -> Value {
    return arith::ConstantOp::create(*this, getZeroAttr(like.getType()));
  };
  scf::YieldOp::create(
      *this, otherwise ? otherwise() : llvm::map_to_vector(values, createZero));
  return branch.getResults();
}

Value mlir::norm::addWorkgroupBuffer(KernelBuilder &builder, Type elementType,
                                     int64_t size) {
  auto kernel =
      builder.getBlock()->getParent()->getParentOfType<gpu::GPUFuncOp>();
  // The NVPTX backend widens three adjacent loads into a vector of four.
  int64_t perVector = Chip::kVectorBytes / getElementBytes(elementType);
  auto type = MemRefType::get(
      llvm::divideCeilSigned(size, perVector) * perVector, elementType,
      AffineMap(),
      builder.getAttr<gpu::AddressSpaceAttr>(gpu::AddressSpace::Workgroup));
  unsigned number = kernel.getNumWorkgroupAttributions();
  Value buffer = kernel.addWorkgroupAttribution(type, builder.getLoc());
  kernel.setWorkgroupAttributionAttr(
      number, builder.getStringAttr("llvm.align"),
      builder.getI64IntegerAttr(Chip::kVectorBytes));
  return buffer;
}
