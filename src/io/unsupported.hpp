#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

// Words that the scene format sets aside for what the engine cannot simulate. They are refused as such, because calling
// them unknown would send the user looking for a misspelling.

namespace visviva::detail {

inline constexpr std::string_view unsupported_complaint = "is not supported by this version of Visviva";

/// `where` is a table's name for its keys, or else "scene" for tables, or "extension".
inline bool is_unsupported(std::string_view where, std::string_view word) {
  using Word = std::pair<std::string_view, std::string_view>;
  // clang-format off
  static constexpr Word words[] = {
      {"extension", ".vvs"},
  };
  // clang-format on
  return std::ranges::find(words, Word{where, word}) != std::end(words);
}

}  // namespace visviva::detail
