// Elastic forces, and the motion of points under them.
//
// Points move by symplectic Euler, in substeps that are short enough for the fastest vibration. Nothing is iterated,
// so the stiffness that acts is the one that was given.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "dynamics/materials.hpp"
#include "dynamics/solver_data.hpp"
#include "soft/elements.hpp"

namespace visviva::detail::soft {

/// The fastest vibration's angular frequency times the substep. The limit is 2, and large strains may double stiffness.
inline constexpr double substep_phase = 1.25;
/// Forces are taken this share of a substep ahead. That damps vibrations too fine for the mesh, and hardly any others.
inline constexpr float force_lead = 0.1F;

/// A point within a step, measured from its island's origin.
struct alignas(64) Node {
  /// Where it began. Its w is unused.
  Padded start;
  /// Kept apart from `start`, to which a substep would add less than its last digit.
  Padded shift;
  /// Its w is the inverse mass.
  Padded velocity;
  /// The acceleration by gravity and air.
  Padded push;

  [[nodiscard]] Vec3f place() const { return start.value + shift.value; }
};

struct Friction {
  float sticking, sliding;

  /// The size of the impulse against a slip that `stopping` would stop, beside the normal impulse `pressing`.
  [[nodiscard]] float impulse(float stopping, float pressing) const {
    return stopping <= sticking * pressing ? stopping : sliding * pressing;
  }
  /// The same for the impulse that would stop it.
  [[nodiscard]] Vec3f limit(const Vec3f& stopping, float pressing) const {
    const float square = dot(stopping, stopping);
    return square <= sticking * pressing * sticking * pressing ? stopping
                                                               : stopping * (sliding * pressing / std::sqrt(square));
  }
  static Friction of(const Surface& surface) {
    return {static_cast<float>(surface.static_friction), static_cast<float>(surface.kinetic_friction)};
  }
};

/// An overlap with a body is undone at this rate, which is gentle so that nothing is thrown, and up to this speed.
inline constexpr float gentle_rate = 60;
inline constexpr float fastest_parting = 0.5F;
/// In m/s², the most by which a buried part is pushed out. Parts that leave by opposite sides would otherwise stretch
/// what is between them with any force, until it snapped back.
inline constexpr float hardest_parting = 200;

/// Lowers the least speed of a buried part, which now has `speed`. It still may sink no further.
inline float with_limited_push(float least, float speed, float substep) {
  return std::min(least, std::max(speed + hardest_parting * substep, 0.0F));
}

/// A body at rest that is so simple and smooth that all points are tested against it as they move: a grown box.
struct Wall {
  Vec3f center;
  Vec3f axes[3];
  Vec3f low, high;
  /// The object's own included.
  float radius;
  /// The overlap beyond which a point is buried.
  float burial;
  Friction friction;
  /// By block of points: the velocity that it has given them in the step.
  V3<Lanes>* kicks;
};

/// One object's share of a substep.
struct ElasticJob {
  const Elements* elements = nullptr;
  Node* nodes = nullptr;
  /// The positions at which forces are taken. Null if only bands need them.
  Padded* probes = nullptr;
  Padded* slots = nullptr;

  /// For bands: the x, y and z of the probes, and of the forces on the second and third corners of each band. The rows
  /// are `stride` apart, with enough zeros between them for any offset.
  float* probe_rows = nullptr;
  float* force_rows = nullptr;
  std::size_t stride = 0;

  /// Bending is mostly far softer than stretching, so its forces are held for several substeps. They are taken at
  /// `foreseen`, where the points will be in the middle of those.
  Padded* foreseen = nullptr;
  Padded* bend_slots = nullptr;
  V3<Lanes>* bend_forces = nullptr;
  bool renews_bending = false;
  /// If not zero, the move leaves `foreseen` this many substeps ahead.
  float foresight = 0;

  /// Of the material around each point of a solid. The first pass improves them `turns` times.
  Quat<Lanes>* rotations = nullptr;
  int turns = 2;
  /// If not null, a pass over elements adds the energy of each block here.
  Lanes* energies = nullptr;
  float substep = 0;
  float stiffness_share = 1;
  /// Zero in a 2D world.
  float freedom_z = 1;
  std::array<Wall, 4> walls{};
  std::uint32_t wall_count = 0;

  /// Does what the move would have done for a point that has come to `place` by `way`.
  void set_probes(std::uint32_t point, const Vec3f& place, const Vec3f& way) const {
    const Vec3f probe = place + way * force_lead;
    if (probes != nullptr) probes[point].value = probe;
    if (foreseen != nullptr) foreseen[point].value = place + way * foresight;
    if (probe_rows == nullptr) return;
    probe_rows[point] = probe.x;
    probe_rows[point + stride] = probe.y;
    probe_rows[point + 2 * stride] = probe.z;
  }
};

/// What an `ElasticJob` writes between its passes.
class ElasticMemory {
 public:
  /// `probed` asks for `probes` even if no element does.
  ElasticJob job_for(const Elements& elements, bool probed);

 private:
  std::vector<Padded> probes_, slots_, foreseen_, bend_slots_;
  std::vector<Lanes> rows_;
  std::vector<V3<Lanes>> bend_forces_;
};

using ElasticPass = void (*)(const ElasticJob& job, std::uint32_t first, std::uint32_t end);

/// Over blocks of elements: those of `Elements::strain`, of the bands' points, and of `Elements::bending`.
struct StrainKernels {
  ElasticPass strain, bands, bend;

  static StrainKernels for_target(const SimdTarget& simd);
};

/// Over blocks of points.
struct MotionKernels {
  ElasticPass kick, move, kick_and_move;

  static MotionKernels for_target(const SimdTarget& simd);
};

struct ElasticKernels : StrainKernels, MotionKernels {
  static ElasticKernels for_target(const SimdTarget& simd) {
    return {StrainKernels::for_target(simd), MotionKernels::for_target(simd)};
  }
};

}  // namespace visviva::detail::soft
