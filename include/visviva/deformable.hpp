// What cloth and soft bodies share. Both are masses at points, which elastic elements join.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "visviva/handle.hpp"
#include "visviva/object_ref.hpp"
#include "visviva/quantity.hpp"
#include "visviva/shape.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// Two opposite corners of a box along the world's axes. It picks the points that the definition places in it.
using PointRegion = std::array<Vector3<Length>, 2>;

/// Ties points to a body, where they are when it is made. They pull on the body, and go free if it is removed.
struct Attachment {
  ObjectRef body;
  std::vector<std::uint32_t> points;
  /// More points, by where they are.
  std::vector<PointRegion> regions;
};

namespace detail {

/// What `Cloth` and `SoftBody` share.
template <ObjectKind Kind>
class DeformableHandle : public Handle<Kind> {
 public:
  [[nodiscard]] bool exists() const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::uint64_t user_data() const;
  [[nodiscard]] Mass mass() const;

  [[nodiscard]] std::size_t point_count() const;
  [[nodiscard]] std::vector<Vector3<Length>> positions() const;
  [[nodiscard]] std::vector<Vector3<Speed>> velocities() const;
  /// One for each point. A pin holds its point wherever that is put, and keeps it still.
  void set_positions(std::span<const Vector3<Length>> positions) const;
  /// One for each point.
  void set_velocities(std::span<const Vector3<Speed>> velocities) const;

  /// What replays show and queries see, in the world. Its triangles never change, and `Hit::triangle` counts them.
  /// A rope has only points, and `Hit::triangle` counts its segments.
  [[nodiscard]] Mesh surface() const;
  /// Of its tetrahedra, or within a closed cloth. Zero for any other.
  [[nodiscard]] Volume volume() const;
  [[nodiscard]] Vector3<Length> center_of_mass() const;
  [[nodiscard]] Vector3<Momentum> momentum() const;
  [[nodiscard]] Energy kinetic_energy() const;
  /// Of its strain, its bending and its gas.
  [[nodiscard]] Energy elastic_energy() const;

  /// How many substeps its stiffness calls for in each step. Its cost is in proportion.
  [[nodiscard]] int substeps() const;
  /// 1, or the share of its stiffness that is left to it because `max_substeps` is too few.
  [[nodiscard]] double stiffness_share() const;

  [[nodiscard]] bool asleep() const;
  void wake() const;
};

}  // namespace detail
}  // namespace visviva
