#include "sensors/ranging.hpp"

#include "units/raw.hpp"

namespace visviva::detail {
namespace {

Sighting nearest_in_cone(const SensorModel& model, const Transform& pose, SensorView& view) {
  view.prepare_packets();
  const std::vector<Vec3d>& directions = model.pattern.directions;
  const Basis axes(pose.rotation);
  RayPacket packet(pose.position, to_si(model.def.range));
  packet.count = blocks_for(size_of(directions));
  for (std::uint32_t ray = 0; ray < packet.count * block_size; ++ray)
    set_lane(packet.blocks[ray / block_size].direction, ray % block_size,
             axes.rotate(directions[std::min(ray, size_of(directions) - 1)]));
  view.trace(packet, model.filter);
  Sighting nearest;
  for (std::uint32_t ray = 0; ray < size_of(directions); ++ray) {
    const Sighting seen = view.sight(packet, ray / block_size, ray % block_size, model.filter);
    if (seen.found() && (!nearest.found() || seen.distance < nearest.distance)) nearest = seen;
  }
  return nearest;
}

/// A block is one beam through successive volleys, whose rays lie far closer together than those of one volley.
class Salvo {
 public:
  Salvo(const SensorModel& model, std::uint32_t first, std::span<const LidarVolley> volleys, bool timed)
      : model_(model), first_(first), volleys_(volleys), timed_(timed), beams_(model.pattern.beams) {}

  [[nodiscard]] std::uint32_t block_count() const { return blocks_for(size_of(volleys_)) * beams_; }

  /// Writes to `seen` by volley × beams + beam.
  void trace(std::uint32_t first_block, const SensorView& view, std::span<Sighting> seen) const {
    RayPacket packet(volleys_[volley_of(first_block, 0)].pose.position, to_si(model_.def.range));
    packet.timed = timed_;
    packet.count = std::min(RayPacket::capacity, block_count() - first_block);
    for (std::uint32_t block = 0; block < packet.count; ++block) aim(first_block + block, packet, packet.blocks[block]);
    view.trace(packet, model_.filter);
    for (std::uint32_t block = 0; block < packet.count; ++block) {
      const std::uint32_t start = volley_of(first_block + block, 0);
      for (std::uint32_t lane = 0; lane < std::min(block_size, size_of(volleys_) - start); ++lane)
        seen[(start + lane) * beams_ + (first_block + block) % beams_] = view.sight(packet, block, lane, model_.filter);
    }
  }

 private:
  [[nodiscard]] std::uint32_t volley_of(std::uint32_t block, std::uint32_t lane) const {
    return std::min(block / beams_ * block_size + lane, size_of(volleys_) - 1);
  }

  void aim(std::uint32_t block, RayPacket& packet, RayBlock& rays) const {
    for (std::uint32_t lane = 0; lane < block_size; ++lane) {
      const std::uint32_t index = volley_of(block, lane);
      const LidarVolley& volley = volleys_[index];
      const Vec3d& direction = model_.pattern.directions[(first_ + index) * beams_ + block % beams_];
      const Vec3d offset = volley.pose.position - packet.apex;
      set_lane(rays.direction, lane, rotate(volley.pose.rotation, direction));
      set_lane(rays.offset, lane, offset);
      rays.share.at[lane] = volley.share;
      packet.spread = std::max(packet.spread, length(offset));
    }
  }

  const SensorModel& model_;
  std::uint32_t first_;
  std::span<const LidarVolley> volleys_;
  bool timed_;
  std::uint32_t beams_;
};

}  // namespace

Sighting find_range(const SensorModel& model, const Transform& mount, SensorView& view) {
  const Transform pose = mount * model.placement;
  Sighting seen;
  if (model.pattern.directions.size() > 1) {
    seen = nearest_in_cone(model, pose, view);
  } else if (const auto hit = view.cast({pose.position, rotate(mount.rotation, model.ahead), to_si(model.def.range)},
                                        model.filter, HitSearch::Goal::Nearest)) {
    seen = {hit->key.distance, hit->normal, hit->key.object};
  }
  return seen.distance < to_si(model.def.min_range) ? Sighting{} : seen;
}

void fire_volleys(const SensorModel& model, std::uint32_t first, std::span<const LidarVolley> volleys, bool timed,
                  const SensorNoise& noise, SensorView& view, Team& team, LidarCloud& cloud) {
  if (volleys.empty()) return;
  view.prepare_packets();
  const std::uint32_t beams = model.pattern.beams;
  const Salvo salvo(model, first, volleys, timed);
  std::vector<Sighting> sightings(volleys.size() * beams);
  share_packets(team, (salvo.block_count() + RayPacket::capacity - 1) / RayPacket::capacity,
                [&](std::uint32_t packet) { salvo.trace(packet * RayPacket::capacity, view, sightings); });

  for (std::uint32_t index = 0; index < size_of(sightings); ++index) {
    const Sighting& seen = sightings[index];
    if (!seen.found() || seen.distance < to_si(model.def.min_range)) continue;
    const std::uint32_t ray = first * beams + index;
    const std::optional<double> range = noise.disturb(seen.distance, ray);
    if (!range) continue;
    const LidarVolley& volley = volleys[index / beams];
    const Vec3d own = model.pattern.directions[ray] * *range;
    const Vec3d& place = cloud.places.emplace_back(volley.pose.apply(own));
    const bool in_world = model.def.world_frame;
    cloud.scan.points.push_back(
        {with_unit<Length>(in_world ? place : own),
         with_unit<double>(in_world ? seen.normal : unrotate(volley.pose.rotation, seen.normal)),
         from_si<Length>(*range), from_si<Time>(volley.time), seen.object, ray});
  }
}

}  // namespace visviva::detail
