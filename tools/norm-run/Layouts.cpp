//===- Layouts.cpp - Tensors that are views of a larger buffer ------------===//

#include "Layouts.h"

#include "llvm/ADT/StringExtras.h"

using namespace normc;
using namespace normc::run;
using runtime::LayoutChoice;

std::optional<runtime::Shape> run::parseNumbers(StringRef text) {
  runtime::Shape numbers;
  for (StringRef number : llvm::split(text, 'x'))
    if (number.getAsInteger(10, numbers.emplace_back()))
      return std::nullopt;
  return numbers;
}

/// The choice for the tensor called `name`, or null if there is none.
static LayoutChoice *findChoice(const runtime::Plan &plan,
                                LayoutChoices &choices, StringRef name) {
  size_t index = 0;
  bool isArgument = name.consume_front("argument");
  if ((!isArgument && !name.consume_front("result")) ||
      name.getAsInteger(10, index))
    return nullptr;
  auto &list = isArgument ? choices.arguments : choices.results;
  if (index >= list.size() || (isArgument && plan.arguments[index].isScalar))
    return nullptr;
  return &list[index];
}

Result<LayoutChoices> run::parseLayouts(const runtime::Plan &plan,
                                        ArrayRef<std::string> strides,
                                        ArrayRef<std::string> offsets) {
  LayoutChoices choices;
  choices.arguments.resize(plan.arguments.size());
  choices.results.resize(plan.results.size());
  for (bool isOffset : {false, true}) {
    for (StringRef text : isOffset ? offsets : strides) {
      StringRef flag = isOffset ? "--offset" : "--strides";
      auto [name, value] = text.split('=');
      std::optional<runtime::Shape> numbers = parseNumbers(value);
      if (!numbers || (isOffset && numbers->size() != 1))
        return makeError("expected {0} to be like argument0={1}, but got '{2}'",
                         flag, isOffset ? "3" : "800x1", text);
      LayoutChoice *choice = findChoice(plan, choices, name);
      if (!choice)
        return makeError("expected {0} to name a tensor of @{1}, as argumentN "
                         "or resultN, but got '{2}'",
                         flag, plan.name, name);
      if (isOffset)
        choice->offset = numbers->front();
      else
        choice->strides = *numbers;
    }
  }
  return choices;
}

bool run::isDense(const ValueType &type) {
  return type.offset == 0 &&
         getStrides(type) == getStrides(ValueType{type.element, type.shape});
}

Result<ViewStorage> ViewStorage::allocate(const ValueType &view,
                                          uint8_t poison) {
  auto elements = static_cast<int64_t>(getStorageBytes(view).value_or(0) /
                                       getByteWidth(view.element));
  Result<HostValue> memory = HostValue::allocate({view.element, {elements}});
  if (!memory.ok())
    return memory.error();
  std::memset(memory->getData(), poison, memory->getBytes().size());
  return ViewStorage(view, std::move(*memory), poison);
}

void ViewStorage::forEachElement(
    llvm::function_ref<void(size_t, size_t)> visit) const {
  runtime::Shape strides = getStrides(view);
  size_t count = getByteSize(view).value_or(0) / getByteWidth(view.element);
  for (size_t index = 0; index < count; ++index) {
    size_t place = view.offset;
    size_t rest = index;
    for (auto [size, stride] : llvm::reverse(llvm::zip(view.shape, strides))) {
      place += rest % size * stride;
      rest /= size;
    }
    visit(index, place);
  }
}

void ViewStorage::store(const HostValue &dense) {
  forEachElement([&](size_t index, size_t place) {
    memory.setBits(place, dense.getBits(index));
  });
}

void ViewStorage::load(HostValue &dense) const {
  forEachElement([&](size_t index, size_t place) {
    dense.setBits(index, memory.getBits(place));
  });
}

std::optional<size_t> ViewStorage::findStrayWrite() {
  size_t width = getByteWidth(view.element);
  forEachElement([&](size_t, size_t place) {
    std::memset(memory.getData() + place * width, poison, width);
  });
  size_t byte = memory.getBytes().find_first_not_of(static_cast<char>(poison));
  return byte == StringRef::npos ? std::nullopt : std::optional(byte / width);
}
