#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/hasher.hpp"
#include "base/pool.hpp"
#include "base/team.hpp"
#include "collision/query_source.hpp"
#include "schema/table_info.hpp"
#include "visviva/debug_line.hpp"
#include "visviva/drawing.hpp"
#include "visviva/events.hpp"
#include "visviva/world_def.hpp"

namespace visviva::detail {

/// What mechanics conserves, for one object or many.
struct Totals {
  Vec3d momentum{};
  Vec3d angular_momentum{};
  double kinetic_energy = 0;
  double potential_energy = 0;

  /// Of a mass that does not spin, with angular momentum taken about the point `about`.
  static Totals of_mass(double mass, const Vec3d& position, const Vec3d& velocity, const Vec3d& gravity,
                        const Vec3d& about) {
    const Vec3d momentum = velocity * mass;
    return {momentum, cross(position - about, momentum), dot(momentum, velocity) / 2,
            0 - mass * dot(gravity, position)};
  }

  void operator+=(const Totals& other) {
    momentum += other.momentum;
    angular_momentum += other.angular_momentum;
    kinetic_energy += other.kinetic_energy;
    potential_energy += other.potential_energy;
  }
};

/// One kind of object, as the world deals with all kinds alike.
class Feature {
 public:
  Feature() = default;
  Feature(const Feature&) = delete;
  Feature& operator=(const Feature&) = delete;
  virtual ~Feature() = default;

  /// Appends the tables of the definitions that it takes.
  virtual void schema(std::vector<TableInfo>& tables) const = 0;
  [[nodiscard]] virtual ObjectKind kind() const = 0;
  [[nodiscard]] virtual SlotPool& slots() = 0;

  /// `def` is valid.
  virtual void configure(const WorldDef& def) = 0;
  /// Roughly how many items the next step could share between threads.
  [[nodiscard]] virtual std::size_t workload() const = 0;
  /// Called before any feature steps.
  virtual void prepare_step() {}
  /// Called after that, with threads at hand. `time` is that at which the step begins.
  virtual void open_step(double /*time*/, Team& /*team*/) {}
  /// Appends the events of the step and of the edits before it. An object that it reports as diverged is gone.
  virtual void step(double dt, Team& team, std::vector<Event>& events) = 0;

  /// All that steers its future. Only `restore` of the same kind of feature knows what is in it.
  [[nodiscard]] virtual std::shared_ptr<const void> save() const = 0;
  virtual void restore(const void* saved) = 0;
  virtual void hash(Hasher& hasher) const = 0;

  /// Of one of its objects.
  [[nodiscard]] virtual Totals totals(std::uint32_t index, const Vec3d& about) const = 0;
  virtual void draw(std::vector<DebugLine>& lines) const = 0;
  /// Appends what a replay shows of it. By default that is the wireframe of `draw`.
  virtual void depict(Drawing& drawing) const;
  /// Null if rays cannot see its objects.
  [[nodiscard]] virtual const QuerySource* query_source() const { return nullptr; }

 protected:
  /// What `draw` gives, for `depict`.
  [[nodiscard]] std::vector<std::array<Vector3<Length>, 2>> wireframe() const;
};

struct Features;

/// Owns a feature whose class only its own files need to see. The feature defines the constructor.
template <class Concrete>
class FeaturePointer {
 public:
  /// The features before it in the list are complete.
  explicit FeaturePointer(Features& features);

  [[nodiscard]] Feature* get() const { return feature_.get(); }
  Concrete& operator*() const { return static_cast<Concrete&>(*feature_); }
  Concrete* operator->() const { return &**this; }

 private:
  std::unique_ptr<Feature> feature_;
};

/// For `depict`.
DrawnMotion drawn_motion(const Vec3d& velocity, const Totals& totals, bool asleep = false);

}  // namespace visviva::detail
