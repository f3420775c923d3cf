#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "io/node.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {

/// What a `[[change]]` does. The copies of a repeated body share one.
struct ChangeAction {
  /// Returns false, having done nothing, if the target is gone.
  std::function<bool(World&, const std::string& target)> apply;
  /// The table that it was read from, for messages.
  Node source;
  /// If it changes the world's.
  std::optional<Time> step;
  /// If it gives one, which `source` may only name.
  Shape shape;

  /// Whether it may let something move that could not.
  [[nodiscard]] bool may_release() const { return source.find("type") != nullptr || source.find("fixed") != nullptr; }
};

/// When steps start, while their length stays the same.
struct StepGrid {
  Time step;
  /// Since when that is so, as a time and a count of steps.
  Time epoch;
  double epoch_steps = 0;

  /// How many steps lead to `time`, which need not be a whole number.
  [[nodiscard]] double steps_at(Time time) const { return epoch_steps + (time - epoch) / step; }
  [[nodiscard]] Time time_at(double steps) const { return epoch + (steps - epoch_steps) * step; }
  /// The count of steps before which a change at `time` is made.
  [[nodiscard]] double steps_before(Time time) const;
  /// Must be called for the changes in order.
  void follow(const Change& change);
};

/// That of the last step of the scene.
StepGrid final_step_grid(const Scene& scene);

/// Makes all the changes on a copy of `world`, without stepping, to throw now what they would throw later.
void rehearse_changes(std::span<const Change> changes, const World& world);

}  // namespace visviva::detail
