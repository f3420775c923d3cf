// What the generated table of functions is made of.
#pragma once

#include <algorithm>
#include <limits>

#include "types.hpp"
#include "visviva/query.hpp"

namespace visviva::python {

inline constexpr std::size_t most_parameters = 5;

struct Parameter {
  const char* name = nullptr;
  CodecOf codec = nullptr;
  /// Whether the user may give its fields as keywords, in which case messages name only those.
  bool is_spread = false;
  /// Makes the value that `...` stands for. May be null.
  void* (*fallback)() = nullptr;
};

/// A pointer to the value of each parameter.
using Arguments = void* const*;

struct Function {
  const char* name;
  /// Touches nothing of Python's. Returns the result from `new`, if there is one.
  void* (*invoke)(Arguments arguments);
  /// Null if there is none.
  CodecOf result;
  /// Whether other Python threads run meanwhile.
  bool is_slow;
  /// A method's object is the first.
  std::array<Parameter, most_parameters> parameters;
};

/// Generated.
std::span<const Function> functions();

template <class T>
T& as(void* argument) {
  return *static_cast<T*>(argument);
}

template <class T>
std::vector<T> copy_of(std::span<const T> items) {
  return {items.begin(), items.end()};
}

/// The rows that `fill` writes into a span.
template <class T>
Table filled(std::size_t count, const auto& fill) {
  if constexpr (std::is_same_v<T, std::optional<Hit>>) {
    std::vector<T> found(count);
    fill(std::span(found));
    const Hit miss{.distance = from_si<Length>(std::numeric_limits<double>::infinity())};
    return filled<Hit>(count, [&](std::span<Hit> hits) {
      std::ranges::transform(found, hits.begin(), [&](const T& hit) { return hit.value_or(miss); });
    });
  } else {
    const std::shared_ptr<T[]> rows(new T[count]());
    fill(std::span(rows.get(), count));
    return {rows, count, codec<T>};
  }
}

}  // namespace visviva::python
