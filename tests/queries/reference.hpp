// Shapes as lists of convex pieces that can only tell their nearest point. It is made from what users give and shares
// no geometry with the engine: slow, and plain enough to trust.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <variant>
#include <vector>

#include "support/random.hpp"
#include "visviva/visviva.hpp"

namespace visviva::test {

using detail::raw;
using detail::Transform;
using detail::Vec3d;
using detail::with_unit;
using Face = std::array<Vec3d, 3>;

inline Vec3d nearest_on_segment(const Vec3d& a, const Vec3d& b, const Vec3d& p) {
  return a + (b - a) * std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
}

inline Vec3d normal_of(const Face& face) { return normalized(cross(face[1] - face[0], face[2] - face[0])); }

inline Vec3d nearest_on_face(const Face& face, const Vec3d& p) {
  const Vec3d normal = normal_of(face);
  bool within = true;
  Vec3d best = face[0];
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3d& next = face[(i + 1) % 3];
    within = within && dot(cross(next - face[i], p - face[i]), normal) >= 0;
    const Vec3d option = nearest_on_segment(face[i], next, p);
    if (length(option - p) < length(best - p)) best = option;
  }
  return within ? p - normal * dot(p - face[0], normal) : best;
}

struct Solid {
  /// In its own frame. A point inside is its own nearest.
  std::function<Vec3d(const Vec3d&)> project;
  Transform pose;
  std::uint32_t part = 0;
  std::uint32_t triangle = 0;
  /// Set if it is a triangle.
  std::optional<Face> face;
  bool one_sided = false;

  [[nodiscard]] Vec3d nearest(const Vec3d& p) const { return pose.apply(project(pose.unapply(p))); }
  [[nodiscard]] double distance(const Vec3d& p) const { return length(project(pose.unapply(p)) - pose.unapply(p)); }
};

using Solids = std::vector<Solid>;

/// Takes a shape apart.
struct Dissection {
  Solids& solids;
  Transform pose;
  std::optional<std::uint32_t> part;

  void add(std::function<Vec3d(const Vec3d&)> project) const {
    solids.push_back({std::move(project), pose, part.value_or(0)});
  }
  void add(const Face& face, std::size_t index, bool one_sided) const {
    add([face](const Vec3d& p) { return nearest_on_face(face, p); });
    solids.back().triangle = static_cast<std::uint32_t>(index);
    solids.back().face = Face{pose.apply(face[0]), pose.apply(face[1]), pose.apply(face[2])};
    solids.back().one_sided = one_sided;
  }
  void add_rounded(double half, double radius) const {
    add([=](const Vec3d& p) {
      const Vec3d core{0, std::clamp(p.y, -half, half), 0};
      return length(p - core) <= radius ? p : core + normalized(p - core) * radius;
    });
  }
  /// A trapezoid, turned about y.
  void add_turned(double half, double lower_radius, double upper_radius) const {
    add([=](const Vec3d& p) {
      const Vec3d flat{std::hypot(p.x, p.z), p.y, 0};
      if (std::abs(p.y) <= half && flat.x <= std::lerp(lower_radius, upper_radius, (p.y + half) / (2 * half))) return p;
      Vec3d best = nearest_on_segment({lower_radius, -half, 0}, {upper_radius, half, 0}, flat);
      for (const Vec3d& end :
           {Vec3d{std::min(flat.x, lower_radius), -half, 0}, Vec3d{std::min(flat.x, upper_radius), half, 0}})
        if (length(end - flat) < length(best - flat)) best = end;
      const double share = flat.x > 0 ? best.x / flat.x : 0;
      return Vec3d{p.x * share, best.y, p.z * share};
    });
  }

  void operator()(std::monostate /*point*/) const {
    add([](const Vec3d& /*p*/) { return Vec3d{}; });
  }
  void operator()(const Sphere& shape) const { add_rounded(0, to_si(shape.radius)); }
  void operator()(const Capsule& shape) const { add_rounded(to_si(shape.length) / 2, to_si(shape.radius)); }
  void operator()(const Cylinder& shape) const {
    add_turned(to_si(shape.length) / 2, to_si(shape.radius), to_si(shape.radius));
  }
  void operator()(const Cone& shape) const { add_turned(to_si(shape.length) / 2, to_si(shape.radius), 0); }
  void operator()(const Plane& /*shape*/) const {
    add([](const Vec3d& p) { return Vec3d{p.x, std::min(p.y, 0.0), p.z}; });
  }
  void operator()(const Box& shape) const {
    add([half = raw(shape.size) * 0.5](const Vec3d& p) { return upper(lower(p, half), -half); });
  }
  void operator()(const Hull& shape) const {
    std::vector<Face> faces;
    const std::vector<Vector3<Length>>& points = shape.points;
    for (std::size_t i = 0; i < points.size(); ++i)
      for (std::size_t j = i + 1; j < points.size(); ++j)
        for (std::size_t k = i + 1; k < points.size(); ++k) {
          const Face face{raw(points[i]), raw(points[j]), raw(points[k])};
          const auto is_behind = [&](const Vector3<Length>& p) {
            return dot(raw(p) - face[0], normal_of(face)) < 1e-12;
          };
          if (j != k && std::ranges::all_of(points, is_behind)) faces.push_back(face);
        }
    add([faces](const Vec3d& p) {
      std::optional<Vec3d> best;
      for (const Face& face : faces) {
        if (dot(p - face[0], normal_of(face)) <= 0) continue;
        const Vec3d option = nearest_on_face(face, p);
        if (!best || length(option - p) < length(*best - p)) best = option;
      }
      return best.value_or(p);
    });
  }
  void operator()(const Mesh& shape) const {
    for (std::size_t i = 0; i < shape.triangles.size(); ++i) {
      const auto [a, b, c] = shape.triangles[i];
      if (a != b) add({raw(shape.points[a]), raw(shape.points[b]), raw(shape.points[c])}, i, false);
    }
  }
  void operator()(const HeightField& shape) const {
    const auto at = [&](std::size_t i, std::size_t j) {
      return Vec3d{static_cast<double>(i) * to_si(shape.cell), to_si(shape.heights[i][j]),
                   static_cast<double>(j) * to_si(shape.cell)};
    };
    std::size_t index = 0;
    for (std::size_t i = 0; i + 1 < shape.heights.size(); ++i)
      for (std::size_t j = 0; j + 1 < shape.heights[i].size(); ++j) {
        add({at(i, j), at(i, j + 1), at(i + 1, j)}, index++, true);
        add({at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)}, index++, true);
      }
  }
  void operator()(const Compound& shape) const {
    for (std::uint32_t i = 0; i < shape.parts.size(); ++i)
      std::visit(Dissection{solids, pose * raw(shape.parts[i].placement()), part.value_or(i)},
                 shape.parts[i].geometry());
  }
};

inline Solids solids_of(const Shape& shape, const Pose& pose) {
  Solids solids;
  std::visit(Dissection{solids, raw(pose) * raw(shape.placement()), {}}, shape.geometry());
  return solids;
}

/// Where a ray enters. The distance to a convex solid has one minimum along it, which thirds close in on.
inline std::optional<double> entry_into(const Solid& solid, const Vec3d& origin, const Vec3d& direction, double range) {
  const auto gap = [&](double t) { return solid.distance(origin + direction * t); };
  if (solid.face) {
    const Vec3d normal = normal_of(*solid.face);
    const double t = dot((*solid.face)[0] - origin, normal) / dot(direction, normal);
    const bool hits = t >= 0 && t <= range && gap(t) < 1e-12 && (!solid.one_sided || dot(direction, normal) < 0);
    return hits ? std::optional(t) : std::nullopt;
  }
  if (gap(0) == 0) return std::nullopt;
  double low = 0;
  double high = range;
  while (gap(high) > 0) {
    if (high - low < 1e-10) return std::nullopt;
    const double third = (high - low) / 3;
    if (gap(low + third) < gap(high - third) || gap(high - third) == 0) {
      high -= third;
    } else {
      low += third;
    }
  }
  while (high - low > 1e-11) (gap((low + high) / 2) > 0 ? low : high) = (low + high) / 2;
  return high;
}

/// No less than the distance between two shapes, and close to it: each point in turn goes to the other's nearest.
inline double gap_at_most(const Solids& first, const Solids& second, int turns = 30) {
  double least = std::numeric_limits<double>::infinity();
  for (const Solid& a : first)
    for (const Solid& b : second) {
      Vec3d point = b.nearest(a.pose.position);
      for (int i = 0; i < turns; ++i) point = b.nearest(a.nearest(point));
      least = std::min(least, a.distance(point));
    }
  return least;
}

inline double distance_to(const Solids& solids, const Vec3d& point) {
  double least = std::numeric_limits<double>::infinity();
  for (const Solid& solid : solids) least = std::min(least, solid.distance(point));
  return least;
}

enum class Kind : std::uint8_t {
  Sphere,
  Capsule,
  Cylinder,
  Cone,
  Box,
  Hull,
  Soup,
  Tetrahedron,
  Field,
  Compound,
  Plane
};
inline constexpr std::uint32_t kind_count = 11;

inline Shape random_shape(Random& random, Kind kind) {
  const auto some = [&](double low, double high) { return from_si<Length>(random.between(low, high)); };
  const auto point = [&] { return random.vector_of(from_si<Length>(1)); };
  switch (kind) {
    case Kind::Sphere: return Sphere{some(0.2, 1)};
    case Kind::Capsule: return Capsule{some(0.1, 0.5), some(0.2, 2)};
    case Kind::Cylinder: return Cylinder{some(0.2, 1), some(0.2, 2)};
    case Kind::Cone: return Cone{some(0.2, 1), some(0.4, 2)};
    case Kind::Box: return Box{{some(0.3, 2), some(0.3, 2), some(0.3, 2)}};
    case Kind::Hull: return random.hull(7, 1.5);
    // The first triangle has no area, so the engine's indices are not the user's.
    case Kind::Soup:
      return Mesh{{point(), point(), point(), point(), point(), point(), point()},
                  {{0, 0, 1}, {0, 1, 2}, {1, 3, 2}, {4, 5, 6}}};
    // Half of them are inside out.
    case Kind::Tetrahedron:
      return Mesh{{point(), point(), point(), point()}, {{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {0, 2, 3}}};
    case Kind::Field: {
      HeightField field{.heights = {3, std::vector<Length>(4)}, .cell = some(0.3, 0.8)};
      for (std::vector<Length>& row : field.heights)
        for (Length& height : row) height = some(-0.3, 0.3);
      return field;
    }
    case Kind::Compound: {
      Compound compound;
      for (int i = 0; i < 3; ++i) {
        const auto inner = static_cast<Kind>(random.one_in(12) ? kind_count - 2 : random.below(kind_count - 3));
        compound.parts.push_back(random_shape(random, inner).placed(random.pose(from_si<Length>(0.7))));
      }
      return compound;
    }
    case Kind::Plane: break;
  }
  return Plane{};
}

}  // namespace visviva::test
