//===- CText.cpp - Users' text within C source ----------------------------===//

#include "CText.h"

#include "Format.h"

#include <set>

using namespace normc;
using namespace normc::runtime;

static std::string toOctalEscape(unsigned char byte) {
  return concat('\\', byte >> 6, (byte >> 3) & 7, byte & 7);
}

std::string normc::toCLiteral(std::string_view text) {
  constexpr std::string_view kActive = "\"\\?*";
  std::string literal = "\"";
  for (char c : text) {
    bool isInert = c >= ' ' && c <= '~' && kActive.find(c) == kActive.npos;
    literal += isInert ? std::string(1, c) : toOctalEscape(c);
  }
  return literal + "\"";
}

std::string normc::toCString(std::string_view text) {
  constexpr size_t kLongestLiteral = 4095;
  if (text.size() <= kLongestLiteral)
    return toCLiteral(text);
  return concat(
      "(const char[]){",
      join(text, [](char c) { return concat("'", toOctalEscape(c), "'"); }),
      ", 0}");
}

std::string normc::toCWords(std::string_view name) {
  std::string words;
  bool isApart = false;
  for (char c : name) {
    // Not `isalnum`, which follows the host's locale.
    bool isKept = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
                  (c >= 'A' && c <= 'Z');
    if (isKept && isApart && !words.empty())
      words += '_';
    if (isKept)
      words += c;
    isApart = !isKept;
  }
  return words;
}

std::vector<std::string>
normc::toDistinctCWords(const std::vector<std::string> &names) {
  std::set<std::string> taken(names.begin(), names.end());
  std::vector<std::string> distinct;
  for (const std::string &name : names) {
    std::string words = toCWords(name);
    if (words.empty())
      words = "function";
    std::string choice = words;
    for (int number = 2; choice != name && !taken.insert(choice).second;
         ++number)
      choice = concat(words, "_", number);
    distinct.push_back(choice);
  }
  return distinct;
}
