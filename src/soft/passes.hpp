#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace visviva::detail::soft {

/// Decides which contacts of a substep are solved again: those at nodes that the last pass has disturbed.
///
/// What is left unsolved makes things creep and rock. That shows only when all is nearly at rest, so the care that is
/// taken grows as an island slows down. An impact is always handed on.
class Passes {
 public:
  void begin(std::size_t node_count, double top_speed) {
    constexpr double finest = 2e-4;
    notable_ = static_cast<float>(finest + 0.02 * top_speed);
    disturbed_.assign(node_count, 0);
    pass_ = 0;
    spent_ = 0;
    again_ = false;
  }

  /// Call after each pass. Returns whether there is to be another.
  bool next() { return ++pass_ < most_passes && std::exchange(again_, false); }
  [[nodiscard]] bool is_first() const { return pass_ == 0; }

  template <std::size_t Count>
  [[nodiscard]] bool is_due(const std::array<std::uint32_t, Count>& nodes) const {
    std::uint8_t latest = 0;
    for (const std::uint32_t node : nodes) latest = std::max(latest, disturbed_[node]);
    return latest >= pass_;
  }

  /// A contact has changed the speed of its sides by the root of `square`. Beyond `hard`, that is an impact.
  template <std::size_t Count>
  void report(const std::array<std::uint32_t, Count>& nodes, float square, float hard) {
    spent_ += pass_ == 0 ? 0 : 1;
    const bool impact = square > hard * hard && pass_ < passes_for_impacts;
    const bool notable = square > notable_ * notable_ && spent_ < budget;
    if (!impact && !notable) return;
    for (const std::uint32_t node : nodes) disturbed_[node] = pass_ + 1;
    again_ = true;
  }

 private:
  static constexpr std::uint8_t most_passes = 30, passes_for_impacts = 7;
  /// When a substep has solved this many again, it hands on only impacts.
  static constexpr std::uint32_t budget = 1500;

  float notable_ = 0;
  /// By node: the pass after the last that disturbed it.
  std::vector<std::uint8_t> disturbed_;
  std::uint8_t pass_ = 0;
  std::uint32_t spent_ = 0;
  bool again_ = false;
};

}  // namespace visviva::detail::soft
