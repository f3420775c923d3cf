#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "base/linear.hpp"
#include "collision/piece.hpp"
#include "visviva/query.hpp"

namespace visviva::detail {

struct RawRay {
  Vec3d origin;
  /// Of unit length.
  Vec3d direction;
  double range;
};

/// What orders hits. Ties go to lower ids, so that the order in which they are found does not matter.
struct HitKey {
  double distance = 0;
  ObjectId object;
  std::uint32_t part = 0;
  std::uint32_t triangle = 0;

  auto operator<=>(const HitKey&) const = default;
};

/// As `Hit`.
struct RawHit {
  HitKey key;
  std::uint32_t material = 0;
  std::array<double, 2> barycentric{};
  Vec3d position{};
  Vec3d normal{};
  Vec3d velocity{};
};

/// Takes the hits of one query, and tells the sources what is still of interest.
class HitSearch {
 public:
  enum class Goal : std::uint8_t { Nearest, Any, All };

  HitSearch(Goal goal, double range, const QueryFilter& filter)
      : goal_(goal), full_range_(range), range_(range), filter_(filter) {}

  [[nodiscard]] const QueryFilter& filter() const { return filter_; }
  [[nodiscard]] bool sees(ObjectId object, std::uint32_t layers) const {
    return (layers & filter_.mask) != 0 && std::ranges::find(filter_.ignore, object) == filter_.ignore.end();
  }
  /// No hit beyond this is wanted.
  [[nodiscard]] double range() const { return range_; }
  /// As it was at first. Only this may enter into a hit's numbers, since `range` depends on the order of the search.
  [[nodiscard]] double full_range() const { return full_range_; }

  /// Where to write the rest of a hit, or null if it is not wanted.
  [[nodiscard]] RawHit* admit(const HitKey& key) {
    if (key.distance > range_ || (found() && !(key < nearest_.key))) return nullptr;
    if (goal_ == Goal::All) return &all_.emplace_back(RawHit{key});
    nearest_.key = key;
    range_ = goal_ == Goal::Any ? -std::numeric_limits<double>::infinity() : key.distance;
    return &nearest_;
  }

  void add(const RawHit& hit) {
    if (RawHit* place = admit(hit.key)) *place = hit;
  }

  /// These two are for the first two goals.
  [[nodiscard]] bool found() const { return nearest_.key.object.kind != ObjectKind::None; }
  [[nodiscard]] const RawHit& nearest() const { return nearest_; }
  /// In no particular order.
  [[nodiscard]] std::vector<RawHit>& all() { return all_; }

 private:
  Goal goal_;
  double full_range_;
  double range_;
  const QueryFilter& filter_;
  RawHit nearest_;
  std::vector<RawHit> all_;
};

/// Something that queries can see. Rigid bodies are one, and anything else with a surface plugs in beside them.
/// Each call adds what the search sees within its range, in any order. Several threads may call at once.
class QuerySource {
 public:
  /// Every place where the ray enters an object.
  virtual void cast_ray(const Vec3d& origin, const Vec3d& direction, HitSearch& search) const = 0;
  /// Where a bounded shape first touches each, as it moves along a unit vector.
  virtual void cast_shape(const Collider& shape, const Vec3d& direction, HitSearch& search) const = 0;
  /// The deepest or nearest place of each that a bounded shape overlaps, or comes within range of.
  virtual void find_overlaps(const Collider& shape, HitSearch& search) const = 0;
  /// At least the nearest place on any surface.
  virtual void find_closest(const Collider& shape, HitSearch& search) const = 0;

 protected:
  ~QuerySource() = default;
};

}  // namespace visviva::detail
