#pragma once

#include <cstdint>

#include "visviva/ids.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// Where two objects touched during the last step. On a mesh or a compound there is one for each normal.
struct Contact {
  ObjectId a;
  ObjectId b;
  /// Where the force acts.
  Vector3<Length> position;
  /// A unit vector from a toward b.
  Vec3 normal;
  /// On b, friction included: the impulse of the whole step over its length. The force on a is the opposite.
  Vector3<Force> force;
};

/// Later releases add types at the end.
enum class EventType : std::uint8_t {
  Begin,    ///< a and b began to touch.
  End,      ///< They no longer touch, or one was removed.
  Sleep,    ///< a came to rest and is no longer simulated.
  Wake,     ///< a is simulated again.
  Diverge,  ///< The state of a grew beyond what numbers can hold, and a was removed.
  Break,    ///< The joint a was overloaded, and was removed. `force` is its last force.
  Enter,    ///< b came to overlap the trigger a.
  Exit,     ///< b left the trigger a, or one was removed.
  Hit,      ///< The projectile a struck b.
};

struct Event {
  EventType type = EventType::Begin;
  /// The end of the step that raised it.
  Time time;
  /// In `Begin` and `End`, a has the lower id. Either may no longer exist.
  ObjectId a;
  ObjectId b;
  /// The rest is set for `Begin` and `Hit`, and means what it does in a `Contact`.
  Vector3<Length> position;
  Vec3 normal;
  Vector3<Force> force;
  /// How fast they were closing along the normal when the step began, or for `Hit` at the impact.
  Speed approach_speed;
};

}  // namespace visviva
