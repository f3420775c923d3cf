#pragma once

#include <span>
#include <string>
#include <string_view>

namespace visviva::detail {

/// The candidate that `word` is most likely a misspelling of, or an empty string if none is close.
/// Of equally close candidates, the first wins.
std::string nearest_spelling(std::string_view word, std::span<const std::string_view> candidates);
std::string nearest_spelling(std::string_view word, std::span<const std::string> candidates);

/// `; did you mean "x"?` to end a message with, or nothing.
inline std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string guess = nearest_spelling(word, candidates);
  return guess.empty() ? "" : "; did you mean \"" + guess + "\"?";
}

}  // namespace visviva::detail
