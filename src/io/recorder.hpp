#pragma once

#include <span>
#include <string>
#include <vector>

#include "visviva/world.hpp"

namespace visviva::detail {

/// Reads the states of the objects that can move: bodies first, then points, each in the order of the scene.
class Recorder {
 public:
  /// Takes only those named in `only`, unless that is empty. The name of a repeated body takes all its copies.
  /// Throws Error for a name that the world lacks.
  Recorder(const World& world, std::span<const std::string> only);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Those of `only` that exist but cannot move.
  [[nodiscard]] const std::vector<std::string>& immovable() const { return immovable_; }

  /// One for each name, valid until the next call. A point has no rotation and no spin.
  std::span<const BodyState> read();

 private:
  const World* world_;
  std::vector<BodyId> bodies_;
  std::vector<Point> points_;
  std::vector<std::string> names_;
  std::vector<std::string> immovable_;
  std::vector<BodyState> states_;
};

}  // namespace visviva::detail
