#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace visviva::detail::cli {

/// One line on standard error, if that is a terminal. It is wiped at the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t steps);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(std::uint64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t steps_;
  bool on_terminal_;
  std::size_t drawn_width_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_drawing_ = start_;
};

}  // namespace visviva::detail::cli
