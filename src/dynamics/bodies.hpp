// Bodies are parallel arrays, split by which pass of a step reads what.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/sparse_array.hpp"
#include "dynamics/inertia.hpp"
#include "visviva/ids.hpp"

namespace visviva::detail {

struct Motion {
  /// The center of mass, and the rotation of the body's own frame.
  Transform pose;
  Vec3d velocity{};
  Vec3d angular_velocity{};

  [[nodiscard]] bool stands_still() const { return is_zero(velocity) && is_zero(angular_velocity); }
  [[nodiscard]] Vec3d velocity_at(const Vec3d& point) const {
    return velocity + cross(angular_velocity, point - pose.position);
  }
};

/// What every pass asks about a body.
struct Traits {
  BodyType type = BodyType::Static;
  /// It has a shape, and `collides` is set.
  bool solid = false;
  /// Its `Drive` has something in it.
  bool driven = false;
  /// Its shape's frame is not its `Motion::pose`.
  bool offset = false;
  bool trigger = false;
  bool one_way = false;
  /// It has a surface velocity.
  bool conveys = false;
  /// Its shape is a mesh, a height field or a compound.
  bool composite = false;
  std::uint32_t material = 0;
  /// The shape's least width.
  float size = 0;
  /// How far a turn of one radian can move the shape's core.
  float turn_radius = 0;
  double gravity_scale = 1;

  [[nodiscard]] bool dynamic() const { return type == BodyType::Dynamic; }
};

/// What the user makes act on a body.
struct Drive {
  Vec3d force{};
  Vec3d torque{};
  /// These two last for one step.
  Vec3d step_force{};
  Vec3d step_torque{};
  double linear_damping = 0;
  double angular_damping = 0;
  double work = 0;
  double power = 0;

  bool operator==(const Drive&) const = default;
  [[nodiscard]] bool damped() const { return linear_damping != 0 || angular_damping != 0; }
  [[nodiscard]] bool idle() const {
    return is_zero(force) && is_zero(torque) && is_zero(step_force) && is_zero(step_torque) && !damped() && power == 0;
  }
};

/// How far a body moved in the last step, and is expected to in the next. A sweep bounds what turning adds to a shift.
struct alignas(32) Travel {
  Vec3f last_shift{};
  float last_sweep = 0;
  Vec3f next_shift{};
  float next_sweep = 0;
};

/// The rest of the last step, which only users ask for.
struct History {
  Quatf rotation{{}, 1};
  Vec3f acceleration{};
  Vec3f angular_acceleration{};
};

struct Rest {
  /// How long the body has been slow, and its speed when that began.
  float time = 0;
  float first_speed = 0;
  /// The bodies of a sleeping island form a ring.
  std::uint32_t next_asleep = no_index;
};

/// Where the mass and the shape are within a body.
struct Setup {
  /// In the body's frame.
  Vec3d center_of_mass{};
  /// The shape's core frame within `Motion::pose`.
  Transform shape_offset;
  std::optional<Vec3d> given_inertia;
  Quatd given_axes = no_rotation;

  bool operator==(const Setup&) const = default;
};

/// What only edits need.
struct Declared {
  bool mass_given = false;
  bool center_given = false;
  bool collides = true;
  std::array<bool, 3> lock_position{};
  std::array<bool, 3> lock_rotation{};
  std::uint64_t user_data = 0;
};

/// Two bodies meet only if each is on a layer in the other's mask.
struct Layering {
  std::uint32_t layers = 1;
  std::uint32_t mask = all_layers;

  [[nodiscard]] bool meets(const Layering& other) const {
    return (layers & other.mask) != 0 && (other.layers & mask) != 0;
  }
};

/// What few bodies have. Vectors are in the body's frame.
struct Extras {
  std::optional<double> drag_coefficient;
  std::optional<double> drag_area;
  Vec3d surface_velocity{};
  /// Zero if it is solid from all sides.
  Vec3d one_way{};
  /// The world's material for each of `ShapeData::materials`.
  std::vector<std::uint32_t> palette;
};

struct Bodies {
  SlotPool slots;
  std::vector<Motion> motion;
  std::vector<Traits> traits;
  std::vector<Inertia> inertia;
  SparseArray<Drive> drive;
  std::vector<Travel> travel;
  std::vector<History> history;
  std::vector<Rest> rest;
  SparseArray<Setup> setup;
  std::vector<Declared> declared;
  /// The core frame of each shape in the world.
  std::vector<Transform> shape_pose;
  std::vector<Layering> layering;
  /// These two are immutable and shared, and so the only pointers in a world's state.
  std::vector<Shape> shape;
  std::vector<std::shared_ptr<const Extras>> given_extras;
  /// Dynamic bodies that are not asleep.
  BitSet awake;
  /// Kinematic bodies on the move.
  BitSet steered;

  [[nodiscard]] BodyId id(std::uint32_t body) const { return {body, slots.generation(body)}; }
  [[nodiscard]] bool moving(std::uint32_t body) const { return awake.contains(body) || steered.contains(body); }
  /// False for `no_index`, which stands for the world.
  [[nodiscard]] bool is_dynamic(std::uint32_t body) const { return body != no_index && traits[body].dynamic(); }
  [[nodiscard]] bool asleep(std::uint32_t body) const { return !awake.contains(body) && traits[body].dynamic(); }

  [[nodiscard]] const Extras& extras(std::uint32_t body) const {
    static const Extras none;
    return given_extras[body] ? *given_extras[body] : none;
  }
  /// The world's material for a slot of the body's shape. `no_index` is the body's own.
  [[nodiscard]] std::uint32_t material(std::uint32_t body, std::uint32_t slot) const {
    return slot == no_index ? traits[body].material : given_extras[body]->palette[slot];
  }

  [[nodiscard]] bool uses(std::uint32_t body, std::uint32_t material) const {
    return traits[body].material == material || std::ranges::count(extras(body).palette, material) != 0;
  }

  /// The body's own frame, whose origin need not be the center of mass.
  [[nodiscard]] Transform frame(std::uint32_t body) const {
    const Transform& pose = motion[body].pose;
    return {pose.apply(-setup[body].center_of_mass), pose.rotation};
  }

  void place_shape(std::uint32_t body) {
    shape_pose[body] = traits[body].offset ? motion[body].pose * setup[body].shape_offset : motion[body].pose;
  }

  /// Makes a slot hold a static body with nothing to it.
  void clear(std::uint32_t body) {
    const auto reset = [body](auto&... arrays) { ((grow_to(arrays, body) = {}), ...); };
    reset(motion, traits, inertia, travel, history, rest, declared, shape_pose, layering, shape, given_extras);
    drive.reset(body);
    setup.reset(body);
    awake.erase(body);
    steered.erase(body);
  }
};

}  // namespace visviva::detail
