#include "cli/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include "io/platform.hpp"

namespace visviva::detail::cli {

ProgressBar::ProgressBar(std::uint64_t steps) : steps_(steps), on_terminal_(platform::is_terminal(stderr)) {}

ProgressBar::~ProgressBar() {
  if (drawn_width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(drawn_width_), "");
}

void ProgressBar::update(std::uint64_t done) {
  if (!on_terminal_) return;
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + std::chrono::milliseconds(100);

  constexpr std::size_t bar_width = 30;
  const double share = static_cast<double>(done) / static_cast<double>(steps_);
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  std::string line = fmt::format("[{:<{}}] {:3}%", std::string(static_cast<std::size_t>(share * bar_width), '#'),
                                 bar_width, static_cast<int>(share * 100));
  if (elapsed > 1) line += fmt::format("  {:.0f} s left", elapsed / share - elapsed);
  drawn_width_ = std::max(drawn_width_, line.size());
  std::fprintf(stderr, "\r%-*s", static_cast<int>(drawn_width_), line.c_str());
}

}  // namespace visviva::detail::cli
