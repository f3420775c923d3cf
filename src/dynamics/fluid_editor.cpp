#include "dynamics/fluid_editor.hpp"

#include <string>
#include <utility>

#include "dynamics/fluid_forces.hpp"
#include "dynamics/sleep.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

template <class Waters>
auto find_water(Waters& waters, std::string_view name) {
  return std::ranges::find_if(waters, [&](const Water& water) { return water.def.name == name; });
}

/// After a water has come, or before it goes.
void stir(RigidState& state, const Water& water) {
  state.regroup = true;
  const Bodies& bodies = state.bodies;
  const Vec3d up = upward(state.settings.gravity);
  bodies.slots.live().for_each([&](std::uint32_t body) {
    if (bodies.is_dynamic(body) && water.is_near(bodies.motion[body].pose.position, reach_of(bodies, body), up))
      wake(state, body);
  });
}

}  // namespace

void set_air(RigidState& state, const std::optional<AirDef>& def) {
  const std::optional<Atmosphere>& old = state.environment->air;
  if (old ? def == old->definition() : !def) return;
  std::optional<Atmosphere> air;
  if (def) air.emplace(*def);
  state.environment.edit().air = std::move(air);
  state.bodies.slots.live().for_each([&](std::uint32_t body) { wake(state, body); });
}

void set_water(RigidState& state, const WaterDef& def) {
  Water water(def);
  std::vector<Water>& waters = state.environment.edit().waters;
  const auto old = find_water(waters, def.name);
  if (old != waters.end() && old->def == def) return;
  stir(state, water);
  if (old == waters.end()) {
    waters.push_back(std::move(water));
  } else {
    stir(state, std::exchange(*old, std::move(water)));
  }
}

void remove_water(RigidState& state, std::string_view name) {
  stir(state, water_named(state, name));
  std::vector<Water>& waters = state.environment.edit().waters;
  waters.erase(find_water(waters, name));
}

const Water& water_named(const RigidState& state, std::string_view name) {
  const std::vector<Water>& waters = state.environment->waters;
  const auto found = find_water(waters, name);
  if (found == waters.end()) throw Error("there is no water named \"" + std::string(name) + '"', "name");
  return *found;
}

}  // namespace visviva::detail
