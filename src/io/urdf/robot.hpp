// A robot as its URDF file describes it: z is up, and each link has its own frame.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/linear.hpp"
#include "base/pool.hpp"
#include "visviva/shape.hpp"
#include "visviva/visual.hpp"

namespace visviva::detail::urdf {

/// A quarter turn about x. It takes y to z, and its inverse stands a robot up in the world.
inline constexpr Quatd y_to_z{{0.70710678118654752, 0, 0}, 0.70710678118654752};

/// R T Rᵀ
inline Sym3<double> turned(const Sym3<double>& tensor, const Quatd& rotation) {
  const Basis back(conjugate(rotation));
  return {{dot(back.x, tensor * back.x), dot(back.y, tensor * back.y), dot(back.z, tensor * back.z)},
          {dot(back.y, tensor * back.z), dot(back.z, tensor * back.x), dot(back.x, tensor * back.y)}};
}

struct Inertial {
  double mass = 0;
  Vec3d center{};
  /// About the center.
  Sym3<double> tensor{};
};

struct Link {
  std::string name;
  std::size_t line = 0;
  Inertial inertial;
  Shape shape;
  /// One whose mesh is missing has no shape.
  std::vector<Visual> visuals;
  std::optional<double> friction, restitution;

  // `arrange_links` finds the rest.

  /// The joint whose child it is.
  std::uint32_t joint = no_index;
  std::uint32_t parent = no_index;
  /// The topmost of the links that fixed joints make one rigid part with it.
  std::uint32_t part = 0;
  bool anchored = false;
  /// It stands for the fixed frame.
  bool is_world = false;
  /// At the start.
  Transform pose;
};

enum class JointKind : std::uint8_t { Fixed, Revolute, Continuous, Prismatic, Spherical, Planar, Floating };

inline constexpr std::array<std::string_view, 7> joint_kind_names{"fixed",     "revolute", "continuous", "prismatic",
                                                                  "spherical", "planar",   "floating"};

/// The coordinate is `multiplier` × the leader's + `offset`.
struct Mimic {
  std::uint32_t leader = 0;
  double multiplier = 1;
  double offset = 0;
};

struct Joint {
  std::string name;
  std::size_t line = 0;
  JointKind kind = JointKind::Fixed;
  std::uint32_t parent = 0;
  std::uint32_t child = 0;
  Transform origin;
  Vec3d axis{1, 0, 0};
  std::optional<std::array<double, 2>> limits;
  /// Zero if there is no bound.
  double effort = 0, velocity = 0;
  double damping = 0, friction = 0;
  std::optional<Mimic> mimic;
  /// Its coordinate at the start, which `arrange_links` finds.
  double start = 0;

  [[nodiscard]] bool turns() const { return kind == JointKind::Revolute || kind == JointKind::Continuous; }
  [[nodiscard]] bool has_coordinate() const { return turns() || kind == JointKind::Prismatic; }
};

struct Robot {
  std::filesystem::path file;
  std::string name;
  /// Both in the file's order.
  std::vector<Link> links;
  std::vector<Joint> joints;
  /// Of the links, with each after its parent.
  std::vector<std::uint32_t> order;
  std::vector<std::string> warnings;

  /// `line` is zero for the whole file.
  void warn(std::size_t line, std::string_view remark);
};

/// Reads a file, and arranges its links.
Robot parse_robot(const std::filesystem::path& file, bool fixed_base);

/// Finds how the links hang together, which of them cannot move, and where they start.
void arrange_links(Robot& robot, bool fixed_base);

/// Leaves each link that can move with a mass and an inertia that can be simulated.
void settle_masses(Robot& robot);

/// The pairs of links that must not collide, apart from those that a joint connects.
std::vector<std::array<std::uint32_t, 2>> excluded_links(const Robot& robot);

}  // namespace visviva::detail::urdf
