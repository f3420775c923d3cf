#pragma once

#include <optional>
#include <vector>

#include "collision/ray_cast.hpp"
#include "dynamics/body_queries.hpp"

namespace visviva::detail {

/// A character's capsule. Its place is always that of its feet.
struct Figure {
  /// The body that stands in for it.
  std::uint32_t body;
  double height;
  double radius;
  Vec3d up;
  /// The axes that a flat world keeps it from moving along.
  Axes locked;

  /// It rests at a distance of zero, but only what it would sink into this far stops it. So it glides over seams.
  [[nodiscard]] double slop() const { return 3e-4 * radius; }
  /// What is this near touches it.
  [[nodiscard]] double touch_margin() const { return 4 * slop(); }
  [[nodiscard]] Vec3d center(const Vec3d& feet) const { return feet + up * (height / 2); }
  [[nodiscard]] Vec3d level(const Vec3d& vector) const { return reject(locked.drop(vector), up); }
};

/// The body is a, and the character b.
struct Obstacle : Proximity {
  std::uint32_t body;
};

using BodyFilter = FunctionRef<bool(std::uint32_t body)>;

inline constexpr auto any_body = [](std::uint32_t /*body*/) { return true; };

/// What a character's capsule meets among the bodies, by layers and one-way platforms.
class Surroundings {
 public:
  /// What lasts from one character to the next.
  struct Memory {
    PieceSearch pieces;
    std::vector<std::uint32_t> near;
    /// By body: how far a character has walked ahead of the body that stands in for it.
    std::vector<Vec3d> leads;
  };

  Surroundings(const Bodies& bodies, const BroadPhase& broad_phase, const Figure& figure, Memory& memory)
      : bodies_(bodies), broad_phase_(broad_phase), figure_(figure), memory_(memory) {}

  [[nodiscard]] const Figure& figure() const { return figure_; }
  [[nodiscard]] bool meets(std::uint32_t body) const;
  [[nodiscard]] bool is_composite(std::uint32_t body) const { return bodies_.traits[body].composite; }

  /// The first thing in its way. `time` is when it comes to touch that, which is negative if it is in it already.
  [[nodiscard]] std::optional<Obstacle> cast(const Vec3d& feet, const Vec3d& shift, BodyFilter wanted) const;
  [[nodiscard]] std::optional<Obstacle> cast_at(std::uint32_t body, const Vec3d& feet, const Vec3d& shift) const;
  /// All within `margin`, deepest first, but not the edges of a surface that runs on beneath it.
  [[nodiscard]] std::vector<Obstacle> touches(const Vec3d& feet, double margin, BodyFilter wanted) const;
  [[nodiscard]] std::optional<RayEntry> feel(const RawRay& ray) const;
  /// The bodies that it may meet within `margin` on its way, in order. Valid until the next call of any kind.
  [[nodiscard]] std::span<const std::uint32_t> near(const Vec3d& feet, const Vec3d& shift, double margin) const;

 private:
  [[nodiscard]] Transform pose_of(std::uint32_t body) const;
  [[nodiscard]] bool is_solid(std::uint32_t body, const Proximity& touch) const;
  [[nodiscard]] Obstacle obstacle(std::uint32_t body, const Proximity& touch) const;
  std::optional<Proximity> sweep(std::uint32_t body, const Vec3d& feet, const Vec3d& shift, double distance,
                                 FunctionRef<bool(const Proximity&)> accept) const;

  const Bodies& bodies_;
  const BroadPhase& broad_phase_;
  Figure figure_;
  Memory& memory_;
};

}  // namespace visviva::detail
