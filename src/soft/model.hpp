#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "dynamics/bodies.hpp"
#include "soft/elastic_job.hpp"
#include "soft/filling.hpp"
#include "soft/patches.hpp"
#include "visviva/cloth.hpp"
#include "visviva/soft_body.hpp"

namespace visviva::detail::soft {

/// What a definition makes, and no step changes.
struct Model {
  std::variant<ClothDef, SoftBodyDef> def;
  /// Where the definition places the points in the world.
  std::vector<Vec3d> rest;
  std::vector<double> masses;
  /// Zero for a pin.
  std::vector<float> inverse_masses;
  /// For each of the definition's attachments.
  std::vector<std::vector<std::uint32_t>> attached_points;
  Elements elements;
  std::vector<Tetrahedron> tetrahedra;

  /// What collides. A segment of a rope has its end twice.
  std::vector<Corners> faces;
  std::vector<Patch> patches;
  /// What is seen, if that is not `faces`.
  std::vector<Embedding> skin_points;
  std::vector<Corners> skin_triangles;

  double mass = 0;
  /// At rest, within `faces`. Zero if they are open, and negative if they face inward.
  double volume = 0;
  /// The mean length of an edge, and the least height of any element.
  double edge = 0, shortest = 0;
  /// How far bodies keep from its faces, and its part in how far other faces do.
  double radius = 0, mutual_radius = 0;
  /// Of its fastest vibration, and of a sheet's fastest under bending alone, in rad/s.
  double frequency = 0, bend_frequency = 0;
  bool pinned = false;

  std::uint32_t material = 0;
  /// As it was when this was made.
  double material_density = 0;
  Layering layering;
  double damping = 0;
  double drag_coefficient = 0;
  std::optional<double> pressure;
  bool self_collision = true;
  int max_substeps = 1;

  [[nodiscard]] Form form() const { return elements.form; }
  /// An overlap with a body that is deeper than this has not come of pressing on it. Friction would wedge it.
  [[nodiscard]] float burial() const { return static_cast<float>(2 * mutual_radius); }
  [[nodiscard]] const std::vector<Corners>& seen_faces() const { return skin_points.empty() ? faces : skin_triangles; }
  /// Of a point of `seen_faces`, from the values at the object's points.
  [[nodiscard]] Vec3d seen(const std::vector<Vec3d>& values, std::uint32_t point) const {
    return skin_points.empty() ? values[point] : skin_points[point].in(values);
  }
  [[nodiscard]] std::uint32_t seen_point_count() const {
    return skin_points.empty() ? size_of(rest) : size_of(skin_points);
  }

  [[nodiscard]] int substeps(double step) const;
  [[nodiscard]] double stiffness_share(double step) const;
};

/// These throw `Error` for a bad definition. They do not look at the bodies that it names.
Model make_model(const ClothDef& def, const Materials& materials, const ElasticKernels& kernels);
Model make_model(const SoftBodyDef& def, const Materials& materials, const ElasticKernels& kernels);

/// What closed faces enclose.
double volume_within(std::span<const Vec3d> points, std::span<const Corners> faces);

}  // namespace visviva::detail::soft
