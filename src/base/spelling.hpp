#pragma once

#include <span>
#include <string>
#include <string_view>

namespace visviva::detail {

/// The candidate that `word` is most likely a misspelling of, or an empty string if none is close.
/// Of equally close candidates, the first wins.
std::string nearest_spelling(std::string_view word, std::span<const std::string_view> candidates);
std::string nearest_spelling(std::string_view word, std::span<const std::string> candidates);

}  // namespace visviva::detail
