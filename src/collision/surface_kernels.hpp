// The wide part of `SurfaceBatch`. All is in floats, measured from the center of the body.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "simd/lanes.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// A body with few corners, in its own frame.
struct Lander {
  static constexpr std::uint32_t max_corners = 64;

  std::uint32_t count;
  Vec3f corners[max_corners];
  /// As in `Convex` and `ShapeData`.
  Vec3f half_size;
  float radius, core_radius, size;
  /// A box around the corners.
  Vec3f low, high;
  /// The normal of the nearest triangle on the side of the body, and 1 if that is its front or −1 if not.
  Vec3f up;
  float side;
  /// From the surface's axes.
  Quatf to_own_axes;
  /// In the coming step.
  Vec3f shift, turn;
  float margin;
};

struct TriangleLanes {
  /// These come in the surface's axes, and are turned into the body's.
  V3<Lanes> corner[3];
  /// Toward the body.
  V3<Lanes> normal;
  /// 1 if the body is near the front, −1 if near the back, 0 if not near, and 2 if floats or planes will not do.
  Lanes side;
};

/// Edges beyond which the surface falls away.
struct RidgeLanes {
  V3<Lanes> start, edge;
  /// Of the triangle on one side, which has the edge counter-clockwise.
  V3<Lanes> normal;
  /// Of the angle by which the normal turns across the ridge.
  Lanes sine;
};

/// A point of the body's surface that may touch.
struct Spot {
  Vec3f normal, position;
  float separation;
  /// Of the triangles or ridges.
  std::uint32_t index;
  /// Tells apart the spots of one of those.
  std::uint32_t feature;
};

/// Two indices of `Lander::corners`. If they are equal it is the center of a ball.
using LanderEdge = std::array<std::uint8_t, 2>;

struct SurfaceKernels {
  explicit SurfaceKernels(const SimdTarget& simd);

  /// Adds the corners that are over the triangles or on their way there. Returns a bit for each corner that is within
  /// reach of the plane of a near triangle.
  std::uint64_t (*press_corners)(const Lander& body, TriangleLanes* triangles, std::uint32_t count,
                                 std::vector<Spot>& spots);
  /// Adds the places where these edges cross the ridges.
  void (*press_edges)(const Lander& body, std::span<const LanderEdge> edges, const RidgeLanes* ridges,
                      std::uint32_t count, std::vector<Spot>& spots);
};

}  // namespace visviva::detail
