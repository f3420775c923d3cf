#pragma once

#include <optional>
#include <vector>

#include "collision/query_source.hpp"
#include "visviva/character.hpp"

namespace visviva::detail {

/// What a character stands on.
struct Ground {
  BodyId body;
  RawHit hit;
  /// Of the body there, which is the hit's without a conveyor's.
  Vec3d body_velocity;
};

/// A character's lasting push on a body.
struct Push {
  BodyId body;
  /// What it has found that it takes to keep the body going.
  double effort;
  /// The body does not give way.
  bool stuck;
};

struct CharacterState {
  /// Its name, position and velocity are kept elsewhere.
  CharacterDef def;
  /// The kinematic body that stands in for it, so that bodies, triggers and queries meet it.
  std::uint32_t body = no_index;
  Vec3d feet{};
  /// Beside walking.
  Vec3d velocity{};
  /// The part of that which it has from the body that it last stood on. It moves among that body's neighbors as if they
  /// stood still, and so can jump in a train.
  Vec3d frame_velocity{};
  /// These two are of the last step, walking included.
  Vec3d last_shift{};
  Vec3d true_velocity{};
  std::optional<Ground> ground;
  /// The dynamic bodies that it stands on, in order. They do not meet its stand-in, which would hold them down.
  std::vector<BodyId> underfoot;
  std::vector<Push> pushes;
  /// The upward velocity that its mass would have if it could sink into its ground, and its force on that.
  double sinking = 0;
  double load = 0;
};

}  // namespace visviva::detail
