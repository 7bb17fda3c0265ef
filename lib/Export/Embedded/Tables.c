//===- Tables.c - Launch plans as constant data ---------------------------===//

#include <dlfcn.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Addresses, scalars and the code itself are all handled as 64-bit words.
#if UINTPTR_MAX != UINT64_MAX || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the host must be 64-bit and little-endian"
#endif

enum { kDynamic = -1 };

/// One step of signed arithmetic. From `Add` on, it reads two earlier steps.
typedef struct {
  enum {
    Constant,
    Dimension,
    Stride,
    Offset,
    Processors,
    WorkgroupBytes,
    Add,
    Multiply,
    FloorDivide,
    CeilDivide,
    Modulo,
    Minimum,
    Maximum,
    Equal,
    Less,
    And
  } kind;
  int64_t lhs, rhs;
} Expression;

/// An argument or a result.
typedef struct {
  const char *element;
  int width;
  bool isScalar;
  int rank;
  /// An expression for each axis.
  const uint32_t *sizes;
  /// Null if it is dense.
  const int64_t *strides;
  int64_t offset;
} Parameter;

typedef struct {
  uint32_t condition;
  const char *message, *location;
} Requirement;

typedef struct {
  /// `index` is a parameter for the first, and an expression for the others.
  enum { FromParameter, FromWorkspace, FromExpression } kind;
  uint32_t index;
} KernelArgument;

typedef struct {
  /// An index into the program's kernels.
  int kernel;
  uint32_t grid[3], block[3], clusterSize, workgroupBytes;
  bool isCooperative, isDependent;
  int numConditions;
  const uint32_t *conditions;
  int numArguments;
  const KernelArgument *arguments;
} Launch;

typedef struct {
  const char *name, *location;
  int numExpressions;
  const Expression *expressions;
  /// The arguments, and then the results.
  int numArguments, numParameters;
  const Parameter *parameters;
  int numRequirements;
  const Requirement *requirements;
  uint32_t workspaceBytes;
  int numLaunches;
  const Launch *launches;
} Plan;

typedef struct {
  const char *name;
  bool hasDynamicWorkgroupMemory;
} Kernel;

/// All of the functions, compiled for one chip.
typedef struct {
  const char *chip;
  enum { PTX, Cubin, HSACO } format;
  const uint64_t *code;
  int numKernels;
  const Kernel *kernels;
  const Plan *plans;
} Program;

/// An overflow is an error only where it is used, so that a requirement can
/// explain it first, and a variant that is not taken does no harm.
typedef struct {
  enum { Known, Overflowed, Pending } state;
  int64_t number;
} Value;

typedef struct {
  uint64_t address;
  Shape shape;
  /// The bytes by which the address is rounded down for the kernels.
  uint64_t excess;
} Buffer;

/// All of the state of one call, which lives on the caller's stack.
typedef struct {
  const Plan *plan;
  int processors, workgroupBytes;
  normc_error *error;
  /// The parameters, and then the workspace.
  Buffer buffers[kMaxParameters + 1];
  Value values[kMaxExpressions];
} Call;
