#include "collision/surface_batch.hpp"

#include <bit>
#include <tuple>

#include "collision/flush.hpp"
#include "collision/separation.hpp"

namespace visviva::detail {
namespace {

/// Beyond this share of the body's size, the way out may be another than the nearest features tell.
constexpr float deepest_spot = 0.1F;

/// Features of a triangle are numbered in this order: corners of the body over it, three ridges, three peaks.
constexpr std::uint32_t features_per_kind = 1U << 16U;

/// The center and the ends of round shapes are corners of the cube too.
std::uint32_t corner_count(const Convex& shape) {
  if (shape.is_round()) return shape.kind == ShapeKind::Sphere ? 1 : 2;
  return size_of(shape.polytope->vertices);
}

/// Whether something can touch a vertex along `normal` without being inside a triangle beside it.
bool is_exposed(const TriangleSurface& surface, std::uint32_t vertex, const Vec3d& normal) {
  const Vec3d origin = surface.vertex(vertex);
  bool exposed = true;
  surface.for_each_at(vertex, [&](std::uint32_t /*triangle*/, const Corners& corners) {
    for (const std::uint32_t corner : corners) {
      const Vec3d away = surface.vertex(corner) - origin;
      const double rise = std::max(dot(away, normal), 0.0);
      exposed &= rise * rise <= level_sine * level_sine * dot(away, away);
    }
  });
  return exposed;
}

}  // namespace

bool SurfaceBatch::suits(const Collider& a, const Collider& b, const Approach& approach) {
  const Convex& body = b.shape.convex;
  return a.shape.surface && !a.dynamic && body.polytope != nullptr && corner_count(body) <= Lander::max_corners &&
         approach.spins == nullptr && !approach.planar &&
         dot(approach.shift, approach.shift) < b.shape.size * b.shape.size;
}

void SurfaceBatch::set(std::uint32_t lane, const Collider& a, const Collider& b, const Approach& approach,
                       const Vec3d& turn) {
  Job& job = jobs_[lane];
  job.ground = &a.shape;
  job.body = &b.shape;
  job.ground_pose = &a.pose;
  job.body_pose = &b.pose;
  job.shift = approach.shift;
  job.turn = turn;
  job.margin = approach.margin;
  job.pose = {a.pose.unapply(b.pose.position), conjugate(a.pose.rotation) * b.pose.rotation};
  job.items.clear();
  const Vec3d half = b.shape.half_extent(job.pose.rotation) + uniform(approach.margin);
  const Vec3d shift = unrotate(a.pose.rotation, approach.shift);
  const Vec3d& center = job.pose.position;
  queries_[lane] = {&a.shape.surface->tree(),
                    Aabb::around(center - half + lower(shift, {}), center + half + upper(shift, {})), &job.items};
}

void SurfaceBatch::run(std::uint32_t count) {
  BoxTree::find_overlaps(std::span(queries_).first(count), queue_);
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    Job& job = jobs_[lane];
    job.ground->surface->prefetch_items(job.items);
  }
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    Job& job = jobs_[lane];
    job.ground->surface->read_items(queries_[lane].box, job.items, job.triangles);
  }
}

std::optional<std::span<const Touch>> SurfaceBatch::read(std::uint32_t lane, FunctionRef<bool(const Touch&)> wanted) {
  const Job& job = jobs_[lane];
  if (job.items.empty()) return std::span<const Touch>();
  describe_body(job);
  load_triangles(job);
  spots_.clear();
  const std::uint64_t low_corners = kernels_.press_corners(body_, triangles_.data(), size_of(job.items), spots_);
  if (!list_folds(job)) return std::nullopt;
  if (!ridge_places_.empty()) press_edges(job, low_corners);
  for (const Peak& peak : peaks_) press_peak(job, peak);
  if (std::ranges::any_of(spots_, [&](const Spot& spot) { return spot.separation < -deepest_spot * body_.size; }))
    return std::nullopt;
  return merge_spots(job, wanted);
}

void SurfaceBatch::describe_body(const Job& job) {
  const Convex& shape = job.body->convex;
  body_.count = corner_count(shape);
  const std::uint32_t stride = shape.is_round() ? 2 : 1;
  for (std::uint32_t i = 0; i < body_.count; ++i) body_.corners[i] = to_float(shape.vertex(i * stride));
  body_.half_size = to_float(shape.half_size);
  body_.low = body_.high = body_.corners[0];
  for (const Vec3f& corner : std::span(body_.corners, body_.count)) {
    body_.low = lower(body_.low, corner);
    body_.high = upper(body_.high, corner);
  }
  body_.radius = static_cast<float>(shape.radius);
  body_.core_radius = static_cast<float>(job.body->core_radius);
  body_.size = static_cast<float>(job.body->size);
  body_.to_own_axes = {to_float(-job.pose.rotation.v), static_cast<float>(job.pose.rotation.w)};
  body_.shift = to_float(unrotate(job.body_pose->rotation, job.shift));
  body_.turn = to_float(unrotate(job.body_pose->rotation, job.turn));
  body_.margin = static_cast<float>(job.margin);
}

void SurfaceBatch::load_triangles(const Job& job) {
  const std::uint32_t count = size_of(job.items);
  grow_to(triangles_, blocks_for(count) - 1);
  // A tie goes to the lower triangle, since the order of the items is the tree's own affair.
  std::tuple nearest(std::numeric_limits<double>::infinity(), no_index, 0U);
  for (std::uint32_t index = 0; index < count; ++index) {
    Vec3d sum{};
    for (int i = 0; i < 3; ++i) {
      const Vec3d corner = job.triangles[index].corner[i] - job.pose.position;
      set_lane(triangles_[index / block_size].corner[i], index % block_size, to_float(corner));
      sum += corner;
    }
    nearest = std::min(nearest, {dot(sum, sum), job.items[index], index});
  }
  const Triangle& triangle = job.triangles[std::get<2>(nearest)];
  const Vec3d area = triangle.doubled_area();
  body_.side = dot(area, job.pose.position - triangle.corner[0]) > 0 ? 1 : -1;
  body_.up = to_float(unrotate(job.pose.rotation, area * (body_.side / length(area))));
}

/// Lists the ridges and peaks of the near triangles. Returns false unless those are all one side of a smooth surface.
bool SurfaceBatch::list_folds(const Job& job) {
  const TriangleSurface& surface = *job.ground->surface;
  ridge_places_.clear();
  peaks_.clear();
  float common_side = surface.enclosure() == Enclosure::Ground ? 1 : 0;
  for (std::uint32_t index = 0; index < size_of(job.items); ++index) {
    const float side = triangles_[index / block_size].side.at[index % block_size];
    if (side == 0) continue;
    const Folds& folds = surface.folds(job.items[index]);
    if (side > 1 || side == -common_side || folds.by_brink()) return false;
    common_side = side;
    for (int i = 0; i < 3; ++i) {
      if (folds.is_ridge(i, side > 0)) add_ridge(folds, index, i, side > 0);
      if (folds.may_be_peak(i, side > 0)) peaks_.push_back({index, i});
    }
  }
  return true;
}

void SurfaceBatch::add_ridge(const Folds& folds, std::uint32_t index, int edge, bool front) {
  const TriangleLanes& triangle = triangles_[index / block_size];
  const Vec3f from = get_lane(triangle.corner[front ? edge : (edge + 1) % 3], index % block_size);
  const Vec3f to = get_lane(triangle.corner[front ? (edge + 1) % 3 : edge], index % block_size);
  const std::uint32_t lane = size_of(ridge_places_) % block_size;
  RidgeLanes& ridge = grow_to(ridges_, size_of(ridge_places_) / block_size);
  set_lane(ridge.start, lane, from);
  set_lane(ridge.edge, lane, to - from);
  set_lane(ridge.normal, lane, get_lane(triangle.normal, index % block_size));
  ridge.sine.at[lane] = folds.sine(edge);
  ridge_places_.push_back(index * 3 + edge);
}

/// An edge can be within reach of a ridge only if one of its ends is within reach of the plane beside that.
void SurfaceBatch::press_edges(const Job& job, std::uint64_t low_corners) {
  const Convex& shape = job.body->convex;
  edges_.clear();
  if (shape.is_round()) edges_.push_back({0, 0});
  if (shape.kind == ShapeKind::Capsule) edges_.insert(edges_.end(), {{1, 1}, {0, 1}});
  for (std::uint64_t rest = shape.is_round() ? 0 : low_corners; rest != 0; rest &= rest - 1) {
    const auto from = static_cast<std::uint8_t>(std::countr_zero(rest));
    for (const Polytope::Spoke& spoke : shape.polytope->spokes_of(from)) {
      const auto to = static_cast<std::uint8_t>(spoke.to);
      if (to > from || (low_corners >> to & 1U) == 0) edges_.push_back({std::min(from, to), std::max(from, to)});
    }
  }
  const std::size_t first = spots_.size();
  kernels_.press_edges(body_, edges_, ridges_.data(), size_of(ridge_places_), spots_);
  for (Spot& spot : std::span(spots_).subspan(first)) {
    spot.feature += (1 + ridge_places_[spot.index] % 3) * features_per_kind;
    spot.index = ridge_places_[spot.index] / 3;
  }
}

// A peak that its neighbors hide only holds a face from tipping in, with the normal of its triangle.
void SurfaceBatch::press_peak(const Job& job, const Peak& peak) {
  const TriangleLanes& triangle = triangles_[peak.index / block_size];
  const Vec3f place = get_lane(triangle.corner[peak.corner], peak.index % block_size);
  const Vec3f way = body_.shift + cross(body_.turn, place);
  const Vec3f outside = upper(absolute(place) - body_.half_size, {});
  const float farthest = body_.radius + body_.margin + length(way);
  if (dot(outside, outside) > farthest * farthest || length(place) > body_.core_radius + farthest) return;

  const Convex& shape = job.body->convex;
  const auto is_beyond = [&](const Polytope::Face& face) {
    return dot(face.normal, to_double(place)) - face.offset > farthest;
  };
  if (shape.kind == ShapeKind::Hull && std::ranges::any_of(shape.polytope->faces, is_beyond)) return;
  const Convex point{.polytope = &unit_cube()};
  ClosestFeatures features;
  const Separation apart =
      find_separation({shape, point, Basis(no_rotation), to_double(place), job.body->size}, {}, farthest, features);
  const Vec3f normal = to_float(-apart.normal);
  const Vec3f up = get_lane(triangle.normal, peak.index % block_size);
  const auto distance = static_cast<float>(apart.distance);
  const bool in_the_way = dot(normal, up) > 0.8F || distance < 0;
  if (!in_the_way || distance > body_.margin + std::max(-dot(normal, way), 0.0F)) return;

  const TriangleSurface& surface = *job.ground->surface;
  const std::uint32_t vertex = surface.corners_of(job.items[peak.index])[peak.corner];
  const bool exposed = is_exposed(surface, vertex, rotate(job.pose.rotation, -apart.normal));
  if (!exposed && (shape.is_round() || dot(normal, up) < 0.95F)) return;
  spots_.push_back({exposed ? normal : up, place + normal * distance, exposed ? distance : distance / dot(normal, up),
                    peak.index, 4 * features_per_kind + peak.corner});
}

std::span<const Touch> SurfaceBatch::merge_spots(const Job& job, FunctionRef<bool(const Touch&)> wanted) {
  const Basis axes(job.body_pose->rotation);
  const Vec3d center = job.body_pose->position - job.ground_pose->position;
  Touch touch{.time = 0, .patch = {.count = 1}, .rolling_radius = job.body->convex.radius};
  touches_.clear();
  for (const Spot& spot : spots_) {
    const PieceId triangle{0, job.items[spot.index]};
    touch.patch.normal = axes.rotate(to_double(spot.normal));
    touch.patch.points[0] = {center + axes.rotate(to_double(spot.position)), spot.separation};
    touch.materials = {material_slot(*job.ground, triangle), no_index};
    if (wanted(touch)) touches_.add(touch, triangle, {0, spot.feature});
  }
  return touches_.merge(job.shift, job.body->size);
}

}  // namespace visviva::detail
