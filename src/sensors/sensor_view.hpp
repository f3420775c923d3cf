#pragma once

#include <optional>
#include <span>
#include <vector>

#include "dynamics/body_queries.hpp"
#include "sensors/glide.hpp"
#include "sensors/ray_packet.hpp"

namespace visviva::detail {

/// Where a ray ends.
struct Sighting {
  double distance = 0;
  Vec3d normal{};
  /// Of no kind for a miss.
  ObjectId object;
  /// `no_index` unless it is rigid.
  std::uint32_t body = no_index;

  [[nodiscard]] bool found() const { return object.kind != ObjectKind::None; }
};

/// The world as sensors see it. Rigid bodies are traced in packets, and other sources one ray at a time.
/// All in it follows from the world, so it is no part of the state.
class SensorView {
 public:
  SensorView(const RigidState& rigid, const BodyQueries& queries, const SimdTarget& simd);

  /// Call before a step whose rays will have times of their own.
  void note_poses();
  /// Call whenever the world may have changed. `others` are the sources that are not rigid and have something to show.
  /// `step` is the length of the step that has just ended if its poses were noted, and otherwise zero.
  void open(std::span<const QuerySource* const> others, double step);
  /// Call after that and before `trace` or `sight`. It does its work once.
  void prepare_packets();

  /// Finds the nearest rigid body for each ray.
  void trace(RayPacket& packet, const QueryFilter& filter) const { trace_(*this, filter, packet); }
  /// What a ray of a traced packet has hit. If that is not rigid, `other` gets all about it.
  [[nodiscard]] VISVIVA_INLINE Sighting sight(const RayPacket& packet, std::uint32_t block, std::uint32_t lane,
                                              const QueryFilter& filter, RawHit* other = nullptr) const {
    const RayBlock& rays = packet.blocks[block];
    const auto body = static_cast<std::uint32_t>(rays.body.at[lane]);
    if (!others_.empty()) {
      const std::optional<RawHit> hit = look_at_others(packet, block, lane, filter);
      if (hit && (body == no_index || hit->key.distance < rays.distance.at[lane])) {
        if (other != nullptr) *other = *hit;
        return {hit->key.distance, hit->normal, hit->key.object};
      }
    }
    if (body == no_index) return {};
    return {rays.distance.at[lane], get_lane(rays.normal, lane), objects_[body], body};
  }

  /// For a ray on its own.
  [[nodiscard]] std::optional<RawHit> cast(const RawRay& ray, const QueryFilter& filter, HitSearch::Goal goal) const;
  /// Where a point that is not rigid has gone in the `elapsed` time since it was hit. Nothing if it is gone.
  [[nodiscard]] std::optional<Vec3d> follow(const RawHit& hit, double elapsed) const;
  [[nodiscard]] bool has_others() const { return !others_.empty(); }

  [[nodiscard]] const RigidState& rigid() const { return rigid_; }
  [[nodiscard]] const Bodies& bodies() const { return rigid_.bodies; }
  /// Of a body's center of mass through the last step, whose poses were noted.
  [[nodiscard]] Glide glide(std::uint32_t body) const { return {poses_[body], bodies().motion[body].pose}; }

  // For the kernel.

  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  [[nodiscard]] std::span<const std::uint32_t> unbounded() const { return unbounded_; }
  [[nodiscard]] bool sees(std::uint32_t body, const QueryFilter& filter) const {
    return (bodies().layering[body].layers & filter.mask) != 0 &&
           std::ranges::find(filter.ignore, objects_[body]) == filter.ignore.end();
  }
  [[nodiscard]] bool moved(std::uint32_t body) const;
  /// Traces a body that has moved, where it was at the time of each ray.
  void trace_moving(std::uint32_t body, RayPacket& packet, BlockSet blocks) const;

 private:
  using Kernel = void (*)(const SensorView&, const QueryFilter&, RayPacket&);
  static Kernel kernel_for(const SimdTarget& simd);

  [[nodiscard]] Aabb box_of(std::uint32_t body) const;
  [[nodiscard]] std::optional<RawHit> cast_at_others(const RawRay& ray, const QueryFilter& filter) const;
  [[nodiscard]] std::optional<RawHit> look_at_others(const RayPacket& packet, std::uint32_t block, std::uint32_t lane,
                                                     const QueryFilter& filter) const;

  const RigidState& rigid_;
  const BodyQueries& queries_;
  Kernel trace_;
  std::span<const QuerySource* const> others_;
  double step_ = 0;
  bool prepared_ = false;

  /// Unlike the broad phase's trees, it holds each body wherever that was during the step.
  BoxTree tree_;
  std::vector<std::uint32_t> unbounded_;
  std::vector<BoxTree::Item> changed_;
  /// These three are by body.
  std::vector<Aabb> boxes_;
  std::vector<ObjectId> objects_;
  std::vector<Transform> poses_;
};

/// Traces a shape that has no wide kernel, one ray at a time. `part` is its index within a compound.
void trace_singly(const ShapeData& shape, const Transform& pose, std::uint32_t body, std::uint32_t part,
                  RayPacket& packet, BlockSet blocks);

/// Calls `work(item)` for each of `count` items of about a packet's work, on all threads if that pays.
void share_packets(Team& team, std::uint32_t count, FunctionRef<void(std::uint32_t)> work);

}  // namespace visviva::detail
