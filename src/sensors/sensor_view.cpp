#include "sensors/sensor_view.hpp"

#include <bit>
#include <tuple>

#include "collision/deforming_source.hpp"
#include "collision/ray_cast.hpp"

namespace visviva::detail {
namespace {

void trace_lane(const ShapeData& shape, const Transform& pose, std::uint32_t body, std::uint32_t part,
                RayPacket& packet, std::uint32_t block, std::uint32_t lane) {
  RayBlock& rays = packet.blocks[block];
  double& nearest = rays.distance.at[lane];
  trace_ray(shape, pose, {packet.origin(block, lane), get_lane(rays.direction, lane), nearest},
            [&](const RayEntry& entry) {
              const std::tuple<double, double, double> key(entry.distance, body,
                                                           piece_rank(part + entry.part, entry.triangle));
              auto best = std::tie(nearest, rays.body.at[lane], rays.piece.at[lane]);
              if (key < best) {
                best = key;
                set_lane(rays.normal, lane, entry.normal);
                rays.reach.at[lane] = static_cast<float>(nearest) * reach_margin;
              }
              return nearest;
            });
}

}  // namespace

void trace_singly(const ShapeData& shape, const Transform& pose, std::uint32_t body, std::uint32_t part,
                  RayPacket& packet, BlockSet blocks) {
  for (; blocks != 0; blocks &= blocks - 1)
    for (std::uint32_t lane = 0; lane < block_size; ++lane)
      trace_lane(shape, pose, body, part, packet, std::countr_zero(blocks), lane);
}

void share_packets(Team& team, std::uint32_t count, FunctionRef<void(std::uint32_t)> work) {
  // Fewer are over before another thread has woken.
  constexpr std::uint32_t least_to_share = 8;
  const auto loop = [&] {
    team.for_ranges(count, 1 + count / 256, [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
      for (std::uint32_t item = first; item < end; ++item) work(item);
    });
  };
  if (team.gathered() || count < least_to_share) {
    loop();
  } else {
    team.gather(loop);
  }
}

SensorView::SensorView(const RigidState& rigid, const BodyQueries& queries, const SimdTarget& simd)
    : rigid_(rigid), queries_(queries), trace_(kernel_for(simd)), tree_(simd) {}

void SensorView::note_poses() {
  poses_.resize(bodies().motion.size());
  std::ranges::transform(bodies().motion, poses_.begin(), &Motion::pose);
}

void SensorView::open(std::span<const QuerySource* const> others, double step) {
  others_ = others;
  step_ = step;
  prepared_ = false;
}

bool SensorView::moved(std::uint32_t body) const {
  if (step_ == 0) return false;
  const Transform& before = poses_[body];
  const Transform& now = bodies().motion[body].pose;
  return !(before.position == now.position && before.rotation.v == now.rotation.v);
}

/// Empty if rays cannot see it.
Aabb SensorView::box_of(std::uint32_t body) const {
  const Bodies& all = bodies();
  if (!all.slots.live().contains(body) || !all.traits[body].solid || all.traits[body].trigger) return {};
  const ShapeData& shape = *data_of(all.shape[body]);
  if (shape.unbounded) return Aabb::everything();
  const Transform& pose = all.shape_pose[body];
  constexpr double margin = 1 + 1e-6;
  if (!moved(body)) {
    const Vec3d half = shape.half_extent(pose.rotation) * margin;
    return Aabb::around(pose.position - half, pose.position + half);
  }
  const Vec3d& from = poses_[body].position;
  const Vec3d& to = all.motion[body].pose.position;
  const Vec3d half = uniform((length(pose.position - to) + shape.core_radius + shape.convex.radius) * margin);
  return Aabb::around(lower(from, to) - half, upper(from, to) + half);
}

void SensorView::prepare_packets() {
  if (prepared_) return;
  prepared_ = true;
  // After a restore there may be fewer bodies than boxes.
  boxes_.resize(std::max(boxes_.size(), bodies().motion.size()));
  objects_.resize(boxes_.size());
  changed_.clear();
  unbounded_.clear();
  for (std::uint32_t body = 0; body < size_of(boxes_); ++body) {
    const Aabb box = box_of(body);
    if (!box.empty()) objects_[body] = queries_.stand_ins.unmask(bodies().id(body));
    if (box.unbounded()) unbounded_.push_back(body);
    if (box.low == boxes_[body].low && box.high == boxes_[body].high) continue;
    boxes_[body] = box;
    if (box.empty() || box.unbounded()) {
      tree_.remove(body);
    } else {
      changed_.push_back({box, body});
    }
  }
  tree_.update(changed_);
}

void SensorView::trace_moving(std::uint32_t body, RayPacket& packet, BlockSet blocks) const {
  const Glide way = glide(body);
  const ShapeData& shape = *data_of(bodies().shape[body]);
  const Transform within = bodies().traits[body].offset ? bodies().setup[body].shape_offset : Transform{};
  // Blocks mostly differ in their beams and not in their times.
  std::array<double, block_size> shares{};
  shares.fill(-1);
  std::array<Transform, block_size> poses;
  for (; blocks != 0; blocks &= blocks - 1) {
    const std::uint32_t block = std::countr_zero(blocks);
    for (std::uint32_t lane = 0; lane < block_size; ++lane) {
      if (const double share = packet.blocks[block].share.at[lane]; share != shares[lane]) {
        shares[lane] = share;
        poses[lane] = way.at(share) * within;
      }
      trace_lane(shape, poses[lane], body, 0, packet, block, lane);
    }
  }
}

std::optional<RawHit> SensorView::cast(const RawRay& ray, const QueryFilter& filter, HitSearch::Goal goal) const {
  HitSearch search(goal, ray.range, filter);
  queries_.cast_ray(ray.origin, ray.direction, search);
  for (const QuerySource* source : others_) source->cast_ray(ray.origin, ray.direction, search);
  return search.found() ? std::optional(search.nearest()) : std::nullopt;
}

std::optional<RawHit> SensorView::cast_at_others(const RawRay& ray, const QueryFilter& filter) const {
  HitSearch search(HitSearch::Goal::Nearest, ray.range, filter);
  for (const QuerySource* source : others_) source->cast_ray(ray.origin, ray.direction, search);
  return search.found() ? std::optional(search.nearest()) : std::nullopt;
}

std::optional<RawHit> SensorView::look_at_others(const RayPacket& packet, std::uint32_t block, std::uint32_t lane,
                                                 const QueryFilter& filter) const {
  const RayBlock& rays = packet.blocks[block];
  RawRay ray{packet.origin(block, lane), get_lane(rays.direction, lane), rays.distance.at[lane]};
  const std::optional<RawHit> hit = cast_at_others(ray, filter);
  if (!hit || !packet.timed) return hit;
  // A source shows only the end of the step. Moving the ray on is the same as moving the surface back.
  ray.origin += hit->velocity * ((1 - rays.share.at[lane]) * step_);
  return cast_at_others(ray, filter);
}

std::optional<Vec3d> SensorView::follow(const RawHit& hit, double elapsed) const {
  bool all_can_tell = true;
  for (const QuerySource* source : others_) {
    const auto* deforming = dynamic_cast<const DeformingSource*>(source);
    all_can_tell = all_can_tell && deforming != nullptr;
    if (const std::optional<Vec3d> place = deforming ? deforming->locate(hit) : std::nullopt) return place;
  }
  return all_can_tell ? std::nullopt : std::optional(hit.position + hit.velocity * elapsed);
}

}  // namespace visviva::detail
