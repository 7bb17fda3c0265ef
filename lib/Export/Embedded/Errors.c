//===- Errors.c - Messages, written without allocating --------------------===//
//
// Each of these returns false, as does any function that has failed.
//
//===----------------------------------------------------------------------===//

static bool appendList(normc_error *error, const char *format, va_list values) {
  if (error) {
    size_t length = strlen(error->message);
    vsnprintf(error->message + length, sizeof(error->message) - length, format,
              values);
  }
  return false;
}

__attribute__((format(printf, 2, 3))) static bool
append(normc_error *error, const char *format, ...) {
  va_list values;
  va_start(values, format);
  appendList(error, format, values);
  va_end(values);
  return false;
}

__attribute__((format(printf, 3, 4))) static bool
fail(normc_error *error, const char *location, const char *format, ...) {
  va_list values;
  if (error) {
    error->message[0] = error->location[0] = '\0';
    strncat(error->location, location, sizeof(error->location) - 1);
  }
  va_start(values, format);
  appendList(error, format, values);
  va_end(values);
  return false;
}

static bool appendBuffer(const Call *call, int number) {
  const Plan *plan = call->plan;
  if (number < plan->numArguments)
    return append(call->error, "argument %d", number);
  if (number < plan->numParameters)
    return append(call->error, "result %d", number - plan->numArguments);
  return append(call->error, "the workspace");
}

static bool appendNumber(normc_error *error, const char *before,
                         int64_t number) {
  return number == kDynamic ? append(error, "%s?", before)
                            : append(error, "%s%" PRId64, before, number);
}

/// As MLIR spells it, with a layout only if there are `strides`.
static bool appendType(normc_error *error, const Parameter *parameter, int rank,
                       const int64_t *sizes, const int64_t *strides,
                       int64_t offset) {
  if (parameter->isScalar)
    return append(error, "%s", parameter->element);
  append(error, "tensor<");
  for (int axis = 0; axis < rank; ++axis)
    appendNumber(error, axis ? "x" : "", sizes[axis]);
  append(error, "%s%s", rank > 0 ? "x" : "", parameter->element);
  if (strides) {
    append(error, ", strided<[");
    for (int axis = 0; axis < rank; ++axis)
      appendNumber(error, axis ? ", " : "", strides[axis]);
    append(error, "]");
    if (offset != 0)
      appendNumber(error, ", offset: ", offset);
    append(error, ">");
  }
  return append(error, ">");
}

/// Starts a message about parameter `number`, up to its verb.
static normc_error *expected(const Call *call, int number) {
  fail(call->error, call->plan->location, "expected ");
  appendBuffer(call, number);
  append(call->error, " of @%s to ", call->plan->name);
  return call->error;
}
