#include "geometry/solid.hpp"

#include <utility>

namespace visviva::detail {
namespace {

/// Eigenvalues and eigenvectors by Jacobi's method: turn about one axis at a time so that a mixed entry vanishes.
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

/// Moments of inertia from the means of x², y² and z².
Vec3d moments_from_spread(const Vec3d& spread) {
  return {spread.y + spread.z, spread.z + spread.x, spread.x + spread.y};
}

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

// Sums over tetrahedra with one corner in common. For corners 0, a, b and c, and s = a + b + c,
// ∫ x dV = V s / 4 and ∫ x xᵀ dV = V (a aᵀ + b bᵀ + c cᵀ + s sᵀ) / 20.
Solid solid_polytope(const Polytope& polytope) {
  const Vec3d apex = polytope.vertices.front();
  double volume = 0;
  Vec3d first_moment{};
  Sym3<double> second_moment{};
  for (const Polytope::Face& face : polytope.faces) {
    const auto corners = polytope.corners_of(face);
    for (std::size_t i = 2; i < corners.size(); ++i) {
      const Vec3d a = polytope.vertices[corners[0]] - apex;
      const Vec3d b = polytope.vertices[corners[i - 1]] - apex;
      const Vec3d c = polytope.vertices[corners[i]] - apex;
      const double part = dot(a, cross(b, c)) / 6;
      volume += part;
      first_moment += (a + b + c) * (part / 4);
      for (const Vec3d& term : {a, b, c, a + b + c}) second_moment = second_moment + outer(term, part / 20);
    }
  }
  const Vec3d centroid = first_moment * (1 / volume);
  const auto [spread, axes] = diagonalize(second_moment + outer(centroid, -volume));
  return {volume, apex + centroid, moments_from_spread(spread * (1 / volume)), axes};
}

}  // namespace visviva::detail
