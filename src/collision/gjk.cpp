#include "collision/gjk.hpp"

#include <limits>

namespace visviva::detail {
namespace {

struct Corner {
  Vec3d difference;
  std::uint32_t a, b;
};

/// The point of a simplex nearest to the origin, and the corners that it is a blend of.
struct Nearest {
  Vec3d point;
  double weight[3];
  std::uint8_t corner[3];
  std::uint8_t count;
};

using SimplexCorners = Corner[4];

Nearest at_corner(const SimplexCorners& corners, std::uint8_t i) {
  return {corners[i].difference, {1, 0, 0}, {i, 0, 0}, 1};
}

Nearest nearest_on_edge(const SimplexCorners& corners, std::uint8_t i, std::uint8_t j) {
  const Vec3d edge = corners[j].difference - corners[i].difference;
  const double along = -dot(corners[i].difference, edge);
  const double whole = dot(edge, edge);
  if (along <= 0) return at_corner(corners, i);
  if (along >= whole) return at_corner(corners, j);
  const double share = along / whole;
  return {corners[i].difference + edge * share, {1 - share, share, 0}, {i, j, 0}, 2};
}

void keep_nearer(Nearest& best, const Nearest& other) {
  if (best.count == 0 || dot(other.point, other.point) < dot(best.point, best.point)) best = other;
}

Nearest nearest_on_triangle(const SimplexCorners& corners, std::uint8_t i, std::uint8_t j, std::uint8_t k) {
  const Vec3d& p = corners[i].difference;
  const Vec3d u = corners[j].difference - p;
  const Vec3d v = corners[k].difference - p;
  const Vec3d normal = cross(u, v);
  const double whole = dot(normal, normal);
  const bool sliver = whole <= 1e-24 * dot(u, u) * dot(v, v);
  // Barycentric coordinates of the origin's shadow, times `whole`.
  const Vec3d around = cross(normal, p);
  const double of_j = -dot(around, v);
  const double of_k = dot(around, u);
  const double of_i = whole - of_j - of_k;
  if (!sliver && std::min({of_i, of_j, of_k}) > 0) {
    const double share = 1 / whole;
    return {normal * (dot(normal, p) * share), {of_i * share, of_j * share, of_k * share}, {i, j, k}, 3};
  }
  Nearest best{};
  if (sliver || of_i <= 0) keep_nearer(best, nearest_on_edge(corners, j, k));
  if (sliver || of_j <= 0) keep_nearer(best, nearest_on_edge(corners, k, i));
  if (sliver || of_k <= 0 || best.count == 0) keep_nearer(best, nearest_on_edge(corners, i, j));
  return best;
}

/// Only the faces at the newest corner can be nearest. No corners in the result means that the origin is inside.
Nearest nearest_on_tetrahedron(const SimplexCorners& corners) {
  const Vec3d& apex = corners[3].difference;
  const Vec3d edges[] = {corners[0].difference - apex, corners[1].difference - apex, corners[2].difference - apex};
  const double volume = dot(edges[0], cross(edges[1], edges[2]));
  Nearest best{};
  for (std::uint8_t i = 0; i < 3; ++i) {
    const auto j = static_cast<std::uint8_t>((i + 1) % 3);
    if (dot(apex, cross(edges[i], edges[j])) * volume >= 0) keep_nearer(best, nearest_on_triangle(corners, i, j, 3));
  }
  return best;
}

class Simplex {
 public:
  Simplex(const ConvexPair& pair, const Vec3d& shift) : pair_(pair), shift_(shift) {}

  [[nodiscard]] Corner corner(std::uint32_t a, std::uint32_t b) const {
    return {pair_.b_vertex(b) + shift_ - pair_.a.vertex(a), a, b};
  }
  void add(const Corner& corner) { corners_[count_++] = corner; }

  /// The vertex of the whole set that lies farthest against `direction`.
  [[nodiscard]] Corner support_against(const Vec3d& direction) const {
    const Corner& last = corners_[count_ - 1];
    return corner(pair_.a.support(direction, last.a), pair_.b_support(-direction, last.b));
  }

  [[nodiscard]] Nearest nearest() const {
    if (count_ == 1) return at_corner(corners_, 0);
    if (count_ == 2) return nearest_on_edge(corners_, 0, 1);
    return count_ == 3 ? nearest_on_triangle(corners_, 0, 1, 2) : nearest_on_tetrahedron(corners_);
  }

  /// Drops the corners that `nearest` does not use.
  void reduce_to(const Nearest& nearest) {
    const Corner kept[] = {corners_[nearest.corner[0]], corners_[nearest.corner[1]], corners_[nearest.corner[2]]};
    std::copy_n(kept, 3, corners_);
    count_ = nearest.count;
  }

  void remember(const Nearest& nearest, ClosestFeatures& features) const {
    features.count = nearest.count;
    for (int i = 0; i < nearest.count; ++i) {
      features.a[i] = static_cast<std::uint16_t>(corners_[i].a);
      features.b[i] = static_cast<std::uint16_t>(corners_[i].b);
    }
  }

  [[nodiscard]] Vec3d point_on_b(const Nearest& nearest) const {
    Vec3d local{};
    for (int i = 0; i < nearest.count; ++i) local += pair_.b.vertex(corners_[i].b) * nearest.weight[i];
    return pair_.b_origin + pair_.b_axes.rotate(local);
  }

 private:
  const ConvexPair& pair_;
  Vec3d shift_;
  SimplexCorners corners_;  // NOLINT(*-member-init): only the first `count_` are read
  int count_ = 0;
};

}  // namespace

std::optional<Separation> core_distance(const ConvexPair& pair, const Vec3d& shift, double cutoff,
                                        ClosestFeatures& features) {
  constexpr int max_steps = 48;
  const double tolerance = 1e-9 * pair.size;
  Simplex simplex(pair, shift);
  for (int i = 0; i < features.count; ++i) simplex.add(simplex.corner(features.a[i], features.b[i]));

  Nearest nearest = simplex.nearest();
  for (int step = 0;; ++step) {
    simplex.reduce_to(nearest);
    const double upper_bound = length(nearest.point);
    if (!(upper_bound > tolerance)) return std::nullopt;
    const Vec3d normal = nearest.point * (1 / upper_bound);
    const Corner candidate = simplex.support_against(normal);
    const double lower_bound = dot(candidate.difference, normal);
    if (upper_bound - lower_bound > tolerance && lower_bound <= cutoff && step < max_steps) {
      simplex.add(candidate);
      const Nearest next = simplex.nearest();
      if (next.count == 0) return std::nullopt;
      // Rounding can stop the descent before the bounds meet.
      if (dot(next.point, next.point) < dot(nearest.point, nearest.point)) {
        nearest = next;
        continue;
      }
    }
    simplex.remember(nearest, features);
    return Separation{normal, lower_bound, simplex.point_on_b(nearest)};
  }
}

}  // namespace visviva::detail
