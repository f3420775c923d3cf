#pragma once

#include <cstdint>
#include <string>

#include "visviva/handle.hpp"
#include "visviva/vector.hpp"

namespace visviva {

struct ProjectileDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  Vector3<Length> position;
  Vector3<Speed> velocity;
  std::uint64_t user_data = 0;
};

class FlyingProjectile : public detail::Handle<ObjectKind::Projectile> {
 public:
  [[nodiscard]] bool exists() const;
  [[nodiscard]] ProjectileDef definition() const;
  void redefine(const ProjectileDef& def) const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Vector3<Length> position() const;
  [[nodiscard]] Vector3<Speed> velocity() const;
};

}  // namespace visviva
