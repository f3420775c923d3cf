#include "io/scene/changes.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <string_view>
#include <vector>

#include "base/float_mode.hpp"
#include "io/scene/entry.hpp"
#include "world/world_state.hpp"

namespace visviva::detail {
namespace {

/// The share of a step by which times may differ through rounding.
constexpr double rounding = 1e-6;

Time due_until(const World& world) { return world.time() + rounding * world.definition().step; }

Entry entry_of(const Change& change) { return {change.action->source, object_label("change", change.name)}; }

class ChangeScript final : public Script {
 public:
  explicit ChangeScript(std::span<const Change> changes) : changes_(changes.begin(), changes.end()) {}

  [[nodiscard]] std::span<const Change> changes() const { return changes_; }

  void before_step(World& world) const override {
    const DefaultFloatMode mode;
    const Time now = due_until(world);
    for (const Change& change : pending_changes(changes_, world)) {
      if (change.time > now) break;
      try {
        change.action->apply(world, change.target);
      } catch (const Error& error) {
        // Only the later ones stay, or the world could never step again.
        const std::shared_ptr<const Script> self = Access::state(world).common.script;
        schedule_changes(std::span(changes_).subspan(&change - changes_.data() + 1), world);
        entry_of(change).reject_definition(error);
      }
    }
  }

 private:
  std::vector<Change> changes_;
};

}  // namespace

double StepGrid::steps_before(Time time) const { return std::max(epoch_steps, std::ceil(steps_at(time) - rounding)); }

void StepGrid::follow(const Change& change) {
  if (!change.action || !change.action->step) return;
  const double steps = steps_before(change.time);
  *this = {*change.action->step, time_at(steps), steps};
}

StepGrid final_step_grid(const Scene& scene) { return final_step_grid(scene, {scene.world.step}); }

StepGrid final_step_grid(const Scene& scene, const StepGrid& start) {
  StepGrid grid = start;
  for (const Change& change : scene.changes) {
    if (grid.steps_before(change.time) < std::round(grid.steps_at(start.epoch + scene.duration))) grid.follow(change);
  }
  return grid;
}

std::span<const Change> pending_changes(std::span<const Change> changes, const World& world) {
  if (world.step_count() == 0) return changes;
  // The world's step is still that which led here, so these spans of time meet from step to step.
  const Time made_until = due_until(world) - world.definition().step;
  return {std::ranges::upper_bound(changes, made_until, {}, &Change::time), changes.end()};
}

void rehearse_changes(std::span<const Change> changes, const World& world) {
  if (changes.empty()) return;
  if (!std::ranges::is_sorted(changes, {}, &Change::time)) throw Error("changes must be in order of time", "changes");
  World copy({}, {.threads = 1});
  copy.restore(world.save());
  for (const Change& change : changes) {
    if (!change.action) throw Error("changes holds one that was not read from a scene file", "changes");
    bool found = true;
    try {
      found = change.action->apply(copy, change.target);
    } catch (const Error& error) {
      // Whether anchors fit depends on where things will be.
      if (std::string_view(error.field()) != "anchors") entry_of(change).reject_definition(error);
    }
    if (!found && change.action->source.find("remove") == nullptr) {
      entry_of(change).require("target").reject_value("has been removed by then");
    }
  }
}

void schedule_changes(std::span<const Change> changes, World& world) {
  Access::state(world).common.script = changes.empty() ? nullptr : std::make_shared<const ChangeScript>(changes);
}

std::span<const Change> scheduled_changes(const World& world) {
  const auto* script = dynamic_cast<const ChangeScript*>(Access::state(world).common.script.get());
  return script == nullptr ? std::span<const Change>() : script->changes();
}

}  // namespace visviva::detail
