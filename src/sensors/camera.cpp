#include "sensors/camera.hpp"

#include <limits>

#include "base/prefetch.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

constexpr float no_depth = std::numeric_limits<float>::infinity();

/// Half a turn about the line between x and z, which takes the optical frame's right, down and ahead to z, −y and x.
constexpr Quatd optical_turn{{0.70710678118654752, 0, 0.70710678118654752}, 0};

/// A block is a square of pixels, and a packet a square of blocks.
constexpr std::uint32_t block_side = 4;
constexpr std::uint32_t tile_side = block_side * block_side;
static_assert(tile_side == block_size && tile_side == RayPacket::capacity);

class Tile {
 public:
  Tile(const SensorModel& model, const SensorView& view, Photo& photo, std::uint32_t left, std::uint32_t top)
      : model_(model),
        view_(view),
        photo_(photo),
        axes_(photo.pose.rotation),
        left_(left),
        top_(top),
        packet_(photo.pose.position, to_si(model.def.range)) {}

  void expose() {
    const std::uint32_t rows = std::min(tile_side, model_.pinhole.height - top_);
    const std::uint32_t columns = std::min(tile_side, model_.pinhole.width - left_);
    aim();
    view_.trace(packet_, model_.filter);
    for (std::uint32_t row = 0; row < rows; ++row) {
      prefetch_row(std::size_t{top_ + row} * model_.pinhole.width + left_ + tile_side);
      for (std::uint32_t column = 0; column < columns; ++column) develop(column, row);
    }
  }

 private:
  /// For the next tile. A tile has more short rows than the processor can foresee.
  VISVIVA_INLINE void prefetch_row(std::size_t first) const {
    if (first + tile_side > photo_.bodies.size()) return;
    prefetch(photo_.image.depth[first + tile_side - 1]);
    prefetch(photo_.bodies[first + tile_side - 1]);
    for (const std::size_t pixel : {first + 5, first + 10, first + 15}) {
      prefetch(photo_.image.normals[pixel][2]);
      prefetch(photo_.image.objects[pixel].generation);
    }
  }

  void aim() {
    const PixelRays rays(model_.pinhole.intrinsics);
    double across[tile_side];
    double down[tile_side];
    for (std::uint32_t i = 0; i < tile_side; ++i) {
      // Beyond the image's edge the last pixel repeats.
      const Vec3d point =
          rays.through(std::min(left_ + i, model_.pinhole.width - 1), std::min(top_ + i, model_.pinhole.height - 1));
      across[i] = point.x;
      down[i] = point.y;
    }
    packet_.count = RayPacket::capacity;
    for (std::uint32_t block = 0; block < RayPacket::capacity; ++block) {
      DoubleLanes x;
      DoubleLanes y;
      for (std::uint32_t lane = 0; lane < block_size; ++lane) {
        x.at[lane] = across[block % block_side * block_side + lane % block_side];
        y.at[lane] = down[block / block_side * block_side + lane / block_side];
      }
      for (std::uint32_t lane = 0; lane < block_size; ++lane) {
        const Vec3d point{x.at[lane], y.at[lane], 1};
        cosines_[block].at[lane] = 1 / length(point);
        set_lane(packet_.blocks[block].direction, lane, axes_.rotate(point) * cosines_[block].at[lane]);
      }
    }
  }

  VISVIVA_INLINE void develop(std::uint32_t column, std::uint32_t row) {
    const std::uint32_t block = row / block_side * block_side + column / block_side;
    const std::uint32_t lane = row % block_side * block_side + column % block_side;
    const std::size_t pixel = std::size_t{top_ + row} * model_.pinhole.width + left_ + column;
    RawHit* mark = view_.has_others() ? &photo_.marks[pixel] : nullptr;
    const Sighting seen = view_.sight(packet_, block, lane, model_.filter, mark);
    CameraImage& image = photo_.image;
    if (!seen.found() || seen.distance < to_si(model_.def.min_range)) {
      image.depth[pixel] = no_depth;
      image.normals[pixel] = {};
      image.objects[pixel] = {};
      photo_.bodies[pixel] = no_index;
      return;
    }
    const Vec3f normal = to_float(axes_.unrotate(seen.normal));
    image.depth[pixel] = static_cast<float>(seen.distance * cosines_[block].at[lane]);
    image.normals[pixel] = {normal.x + 0.0F, normal.y + 0.0F, normal.z + 0.0F};
    image.objects[pixel] = seen.object;
    photo_.bodies[pixel] = seen.body;
  }

  const SensorModel& model_;
  const SensorView& view_;
  Photo& photo_;
  Basis axes_;
  std::uint32_t left_, top_;
  RayPacket packet_;
  /// Of the angle between each ray and the axis.
  DoubleLanes cosines_[RayPacket::capacity];
};

}  // namespace

void Photo::fit(const Pinhole& pinhole) {
  image.width = static_cast<int>(pinhole.width);
  image.height = static_cast<int>(pinhole.height);
  image.intrinsics = pinhole.intrinsics;
  image.depth.resize(pinhole.pixel_count());
  image.normals.resize(pinhole.pixel_count());
  image.objects.resize(pinhole.pixel_count());
  bodies.resize(pinhole.pixel_count());
}

void expose(const SensorModel& model, const Transform& pose, double time, SensorView& view, Team& team, Photo& photo) {
  photo.fit(model.pinhole);
  photo.pose = pose * Transform{{}, optical_turn};
  photo.image.time = from_si<Time>(time);
  photo.image.pose = to_pose(photo.pose);
  photo.marks.resize(view.has_others() ? model.pinhole.pixel_count() : 0);
  photo.clean_depth.clear();
  const Bodies& bodies = view.bodies();
  photo.stances.assign(bodies.motion.size(), {});
  bodies.slots.live().for_each(
      [&](std::uint32_t body) { photo.stances[body] = {bodies.slots.generation(body), bodies.frame(body)}; });

  view.prepare_packets();
  const std::uint32_t across = (model.pinhole.width + tile_side - 1) / tile_side;
  const std::uint32_t down = (model.pinhole.height + tile_side - 1) / tile_side;
  share_packets(team, across * down, [&](std::uint32_t tile) {
    Tile(model, view, photo, tile % across * tile_side, tile / across * tile_side).expose();
  });
}

void add_noise(const SensorNoise& noise, Team& team, Photo& photo) {
  if (noise.silent()) return;
  std::vector<float>& depth = photo.image.depth;
  photo.clean_depth = depth;
  const std::size_t width = photo.image.width;
  share_packets(team, photo.image.height, [&](std::uint32_t row) {
    for (std::size_t pixel = row * width; pixel < (row + 1) * width; ++pixel) {
      if (depth[pixel] != no_depth)
        depth[pixel] = static_cast<float>(noise.disturb(depth[pixel], pixel).value_or(no_depth));
    }
  });
}

}  // namespace visviva::detail
