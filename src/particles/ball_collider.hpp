#pragma once

#include <optional>
#include <span>
#include <vector>

#include "particles/ball_impulses.hpp"
#include "particles/point_contacts.hpp"

namespace visviva::detail {

/// Takes a ball through a leg again, with the bodies in its way. It holds only memory.
///
/// The ball flies on a parabola to the next wall, takes the impact at that instant, and goes on with what the walls
/// that hold it add to its acceleration. So a bounce is as high whenever in the step it falls.
class BallCollider {
 public:
  /// Changes the leg's end, and returns true, if a body is in the way. Without a ledger, no body gives way.
  /// If `only` is given, the ball meets no other bodies.
  bool move(const Scenery& scenery, const Ball& ball, Leg& leg, const Ledger* ledger,
            std::optional<std::span<const std::uint32_t>> only = std::nullopt);

 private:
  class Passage;

  WallFinder finder_;
  std::vector<std::uint32_t> near_;
  std::vector<Wall> props_;
  /// Those of props come last.
  std::vector<WallGrip> grips_;
  /// For each grip of a wall that holds the ball, the contact whose load it starts from, or null.
  std::vector<PointContact*> lenders_;
};

}  // namespace visviva::detail
