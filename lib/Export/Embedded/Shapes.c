//===- Shapes.c - Hold a call's tensors against its plan ------------------===//

/// A stride that overflows is left for `measure` to refuse.
static int64_t multiplySaturating(int64_t lhs, int64_t rhs) {
  int64_t product;
  return __builtin_mul_overflow(lhs, rhs, &product) ? INT64_MAX : product;
}

static void getDenseStrides(const Shape *shape, int64_t *strides) {
  int64_t stride = 1;
  for (int axis = shape->rank; axis-- > 0;) {
    strides[axis] = stride;
    stride = multiplySaturating(stride, shape->sizes[axis]);
  }
}

/// Negative if a size is, or if the product overflows.
static int64_t getDenseBytes(const Shape *shape, int64_t bytes) {
  for (int axis = 0; axis < shape->rank; ++axis)
    if (shape->sizes[axis] < 0 ||
        __builtin_mul_overflow(bytes, shape->sizes[axis], &bytes))
      return -1;
  return bytes;
}

/// Sets `bytes`, unless it overflows.
static bool measure(Shape *shape, int width) {
  int64_t last = shape->offset;
  shape->bytes = 0;
  if (getDenseBytes(shape, width) == 0)
    return true;
  for (int axis = 0; axis < shape->rank; ++axis)
    if (__builtin_add_overflow(
            last,
            multiplySaturating(shape->strides[axis], shape->sizes[axis] - 1),
            &last))
      return false;
  if (last >= INT64_MAX / width)
    return false;
  shape->bytes = (uint64_t)((last + 1) * width);
  return true;
}

/// Whether each axis steps over all of the others that have no larger stride.
static bool hasDistinctElements(const Shape *shape) {
  for (int axis = 0; axis < shape->rank; ++axis) {
    int64_t reach = 0;
    if (shape->sizes[axis] <= 1)
      continue;
    for (int inner = 0; inner < shape->rank; ++inner)
      if (inner != axis && shape->sizes[inner] > 1 &&
          shape->strides[inner] <= shape->strides[axis] &&
          __builtin_add_overflow(reach,
                                 multiplySaturating(shape->strides[inner],
                                                    shape->sizes[inner] - 1),
                                 &reach))
        return false;
    if (shape->strides[axis] <= reach)
      return false;
  }
  return true;
}

/// Makes a result as dense as its `declared` strides allow. If those are in the
/// way, as in a transpose, the dynamic strides go outside them.
static void chooseStrides(Shape *shape, const int64_t *declared) {
  int64_t outside = 1;
  getDenseStrides(shape, shape->strides);
  for (int axis = 0; declared && axis < shape->rank; ++axis) {
    if (declared[axis] == kDynamic)
      continue;
    int64_t span = multiplySaturating(declared[axis], shape->sizes[axis]);
    shape->strides[axis] = declared[axis];
    outside = span > outside ? span : outside;
  }
  if (!declared || hasDistinctElements(shape))
    return;
  for (int axis = shape->rank; axis-- > 0;) {
    if (declared[axis] != kDynamic)
      continue;
    shape->strides[axis] = outside;
    outside = multiplySaturating(outside, shape->sizes[axis]);
  }
}

static bool appendShape(const Call *call, int number) {
  const Shape *shape = &call->buffers[number].shape;
  int64_t dense[kMaxRank];
  bool isDense = shape->offset == 0;
  getDenseStrides(shape, dense);
  for (int axis = 0; axis < shape->rank; ++axis)
    isDense = isDense && dense[axis] == shape->strides[axis];
  return appendType(call->error, &call->plan->parameters[number], shape->rank,
                    shape->sizes, isDense ? NULL : shape->strides,
                    shape->offset);
}

static bool appendArguments(const Call *call) {
  append(call->error, "; @%s was called with (", call->plan->name);
  for (int number = 0; number < call->plan->numArguments; ++number) {
    append(call->error, "%s", number ? ", " : "");
    appendShape(call, number);
  }
  return append(call->error, ")");
}

static bool appendOutOfRange(const Call *call) {
  append(call->error, " is out of range");
  return appendArguments(call);
}

static bool checkLayout(Call *call, int number) {
  const Parameter *parameter = &call->plan->parameters[number];
  Shape *shape = &call->buffers[number].shape;
  for (int axis = 0; axis < shape->rank; ++axis)
    if (shape->strides[axis] < 0)
      return append(expected(call, number),
                    "have no negative stride, but got %" PRId64
                    " along axis %d",
                    shape->strides[axis], axis);
  if (shape->offset < 0)
    return append(expected(call, number),
                  "have no negative offset, but got %" PRId64, shape->offset);
  if (!measure(shape, parameter->width)) {
    append(expected(call, number), "span less than 2^63 bytes, but got ");
    return appendShape(call, number);
  }
  if (shape->bytes == 0)
    return true;

  int64_t dense[kMaxRank];
  const int64_t *wanted = parameter->strides ? parameter->strides : dense;
  getDenseStrides(shape, dense);
  // Nothing steps along an axis of one element.
  for (int axis = 0; axis < shape->rank; ++axis)
    if (wanted[axis] != kDynamic && wanted[axis] != shape->strides[axis] &&
        shape->sizes[axis] > 1)
      return append(expected(call, number),
                    "%s stride %" PRId64 " along axis %d, but got %" PRId64,
                    parameter->strides ? "have" : "be dense, with",
                    wanted[axis], axis, shape->strides[axis]);
  if (parameter->offset != kDynamic && parameter->offset != shape->offset)
    return append(expected(call, number),
                  "have offset %" PRId64 ", but got %" PRId64,
                  parameter->offset, shape->offset);
  if (number < call->plan->numArguments || hasDistinctElements(shape))
    return true;
  append(expected(call, number),
         "have a place for each element, but the axes of ");
  appendShape(call, number);
  return append(call->error, " overlap");
}

/// The buffer holds the sizes that `tensor` must have, and then takes its own.
static bool bindTensor(Call *call, int number, const normc_tensor *tensor) {
  const Parameter *parameter = &call->plan->parameters[number];
  Shape *shape = &call->buffers[number].shape;
  if (!tensor || tensor->rank < 0 || (tensor->rank > 0 && !tensor->sizes))
    return append(expected(call, number), "be a tensor with its sizes");
  bool conforms = tensor->rank == shape->rank;
  for (int axis = 0; conforms && axis < shape->rank; ++axis)
    conforms = shape->sizes[axis] == kDynamic ||
               shape->sizes[axis] == tensor->sizes[axis];
  if (!conforms) {
    append(expected(call, number), "be ");
    appendType(call->error, parameter, shape->rank, shape->sizes,
               parameter->strides, parameter->offset);
    append(call->error, ", but got ");
    return appendType(call->error, parameter, tensor->rank, tensor->sizes,
                      tensor->strides, tensor->offset);
  }

  call->buffers[number].address = (uintptr_t)tensor->data;
  shape->offset = tensor->offset;
  for (int axis = 0; axis < shape->rank; ++axis)
    shape->sizes[axis] = tensor->sizes[axis];
  if (getDenseBytes(shape, parameter->width) < 0) {
    append(expected(call, number),
           "have no negative size and under 2^63 bytes, but got ");
    return appendType(call->error, parameter, shape->rank, shape->sizes, NULL,
                      0);
  }
  if (tensor->strides)
    memcpy(shape->strides, tensor->strides,
           (size_t)shape->rank * sizeof(int64_t));
  else
    chooseStrides(
        shape, number < call->plan->numArguments ? NULL : parameter->strides);
  return checkLayout(call, number);
}

/// Computes the expressions, and checks the requirements that it can.
static bool evaluate(Call *call, int numKnown) {
  const Plan *plan = call->plan;
  for (int id = 0; id < plan->numExpressions; ++id)
    call->values[id] = compute(call, plan->expressions[id], numKnown);
  for (int i = 0; i < plan->numRequirements; ++i) {
    const Requirement *requirement = &plan->requirements[i];
    Value holds = call->values[requirement->condition];
    if (isZero(holds) || holds.state == Overflowed) {
      fail(call->error, requirement->location, "%s", requirement->message);
      return appendArguments(call);
    }
  }
  return true;
}

/// Takes the tensors among `arguments`, and sizes the results and the
/// workspace.
static bool bindArguments(Call *call, const void *const *arguments) {
  const Plan *plan = call->plan;
  memset(call->buffers, 0,
         (size_t)(plan->numParameters + 1) * sizeof(call->buffers[0]));
  for (int number = 0; number < plan->numArguments; ++number) {
    const Parameter *parameter = &plan->parameters[number];
    Shape *shape = &call->buffers[number].shape;
    shape->rank = parameter->rank;
    for (int axis = 0; axis < shape->rank; ++axis) {
      Expression size = plan->expressions[parameter->sizes[axis]];
      shape->sizes[axis] = size.kind == Constant ? size.lhs : kDynamic;
    }
    if (!parameter->isScalar && !bindTensor(call, number, arguments[number]))
      return false;
  }
  if (!evaluate(call, plan->numArguments))
    return false;

  for (int number = plan->numArguments; number < plan->numParameters;
       ++number) {
    const Parameter *parameter = &plan->parameters[number];
    Shape *shape = &call->buffers[number].shape;
    shape->rank = parameter->rank;
    for (int axis = 0; axis < shape->rank; ++axis)
      shape->sizes[axis] = getSize(call, parameter->sizes[axis]);
    if (getDenseBytes(shape, parameter->width) < 0) {
      fail(call->error, plan->location, "the size of ");
      appendBuffer(call, number);
      return appendOutOfRange(call);
    }
  }

  int64_t bytes = getSize(call, plan->workspaceBytes);
  if (bytes < 0) {
    fail(call->error, plan->location, "the size of the workspace");
    return appendOutOfRange(call);
  }
  call->buffers[plan->numParameters].shape.bytes = (uint64_t)bytes;
  return true;
}
