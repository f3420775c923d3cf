// Qhull decides which points make which faces. The order and every number are ours, so that they do not depend on how
// Qhull was built.
#include <libqhull_r/qhull_ra.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <new>
#include <string>
#include <tuple>

#include "base/pool.hpp"
#include "geometry/polytope.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

using Loop = std::vector<std::uint32_t>;

/// A hull thinner than this share of its length counts as flat.
constexpr double least_thickness = 1e-5;
/// In meters. As for other shapes, the inertia of anything smaller would not fit a float.
constexpr double least_span = 1e-6;

constexpr const char* too_nearly_degenerate = "are too nearly flat or too close together to make a hull";

[[noreturn]] void refuse(const std::string& reason) { throw Error("points " + reason, "points"); }

template <class Measure>
Vec3d farthest(const std::vector<Vec3d>& points, const Measure& measure) {
  return *std::ranges::max_element(points, [&](const Vec3d& a, const Vec3d& b) { return measure(a) < measure(b); });
}

struct Extent {
  Vec3d interior;
  double span;
  double thickness;
};

/// Finds four points that span space, or says why there are none.
Extent extent_of(const std::vector<Vec3d>& points) {
  if (points.empty()) refuse("is empty; a hull needs at least 4 points");
  const Vec3d a = points.front();
  const Vec3d b = farthest(points, [&](const Vec3d& p) { return length(p - a); });
  const double span = length(b - a);
  if (span == 0) refuse("are all equal; a hull needs at least 4 that enclose a volume");
  if (span < least_span) refuse("are too close together; a hull must be at least 1 um long");

  const auto off_line = [&, along = normalized(b - a)](const Vec3d& p) { return length(reject(p - a, along)); };
  const Vec3d c = farthest(points, off_line);
  if (off_line(c) < least_thickness * span) refuse("are collinear; a hull needs at least 4 that enclose a volume");

  const auto off_plane = [&, up = normalized(cross(b - a, c - a))](const Vec3d& p) { return std::abs(dot(p - a, up)); };
  const Vec3d d = farthest(points, off_plane);
  if (off_plane(d) < least_thickness * span) refuse("are coplanar; a hull needs at least 4 that enclose a volume");
  return {(a + b + c + d) * 0.25, span, off_plane(d)};
}

/// How bent a face may be and still count as flat, in ten-millionths of the span. That is what rounding to floats does,
/// which grows with the distance from the origin, but never so much that a thin hull loses its shape.
int flatness_for(const std::vector<Vec3d>& points, const Extent& extent) {
  const double reach = length(farthest(points, [](const Vec3d& p) { return length(p); }));
  const double bend = std::min(2e-7 * reach, 1e-3 * extent.thickness);
  return static_cast<int>(std::clamp(std::ceil(1e7 * bend / extent.span), 2.0, 200.0));
}

struct FreeQhull {
  void operator()(qhT* qh) const {
    int pieces_left = 0;
    int bytes_left = 0;
    qh_freeqhull(qh, False);
    qh_memfreeshort(qh, &pieces_left, &bytes_left);
    delete qh;
  }
};

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

/// Qhull prints some warnings whatever its options say. Given no file, it uses the host's standard error.
std::unique_ptr<std::FILE, CloseFile> open_null_device() {
#ifdef _WIN32
  constexpr const char* path = "NUL";
#else
  constexpr const char* path = "/dev/null";
#endif
  return std::unique_ptr<std::FILE, CloseFile>(std::fopen(path, "r+"));
}

template <class Element>
Element* element_of(const setT* set, int index) {
  return static_cast<Element*>(*(&set->e[0].p + index));
}

/// Qhull's own `qh_facet3vertex` would end the process at a face whose edges are not one loop, since nothing catches
/// its errors once `qh_new_qhull` has returned.
Loop loop_of(qhT* qh, facetT* facet) {
  Loop loop(qh_setsize(qh, facet->vertices));
  ridgeT* const first = facet->simplicial ? nullptr : element_of<ridgeT>(facet->ridges, 0);
  ridgeT* ridge = first;
  for (std::size_t i = 0; i < loop.size(); ++i) {
    auto* vertex = element_of<vertexT>(facet->vertices, static_cast<int>(i));
    if (first != nullptr) {
      ridge = qh_nextridge3d(ridge, facet, &vertex);
      if (ridge == nullptr || (ridge == first) != (i + 1 == loop.size())) refuse(too_nearly_degenerate);
    }
    loop[i] = static_cast<std::uint32_t>(qh_pointid(qh, vertex->point));
  }
  return loop;
}

/// The corners of each face, in order around it one way or the other.
std::vector<Loop> run_qhull(const std::vector<Vec3d>& points, const Extent& extent, int flatness) {
  std::vector<coordT> coordinates;
  for (const Vec3d& point : points) {
    const Vec3d scaled = (point - extent.interior) * (1 / extent.span);
    coordinates.insert(coordinates.end(), {scaled.x, scaled.y, scaled.z});
  }
  const auto messages = open_null_device();
  const std::unique_ptr<qhT, FreeQhull> owner(new qhT);
  qhT* const qh = owner.get();
  qh_zero(qh, nullptr);
  // C-: merge faces that are flat to within float rounding. Q12: allow wide merges. Pp: fewer warnings.
  // The number has no decimal point, since Qhull reads it in the host's locale.
  std::string options = "qhull C-" + std::to_string(flatness) + "e-7 Q12 Pp";
  const int status = qh_new_qhull(qh, 3, static_cast<int>(points.size()), coordinates.data(), False, options.data(),
                                  nullptr, messages.get());
  if (status == qh_ERRmem) throw std::bad_alloc();
  if (status == qh_ERRqhull || status == qh_ERRother)
    refuse("made Qhull fail with its error " + std::to_string(qh->last_errcode) + "; moving some a little may help");
  if (status != qh_ERRnone) refuse(too_nearly_degenerate);

  std::vector<Loop> loops;
  loops.reserve(qh->num_facets);
  for (facetT* facet = qh->facet_list; facet && facet->next; facet = facet->next) loops.push_back(loop_of(qh, facet));
  return loops;
}

/// Keeps the points where three faces meet, and renumbers the loops. A search could stall on a point inside an edge.
std::vector<Vec3d> keep_corners(const std::vector<Vec3d>& points, std::vector<Loop>& loops) {
  std::vector<std::uint32_t> faces_at(points.size());
  for (const Loop& loop : loops)
    for (const std::uint32_t index : loop) ++faces_at[index];
  std::vector<Vec3d> corners;
  std::vector<std::uint32_t> new_index(points.size(), no_index);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (faces_at[i] < 3) continue;
    new_index[i] = size_of(corners);
    corners.push_back(points[i]);
  }
  for (Loop& loop : loops) {
    for (std::uint32_t& index : loop) index = new_index[index];
    std::erase(loop, no_index);
  }
  std::erase_if(loops, [](const Loop& loop) { return loop.size() < 3; });
  return corners;
}

void put_in_standard_order(std::vector<Loop>& loops, const std::vector<Vec3d>& corners, const Vec3d& interior) {
  for (Loop& loop : loops) {
    double volume = 0;
    for (std::size_t i = 2; i < loop.size(); ++i)
      volume += dot(corners[loop[0]] - interior, cross(corners[loop[i - 1]] - interior, corners[loop[i]] - interior));
    if (volume < 0) std::ranges::reverse(loop);
    std::ranges::rotate(loop, std::ranges::min_element(loop));
  }
  std::ranges::sort(loops);
}

Polytope build_hull(const std::vector<Vec3d>& points, const Extent& extent, int flatness) {
  std::vector<Loop> loops = run_qhull(points, extent, flatness);
  std::vector<Vec3d> corners = keep_corners(points, loops);
  if (corners.size() > Polytope::max_vertices)
    refuse("make a hull of more than " + std::to_string(Polytope::max_vertices) + " corners");
  put_in_standard_order(loops, corners, extent.interior);
  return {std::move(corners), loops};
}

/// Whether the two edges at each corner of each face span that face, and all other edges there lead below it.
bool is_convex(const Polytope& hull) {
  constexpr double greatest_tilt = 2e-3;
  for (const Polytope::Face& face : hull.faces) {
    const auto corners = hull.corners_of(face);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const std::uint32_t before = corners[(i + corners.size() - 1) % corners.size()];
      const std::uint32_t after = corners[(i + 1) % corners.size()];
      const auto edge_to = [&](std::uint32_t vertex) { return hull.vertices[vertex] - hull.vertices[corners[i]]; };
      const Vec3d up = normalized(cross(edge_to(after), edge_to(before)));
      const bool spans_face = length(up - face.normal) < greatest_tilt;
      if (!spans_face) return false;
      for (const Polytope::Spoke& spoke : hull.spokes_of(corners[i]))
        if (spoke.to != before && spoke.to != after && dot(edge_to(spoke.to), up) >= 0) return false;
    }
  }
  return true;
}

}  // namespace

Polytope convex_hull(std::vector<Vec3d> points) {
  std::ranges::sort(points,
                    [](const Vec3d& a, const Vec3d& b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
  points.erase(std::ranges::unique(points).begin(), points.end());
  const Extent extent = extent_of(points);

  Polytope hull = build_hull(points, extent, flatness_for(points, extent));
  // Merging a rough surface can leave dimples and slivers, which would trap a search. Then its bends are kept.
  if (!is_convex(hull)) return build_hull(points, extent, 0);
  return hull;
}

}  // namespace visviva::detail
