#pragma once

#include <optional>
#include <string>

#include "visviva/color.hpp"
#include "visviva/shape.hpp"

namespace visviva {

/// A shape that is only for looks. A body that has any is shown as those, and not as the shape that it collides with.
struct Visual {
  /// The name of the body that it moves with, or "world" for scenery.
  std::string body;
  /// `placed` in the body's frame.
  Shape shape;
  /// If not given, that of the body.
  std::optional<Color> color;
  /// From 0 to 1.
  double opacity = 1;
};

}  // namespace visviva
