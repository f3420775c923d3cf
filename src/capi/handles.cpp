#include "capi/handles.hpp"

#include "capi/generated/types.hpp"
#include "capi/status.hpp"
#include "world/world_state.hpp"

namespace visviva::capi {
namespace {

/// Zero is left for a handle of no object.
std::uint32_t tag_at(const detail::WorldState* world) {
  const std::uint64_t address{reinterpret_cast<std::uintptr_t>(world)};  // NOLINT(*-use-auto): pointers may be 32 bits
  return static_cast<std::uint32_t>(address ^ (address >> 32)) | 1U;
}

}  // namespace

std::uint32_t tag_of(const std::weak_ptr<detail::WorldState>& world) { return tag_at(world.lock().get()); }

std::weak_ptr<detail::WorldState> state_of(const vv_World* world, std::uint32_t tag) {
  detail::WorldState& state = detail::Access::state(required(world, "world")->value);
  if (tag != 0 && tag != tag_at(&state)) throw Error("that object belongs to another world");
  return state.weak_from_this();
}

}  // namespace visviva::capi
