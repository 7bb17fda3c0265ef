//===- Plan.h - How to run a compiled function ------------------*- C++ -*-===//
//
// A plan is the compiler's host function as data: the integer arithmetic that
// turns argument shapes into result shapes, workspace size and grids, and the
// launches that use them. Conditions on the launches pick among variants.
//
//===----------------------------------------------------------------------===//

#ifndef NORM_RUNTIME_PLAN_H
#define NORM_RUNTIME_PLAN_H

#include "norm/Runtime/Result.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace normc::runtime {

/// A kernel gets addresses that are multiples of this.
constexpr uint64_t kBufferAlignment = 16;

/// A size, a stride or an offset that a signature leaves to the caller.
constexpr int64_t kDynamicSize = -1;

// The values of the enums below are stored in bundles: only append.

enum class ElementType : uint8_t {
  F16,
  BF16,
  F32,
  F64,
  I8,
  UI8,
  I16,
  UI16,
  I32,
  UI32,
  I64,
  F8E4M3FN,
  F8E5M2,
  F8E4M3FNUZ,
  F8E5M2FNUZ,
  /// A byte that is 0 or 1.
  I1,
};

/// The size of one element.
uint32_t getByteWidth(ElementType type);

/// The type as MLIR spells it.
const char *getName(ElementType type);

/// An index into `Plan::expressions`.
using ExpressionId = uint32_t;

/// One step of signed 64-bit arithmetic. Comparisons give 0 or 1.
struct Expression {
  enum class Kind : uint8_t {
    Constant,  ///< The number `lhs`.
    Dimension, ///< The size of axis `rhs` of argument `lhs`.
    // In this group, `lhs` and `rhs` are the ids of earlier expressions.
    Add,
    Multiply,
    FloorDivide,
    CeilDivide,
    Modulo,
    Minimum,
    Maximum,
    Equal,
    Less,
    /// 0 if either is 0, even if the other overflowed. Otherwise `rhs`.
    And,
    // Tensors are numbered through the arguments and then the results.
    Stride,         ///< The stride of axis `rhs` of tensor `lhs`.
    Offset,         ///< The offset of tensor `lhs`.
    Processors,     ///< `DeviceLimits::processors`.
    WorkgroupBytes, ///< `DeviceLimits::workgroupBytes`.
  };
  Kind kind = Kind::Constant;
  int64_t lhs = 0;
  int64_t rhs = 0;
};

/// An argument or a result of a function.
struct Parameter {
  ElementType type = ElementType::F32;
  /// A scalar is passed by value and has no shape. Results are never scalars.
  bool isScalar = false;
  /// An argument's sizes are each a constant or its own `Dimension`.
  std::vector<ExpressionId> shape;
  /// In elements, or `kDynamicSize`. No strides means dense and row-major.
  std::vector<int64_t> strides = {};
  int64_t offset = 0;
};

/// Something that the shapes, the layouts or the device must satisfy.
struct Requirement {
  ExpressionId condition = 0;
  std::string message;
  std::string location;
};

/// One parameter of a kernel.
struct KernelArgument {
  enum class Kind : uint8_t {
    Argument,  ///< Argument `index`: a tensor's address or a scalar's value.
    Result,    ///< The address of result `index`.
    Workspace, ///< The workspace's address plus expression `index`, in bytes.
    Integer,   ///< Expression `index`, as 64 bits.
  };
  Kind kind = Kind::Argument;
  uint32_t index = 0;
};

/// One kernel launch. It is skipped when its grid is empty.
struct Launch {
  std::string kernel;
  std::array<ExpressionId, 3> grid = {};
  std::array<uint32_t, 3> block = {};
  std::vector<KernelArgument> arguments;
  /// It is also skipped at the first of these that is 0.
  std::vector<ExpressionId> conditions = {};
  // The rest is as in `KernelCall`.
  uint32_t clusterSize = 1;
  uint32_t workgroupBytes = 0;
  bool isCooperative = false;
  bool isDependent = false;
};

struct Plan {
  std::string name;
  /// `file:line:column` of the function, for error messages.
  std::string location;
  std::vector<Expression> expressions;
  std::vector<Parameter> arguments;
  std::vector<Parameter> results;
  std::vector<Requirement> requirements;
  ExpressionId workspaceBytes = 0;
  std::vector<Launch> launches;
};

/// Checks that every index and enumerator in `plan` is in range, so that it is
/// safe to evaluate.
Status verifyPlan(const Plan &plan);

} // namespace normc::runtime

#endif // NORM_RUNTIME_PLAN_H
