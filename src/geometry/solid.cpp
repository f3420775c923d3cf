#include "geometry/solid.hpp"

#include <utility>

namespace visviva::detail {

// Jacobi's method: turn about one axis at a time so that a mixed entry vanishes.
std::pair<Vec3d, Quatd> diagonalize(const Sym3<double>& matrix) {
  constexpr int max_turns = 48;
  const double negligible = 1e-14 * (matrix.diagonal.x + matrix.diagonal.y + matrix.diagonal.z);
  Quatd axes = no_rotation;
  for (int turn = 0;; ++turn) {
    const Basis basis(axes);
    const Vec3d diagonal{dot(basis.x, matrix * basis.x), dot(basis.y, matrix * basis.y),
                         dot(basis.z, matrix * basis.z)};
    const Vec3d mixed{dot(basis.y, matrix * basis.z), dot(basis.z, matrix * basis.x), dot(basis.x, matrix * basis.y)};
    const int axis = largest_axis(absolute(mixed));
    if (std::abs(component(mixed, axis)) <= negligible || turn == max_turns) return {diagonal, axes};
    const double difference = component(diagonal, (axis + 1) % 3) - component(diagonal, (axis + 2) % 3);
    const double angle = portable::atan2((difference < 0 ? -2 : 2) * component(mixed, axis), std::abs(difference)) / 2;
    axes = normalized(axes * rotation_by(unit_axis(axis) * angle));
  }
}

namespace {

/// Moments of inertia from the means of x², y² and z².
Vec3d moments_from_spread(const Vec3d& spread) {
  return {spread.y + spread.z, spread.z + spread.x, spread.x + spread.y};
}

/// The integrals of 1, x and x xᵀ over a solid, with x measured from `origin`.
struct Moments {
  Vec3d origin;
  double total = 0;
  Vec3d first{};
  Sym3<double> second{};

  // A simplex of n corners, of which a, b and c are not at the origin. With s = a + b + c,
  // ∫ x dV = V s / n and ∫ x xᵀ dV = V (a aᵀ + b bᵀ + c cᵀ + s sᵀ) / (n (n + 1)).
  void add_simplex(const Triangle& triangle, double size, int corners) {
    const Vec3d a = triangle.corner[0] - origin;
    const Vec3d b = triangle.corner[1] - origin;
    const Vec3d c = triangle.corner[2] - origin;
    total += size;
    first += (a + b + c) * (size / corners);
    for (const Vec3d& term : {a, b, c, a + b + c}) second = second + outer(term, size / (corners * (corners + 1)));
  }

  void add_tetrahedron(const Triangle& base) {
    add_simplex(base, dot(base.corner[0] - origin, cross(base.corner[1] - origin, base.corner[2] - origin)) / 6, 4);
  }

  [[nodiscard]] Solid solid() const {
    if (total == 0) return {.centroid = origin};
    const Vec3d centroid = first * (1 / total);
    const Sym3<double> about_centroid = second + outer(centroid, -total);
    const auto [spread, axes] =
        diagonalize({about_centroid.diagonal * (1 / total), about_centroid.mixed * (1 / total)});
    return {total, origin + centroid, moments_from_spread(spread), axes};
  }
};

}  // namespace

Solid solid_sphere(double radius) {
  const double gyration = 0.4 * radius * radius;
  return {.volume = 4 * half_turn / 3 * radius * radius * radius, .gyration = {gyration, gyration, gyration}};
}

Solid solid_box(const Vec3d& size) {
  return {.volume = size.x * size.y * size.z, .gyration = moments_from_spread(scale(size, size) * (1.0 / 12))};
}

Solid solid_capsule(double radius, double length) {
  const double rr = radius * radius;
  const double tube = half_turn * rr * length;
  const double caps = solid_sphere(radius).volume;
  const double along = tube * rr / 2 + caps * 0.4 * rr;
  // Each cap's centroid lies 3r/8 beyond its flat side.
  const double across =
      tube * (rr / 4 + length * length / 12) + caps * (0.4 * rr + length * length / 4 + 3 * length * radius / 8);
  return {.volume = tube + caps, .gyration = Vec3d{across, along, across} * (1 / (tube + caps))};
}

Solid solid_cylinder(double radius, double length) {
  const double rr = radius * radius;
  return {.volume = half_turn * rr * length, .gyration = moments_from_spread({rr / 4, length * length / 12, rr / 4})};
}

Solid solid_cone(double radius, double length) {
  const double rr = radius * radius;
  return {.volume = half_turn * rr * length / 3,
          .centroid = {0, -length / 4, 0},
          .gyration = moments_from_spread({0.15 * rr, 3 * length * length / 80, 0.15 * rr})};
}

Solid solid_polytope(const Polytope& polytope) {
  Moments moments{polytope.vertices.front()};
  for (const Polytope::Face& face : polytope.faces) {
    const auto corners = polytope.corners_of(face);
    for (std::size_t i = 2; i < corners.size(); ++i)
      moments.add_tetrahedron(
          {{polytope.vertices[corners[0]], polytope.vertices[corners[i - 1]], polytope.vertices[corners[i]]}});
  }
  return moments.solid();
}

Solid solid_within(std::span<const Vec3d> vertices, std::span<const Corners> triangles) {
  Moments moments{vertices.front()};
  for (const Corners& corners : triangles) moments.add_tetrahedron(triangle_at(vertices, corners));
  return moments.solid();
}

Solid solid_sheet(std::span<const Vec3d> vertices, std::span<const Corners> triangles) {
  Moments moments{vertices.front()};
  for (const Corners& corners : triangles) {
    const Triangle triangle = triangle_at(vertices, corners);
    moments.add_simplex(triangle, length(triangle.doubled_area()) / 2, 3);
  }
  return moments.solid();
}

Solid solid_union(std::span<const Solid> parts) {
  Moments moments{parts.front().centroid};
  for (const Solid& part : parts) {
    const Vec3d offset = part.centroid - moments.origin;
    const Vec3d spread = uniform((part.gyration.x + part.gyration.y + part.gyration.z) / 2) - part.gyration;
    moments.total += part.volume;
    moments.first += offset * part.volume;
    moments.second =
        moments.second + Basis(part.principal_axes).with_eigenvalues(spread * part.volume) + outer(offset, part.volume);
  }
  return moments.solid();
}

}  // namespace visviva::detail
