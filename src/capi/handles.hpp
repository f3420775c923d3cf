#pragma once

#include <cstdint>
#include <memory>

#include "base/access.hpp"
#include "visviva/handle.hpp"
#include "visviva/visviva.h"

// A C handle has no pointer that could dangle. It has a tag, which tells its world from others.

namespace visviva::capi {

std::uint32_t tag_of(const std::weak_ptr<detail::WorldState>& world);

/// Throws `Error` unless a handle with that tag is of this world.
std::weak_ptr<detail::WorldState> state_of(const vv_World* world, std::uint32_t tag);

template <ObjectKind Kind>
void write_handle(const detail::Handle<Kind>& handle, auto& c) {
  c.id = {static_cast<vv_ObjectKind>(Kind), handle.id().index, handle.id().generation};
  c.world_tag = tag_of(detail::Access::world(handle));
  c.serial = detail::Access::serial(handle);
}

template <ObjectKind Kind>
void read_handle(const vv_World* world, const auto& c, detail::Handle<Kind>& handle) {
  detail::Access::world(handle) = state_of(world, c.world_tag);
  detail::Access::id(handle) = {c.id.index, c.id.generation};
  detail::Access::serial(handle) = c.serial;
}

template <class Handle>
Handle handle(const vv_World* world, const auto& c) {
  Handle result;
  read_handle(world, c, result);
  return result;
}

}  // namespace visviva::capi
