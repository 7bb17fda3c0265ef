//===- Layouts.h - Tensors that are views of a larger buffer ----*- C++ -*-===//

#ifndef NORM_RUN_LAYOUTS_H
#define NORM_RUN_LAYOUTS_H

#include "Common.h"

namespace normc::run {

/// What the command line says of each argument's and each result's layout.
struct LayoutChoices {
  std::vector<runtime::LayoutChoice> arguments;
  std::vector<runtime::LayoutChoice> results;
};

/// `strides` are like `argument0=800x1`, and `offsets` like `result1=3`.
Result<LayoutChoices> parseLayouts(const runtime::Plan &plan,
                                   ArrayRef<std::string> strides,
                                   ArrayRef<std::string> offsets);

/// Reads `16x768`.
std::optional<runtime::Shape> parseNumbers(StringRef text);

bool isDense(const ValueType &type);

/// The memory under a view, from its address to its last element.
class ViewStorage {
public:
  /// Every byte starts as `poison`. `view` has been checked by the runtime.
  static Result<ViewStorage> allocate(const ValueType &view, uint8_t poison);

  HostValue &getMemory() { return memory; }

  void store(const HostValue &dense);
  void load(HostValue &dense) const;

  /// The first element outside the view that is no longer poison, if any. This
  /// wipes the view.
  std::optional<size_t> findStrayWrite();

private:
  ViewStorage(ValueType view, HostValue memory, uint8_t poison)
      : view(std::move(view)), memory(std::move(memory)), poison(poison) {}

  /// Calls `visit` with each element's dense index and its place in `memory`.
  void forEachElement(llvm::function_ref<void(size_t, size_t)> visit) const;

  ValueType view;
  HostValue memory;
  uint8_t poison;
};

} // namespace normc::run

#endif // NORM_RUN_LAYOUTS_H
