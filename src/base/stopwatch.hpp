#pragma once

#include <chrono>
#include <utility>

#include "visviva/quantity.hpp"

namespace visviva::detail {

class Stopwatch {
 public:
  /// The time since it was made, or since the last lap.
  Time lap() {
    const Clock::time_point before = std::exchange(last_, Clock::now());
    return from_si<Time>(std::chrono::duration<double>(last_ - before).count());
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_ = Clock::now();
};

}  // namespace visviva::detail
