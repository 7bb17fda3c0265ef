//===- Bundle.cpp - Write and read the .normc file ------------------------===//
//
// docs/runtime.md gives the layout. `transferFields` lists each record's fields
// once for both directions, so that the writer and the reader cannot disagree.
//
//===----------------------------------------------------------------------===//

#include "norm/Runtime/Bundle.h"

#include "Format.h"

#include <type_traits>

using namespace normc::runtime;

/// As in PNG, a transfer in text mode damages the first and last bytes.
static constexpr std::string_view kMagic = "\x89NORMC\r\n";

/// 64-bit FNV-1a. Each step is a bijection, so no change to one byte is missed.
static uint64_t computeChecksum(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (char byte : bytes)
    hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

template <typename Archive, typename Record>
static void transferFields(Archive &archive, Record &record) {
  using T = std::remove_const_t<Record>;
  if constexpr (std::is_same_v<T, Expression>)
    archive(record.kind, record.lhs, record.rhs);
  else if constexpr (std::is_same_v<T, Parameter>)
    archive(record.type, record.isScalar, record.shape);
  else if constexpr (std::is_same_v<T, Requirement>)
    archive(record.condition, record.message, record.location);
  else if constexpr (std::is_same_v<T, KernelArgument>)
    archive(record.kind, record.index);
  else if constexpr (std::is_same_v<T, Launch>)
    archive(record.kernel, record.grid[0], record.grid[1], record.grid[2],
            record.block[0], record.block[1], record.block[2],
            record.arguments);
  else if constexpr (std::is_same_v<T, Plan>)
    archive(record.name, record.location, record.expressions, record.arguments,
            record.results, record.requirements, record.workspaceBytes,
            record.launches);
  else
    archive(record.chip, record.format, record.code, record.bitcode,
            record.functions);

  if (archive.getVersion() < 2)
    return;
  if constexpr (std::is_same_v<T, Parameter>)
    archive(record.strides, record.offset);
  else if constexpr (std::is_same_v<T, Launch>)
    archive(record.conditions, record.clusterSize, record.workgroupBytes,
            record.isCooperative, record.isDependent);
}

namespace {

class Writer {
public:
  template <typename... Fields>
  void operator()(const Fields &...fields) {
    (write(fields), ...);
  }

  uint32_t getVersion() const { return kBundleVersion; }
  const std::string &getBytes() const { return bytes; }

private:
  template <typename T>
  void write(const T &value) {
    if constexpr (std::is_class_v<T>)
      transferFields(*this, value);
    else
      for (size_t i = 0; i < sizeof(T); ++i)
        bytes += static_cast<char>(static_cast<uint64_t>(value) >> (8 * i));
  }

  template <typename T>
  void write(const std::vector<T> &items) {
    write(uint64_t{items.size()});
    for (const T &item : items)
      write(item);
  }

  void write(const std::string &text) {
    write(uint64_t{text.size()});
    bytes += text;
  }

  std::string bytes;
};

/// Past the end it reads zeros, so that callers test for truncation once.
class Reader {
public:
  explicit Reader(std::string_view bytes, uint32_t version = kBundleVersion)
      : rest(bytes), version(version) {}

  template <typename... Fields>
  void operator()(Fields &...fields) {
    (read(fields), ...);
  }

  uint32_t getVersion() const { return version; }
  std::string_view getRest() const { return rest; }
  bool isTruncated() const { return truncated; }

private:
  std::string_view take(uint64_t size) {
    truncated |= size > rest.size();
    std::string_view taken = rest.substr(0, truncated ? 0 : size);
    rest.remove_prefix(taken.size());
    return taken;
  }

  uint64_t readInteger(size_t size) {
    std::string_view bytes = take(size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
      value |= uint64_t{static_cast<uint8_t>(bytes[i])} << (8 * i);
    return value;
  }

  template <typename T>
  void read(T &value) {
    if constexpr (std::is_class_v<T>)
      transferFields(*this, value);
    else
      value = static_cast<T>(readInteger(sizeof(T)));
  }

  /// Grows item by item: the count is not to be trusted with an allocation.
  template <typename T>
  void read(std::vector<T> &items) {
    uint64_t count = readInteger(sizeof(uint64_t));
    while (items.size() < count && !truncated)
      read(items.emplace_back());
  }

  void read(std::string &text) { text = take(readInteger(sizeof(uint64_t))); }

  std::string_view rest;
  uint32_t version;
  bool truncated = false;
};

} // namespace

bool normc::runtime::isBundle(std::string_view bytes) {
  return bytes.substr(0, kMagic.size()) == kMagic;
}

/// Version 3 added only fp8 and i1. Without them, older runtimes can read
/// the bundle.
static uint32_t getOldestVersion(const Bundle &bundle) {
  for (const Program &program : bundle.programs)
    for (const Plan &plan : program.functions)
      for (const auto *parameters : {&plan.arguments, &plan.results})
        for (const Parameter &parameter : *parameters)
          if (parameter.type >= ElementType::F8E4M3FN)
            return 3;
  return 2;
}

std::string normc::runtime::writeBundle(const Bundle &bundle) {
  Writer payload;
  payload(bundle.programs);
  Writer file;
  file(getOldestVersion(bundle), computeChecksum(payload.getBytes()),
       payload.getBytes());
  return std::string(kMagic) + file.getBytes();
}

template <typename... Parts>
static Error makeDamageError(const Parts &...parts) {
  return Error{concat("the bundle is damaged: ", parts...)};
}

/// Checks the header of a bundle, and returns a reader of what follows it.
static Result<Reader> openPayload(std::string_view bytes) {
  if (!isBundle(bytes))
    return Error{"not a .normc bundle: the file does not start as one"};
  Reader header(bytes.substr(kMagic.size()));
  uint32_t version = 0;
  uint64_t checksum = 0;
  uint64_t size = 0;
  header(version, checksum, size);
  if (version > kBundleVersion)
    return Error{concat("the bundle has format version ", version,
                        ", but this runtime reads versions up to ",
                        kBundleVersion, "; update normc or compile it again")};
  if (header.isTruncated())
    return makeDamageError("it ends inside its header, after ", bytes.size(),
                           " bytes");
  if (version == 0)
    return makeDamageError("its format version is 0");
  std::string_view payload = header.getRest();
  if (payload.size() != size)
    return makeDamageError("expected ", size,
                           " bytes after the header, but got ", payload.size());
  if (computeChecksum(payload) != checksum)
    return makeDamageError("its checksum does not match");
  return Reader(payload, version);
}

Result<Bundle> normc::runtime::readBundle(std::string_view bytes) {
  Result<Reader> payload = openPayload(bytes);
  if (!payload.ok())
    return payload.error();

  Bundle bundle;
  Reader &reader = *payload;
  reader(bundle.programs);
  if (reader.isTruncated() || !reader.getRest().empty())
    return makeDamageError("its records do not add up to its size");

  for (const Program &program : bundle.programs) {
    if (program.format > CodeFormat::HSACO)
      return makeDamageError("the program for ", program.chip,
                             " has the unknown code format ",
                             static_cast<int>(program.format));
    for (const Plan &plan : program.functions)
      if (Status status = verifyPlan(plan); !status.ok())
        return makeDamageError(status.error().message);
  }
  // The checksum does not cover the version.
  if (std::max(reader.getVersion(), 2U) != getOldestVersion(bundle))
    return makeDamageError("its element types do not fit its format version");
  return bundle;
}
