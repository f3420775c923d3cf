#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "base/access.hpp"
#include "base/float_mode.hpp"
#include "visviva/error.hpp"
#include "visviva/handle.hpp"
#include "visviva/step_times.hpp"
#include "world/features.hpp"
#include "world/names.hpp"

namespace visviva {
class World;
}

namespace visviva::detail {

/// Time is counted in steps, so that no rounding adds up.
struct Clock {
  std::uint64_t steps = 0;
  /// When the step took its present length.
  std::uint64_t epoch_steps = 0;
  double epoch_time = 0;
  /// What `World::advance` has not yet spent.
  double leftover = 0;
};

/// Edits that are planned for a world, such as the changes of a scene file.
class Script {
 public:
  Script() = default;
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;
  virtual ~Script() = default;

  /// Makes those that are due. It goes by the world's time alone, so a restored world has them made again.
  virtual void before_step(World& world) const = 0;
};

/// The part of a world's state that belongs to no feature.
struct CommonState {
  WorldDef def;
  Clock clock;
  Names names;
  std::vector<Event> events;
  /// May be null.
  std::shared_ptr<const Script> script;
};

struct SavedState {
  CommonState common;
  std::vector<std::shared_ptr<const void>> features;
  /// The world whose serials these are.
  std::weak_ptr<const WorldState> origin;
};

/// What a `World` is, and what its handles refer to.
class WorldState : public std::enable_shared_from_this<WorldState> {
 public:
  WorldState(const WorldDef& def, const Execution& execution);

  void configure(const WorldDef& def);
  /// Appends to the events.
  void step();
  [[nodiscard]] double time() const;
  /// Frees the names of joints that went along with something else.
  void forget_removed_joints();
  /// The springs and sensors on it.
  void remove_attachments(ObjectId object);

  [[nodiscard]] SavedState save() const;
  void restore(const SavedState& saved);
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Totals totals(const Vec3d& about = {}) const;

  /// Null for a kind that no feature has.
  [[nodiscard]] SlotPool* slots_of(ObjectKind kind) const;
  [[nodiscard]] bool contains(ObjectId id) const;
  [[nodiscard]] std::uint64_t new_serial() { return ++last_serial_; }
  [[nodiscard]] const std::vector<const QuerySource*>& query_sources() const { return query_sources_; }

  const SimdTarget simd;
  Team team;
  /// Held by the batch of queries that has the team.
  std::mutex team_mutex;
  Features features{simd};
  CommonState common;
  StepTimes times;

 private:
  std::vector<const QuerySource*> query_sources_;
  std::uint64_t last_serial_ = 0;
};

}  // namespace visviva::detail
