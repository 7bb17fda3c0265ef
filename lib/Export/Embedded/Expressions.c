//===- Expressions.c - The arithmetic of a plan ---------------------------===//

static Value known(int64_t number) { return (Value){Known, number}; }

static bool isZero(Value value) {
  return value.state == Known && value.number == 0;
}

static Value divide(unsigned kind, int64_t lhs, int64_t rhs) {
  if (rhs == 0 || (rhs == -1 && lhs == INT64_MIN))
    return (Value){Overflowed, 0};
  int64_t floor = lhs / rhs, remainder = lhs % rhs;
  if (remainder != 0 && (remainder < 0) != (rhs < 0)) {
    floor -= 1;
    remainder += rhs;
  }
  return known(kind == Modulo ? remainder
                              : floor + (kind == CeilDivide && remainder != 0));
}

static Value combine(unsigned kind, Value left, Value right) {
  int64_t lhs = left.number, rhs = right.number, result = 0;
  bool overflows = false;
  if (kind == And && (isZero(left) || isZero(right)))
    return known(0);
  if (left.state != Known || right.state != Known)
    return left.state > right.state ? left : right;
  switch (kind) {
  case Add:
    overflows = __builtin_add_overflow(lhs, rhs, &result);
    break;
  case Multiply:
    overflows = __builtin_mul_overflow(lhs, rhs, &result);
    break;
  case Minimum:
    return lhs < rhs ? left : right;
  case Maximum:
    return lhs < rhs ? right : left;
  case Equal:
    return known(lhs == rhs);
  case Less:
    return known(lhs < rhs);
  case And:
    return right;
  default:
    return divide(kind, lhs, rhs);
  }
  return (Value){overflows ? Overflowed : Known, result};
}

/// Only the first `numKnown` parameters have their layouts yet.
static Value compute(const Call *call, Expression expression, int numKnown) {
  int64_t lhs = expression.lhs, rhs = expression.rhs;
  if ((expression.kind == Stride || expression.kind == Offset) &&
      lhs >= numKnown)
    return (Value){Pending, 0};
  switch (expression.kind) {
  case Constant:
    return known(lhs);
  case Dimension:
    return known(call->buffers[lhs].shape.sizes[rhs]);
  case Stride:
    return known(call->buffers[lhs].shape.strides[rhs]);
  case Offset:
    return combine(Add, known(call->buffers[lhs].shape.offset),
                   known((int64_t)call->buffers[lhs].excess /
                         call->plan->parameters[lhs].width));
  case Processors:
    return known(call->processors);
  case WorkgroupBytes:
    return known(call->workgroupBytes);
  default:
    return combine(expression.kind, call->values[lhs], call->values[rhs]);
  }
}

/// The value of an expression that must be a size, or else a negative number.
static int64_t getSize(const Call *call, uint32_t expression) {
  Value value = call->values[expression];
  return value.state == Known ? value.number : -1;
}
