// Simple bodies on the smooth parts of meshes and height fields, in floats and a vector of triangles at a time.
//
// There, contacts are of three kinds: a corner of the body over a triangle, an edge across a ridge, and a peak under
// the body. Each has its true normal, and flat or hollow edges have none, so nothing bumps on them.
#pragma once

#include <optional>

#include "collision/meeting.hpp"
#include "collision/surface_kernels.hpp"
#include "collision/touch_set.hpp"

namespace visviva::detail {

class SurfaceBatch {
 public:
  explicit SurfaceBatch(const SimdTarget& simd) : kernels_(simd) {}

  [[nodiscard]] static bool suits(const Collider& a, const Collider& b, const Approach& approach);

  /// `turn` is that of b in the step. The colliders' parts must outlive the batch's use.
  void set(std::uint32_t lane, const Collider& a, const Collider& b, const Approach& approach, const Vec3d& turn);
  /// Finds the triangles near each of the first `count` lanes. Doing so for all at once hides the waits for memory.
  void run(std::uint32_t count);
  /// As `CompositeCollider::collide`. Nothing if the pair is by a brink, deep, or falling fast, and so needs that.
  std::optional<std::span<const Touch>> read(std::uint32_t lane, FunctionRef<bool(const Touch&)> wanted);

 private:
  struct Job {
    const ShapeData *ground, *body;
    const Transform *ground_pose, *body_pose;
    Vec3d shift, turn;
    double margin;
    /// The body in the surface's frame.
    Transform pose;
    /// Those of the tree, and then triangles.
    std::vector<std::uint32_t> items;
    std::vector<Triangle> triangles;
  };
  struct Peak {
    std::uint32_t index;
    int corner;
  };

  void describe_body(const Job& job);
  void load_triangles(const Job& job);
  [[nodiscard]] bool list_folds(const Job& job);
  void add_ridge(const Folds& folds, std::uint32_t index, int edge, bool front);
  void press_edges(const Job& job, std::uint64_t low_corners);
  void press_peak(const Job& job, const Peak& peak);
  [[nodiscard]] std::span<const Touch> merge_spots(const Job& job, FunctionRef<bool(const Touch&)> wanted);

  SurfaceKernels kernels_;
  std::array<Job, block_size> jobs_{};
  std::array<BoxQuery, block_size> queries_{};
  std::vector<BoxQuery::Step> queue_;

  // These are of the lane that is being read.
  Lander body_{};
  std::vector<TriangleLanes> triangles_;
  std::vector<RidgeLanes> ridges_;
  /// The index of each ridge's triangle × 3 + its edge.
  std::vector<std::uint32_t> ridge_places_;
  std::vector<Peak> peaks_;
  std::vector<LanderEdge> edges_;
  std::vector<Spot> spots_;
  TouchSet touches_;
};

}  // namespace visviva::detail
