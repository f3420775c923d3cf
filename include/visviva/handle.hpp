#pragma once

#include <cstdint>
#include <memory>

#include "visviva/ids.hpp"

namespace visviva::detail {

struct Access;
class WorldState;

/// What `Body` and `Point` share: an id, a weak reference to the world, and a creation serial.
/// A restore never rewinds serials, so a handle cannot reach an object that later takes over its id.
template <ObjectKind Kind>
class Handle {
 public:
  [[nodiscard]] Id<Kind> id() const { return id_; }
  operator Id<Kind>() const { return id_; }
  operator ObjectId() const { return id_; }

  bool operator==(const Handle& other) const {
    return serial_ == other.serial_ && !world_.owner_before(other.world_) && !other.world_.owner_before(world_);
  }
  bool operator==(const ObjectId& other) const { return ObjectId(id_) == other; }

 private:
  friend struct Access;

  std::weak_ptr<WorldState> world_;
  Id<Kind> id_;
  std::uint64_t serial_ = 0;
};

}  // namespace visviva::detail
