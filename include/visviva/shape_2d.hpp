// Shapes for a world with a `plane`. Each is a prism along z, whose middle is at z = 0.
// They throw `Error` for a size that is not positive.
#pragma once

#include <vector>

#include "visviva/shape.hpp"

namespace visviva {

/// With this, a shape's mass in kg is its area in m² times its density in kg/m³.
inline constexpr Length default_thickness = from_si<Length>(1);

/// A disc around the origin, which is a `Cylinder`.
[[nodiscard]] Shape circle(Length radius, Length thickness = default_thickness);

/// A `Box` around the origin, with these full lengths.
[[nodiscard]] Shape rectangle(const Vector2<Length>& size, Length thickness = default_thickness);

/// The corners go round either way. It is a `Hull` if it is convex, and otherwise a `Compound` of them.
/// Throws `Error` if the outline crosses or touches itself, or has no area.
[[nodiscard]] Shape polygon(const std::vector<Vector2<Length>>& points, Length thickness = default_thickness);

}  // namespace visviva
