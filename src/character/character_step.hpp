#pragma once

#include "character/character_state.hpp"
#include "character/walker.hpp"
#include "dynamics/rigid_system.hpp"

namespace visviva::detail {

/// Against gravity, or y if there is none.
Vec3d up_in(const RigidSettings& settings);
/// Turns y to `up` by the shortest way.
Quatd upright(const Vec3d& up);

/// What the two halves of a character's step share.
struct Journey {
  Vec3d start{};
  /// Where its ground was before the bodies moved.
  Transform ground_pose;
  bool landed = false;
};

/// Moves one character. It makes its own way before the bodies step, and is carried and shoved by them afterward.
class CharacterStep {
 public:
  CharacterStep(CharacterState& character, RigidSystem& rigid, const BodyQueries& queries,
                Surroundings::Memory& memory);

  /// Its stand-in follows in the bodies' step.
  [[nodiscard]] Journey set_out();
  /// `racers` are the kinematic bodies that may have gone right past it.
  void arrive(const Journey& journey, std::span<const std::uint32_t> racers);
  /// After an edit has moved it.
  void take_place();

  /// False once it is so far or fast that its stand-in cannot follow.
  [[nodiscard]] bool in_range() const;

 private:
  [[nodiscard]] bool is_stand_in(std::uint32_t body) const;
  [[nodiscard]] bool has_ground() const;
  [[nodiscard]] bool is_driven(std::uint32_t body) const;
  [[nodiscard]] double gravity() const;
  void escape();
  void walk(const Obstacle& ground, const Vec3d& way);
  void fly(const Vec3d& walk);
  void bump(std::span<const Obstacle> blocks);
  void give_way(const Vec3d& before, std::span<const std::uint32_t> racers);
  std::optional<Obstacle> find_ground(bool cling);
  void stand_on(std::span<const Obstacle> touches);
  void place_stand_in();

  CharacterState& self_;
  RigidSystem& rigid_;
  const Bodies& bodies_;
  const BodyQueries& queries_;
  Surroundings::Memory& memory_;
  const double dt_;
  const Surroundings around_;
  const Figure& figure_ = around_.figure();
  const Walker walker_;
};

}  // namespace visviva::detail
