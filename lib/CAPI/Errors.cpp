//===- Errors.cpp - Versions, errors and buffers --------------------------===//

#include "Handles.h"

using namespace normc;

uint32_t normGetApiVersion() {
  return NORM_API_VERSION_MAJOR << 16 | NORM_API_VERSION_MINOR;
}

const char *normGetVersion() { return NORM_VERSION; }

NormError *capi::makeError(NormErrorCode code, const llvm::Twine &message) {
  return new NormError{code, {message.str()}};
}

NormError *capi::makeError(NormErrorCode code, const runtime::Error &error) {
  return new NormError{code, error};
}

NormError *capi::requireNonNull(
    std::initializer_list<std::pair<const char *, bool>> parameters) {
  for (auto [name, isPresent] : parameters)
    if (!isPresent)
      return makeError(NORM_ERROR_INVALID_ARGUMENT,
                       "'" + llvm::Twine(name) + "' is null");
  return nullptr;
}

NormErrorCode normErrorGetCode(const NormError *error) {
  return error ? error->code : NORM_SUCCESS;
}

const char *normErrorGetMessage(const NormError *error) {
  return error ? error->error.message.c_str() : nullptr;
}

const char *normErrorGetLocation(const NormError *error) {
  return error ? error->error.location.c_str() : nullptr;
}

void normErrorDestroy(NormError *error) { delete error; }

const char *normBufferGetData(const NormBuffer *buffer) {
  return buffer ? buffer->bytes.c_str() : nullptr;
}

size_t normBufferGetSize(const NormBuffer *buffer) {
  return buffer ? buffer->bytes.size() : 0;
}

void normBufferDestroy(NormBuffer *buffer) { delete buffer; }
