#include "dynamics/materials.hpp"

#include <algorithm>
#include <cmath>

#include "base/pool.hpp"
#include "base/spelling.hpp"
#include "dynamics/material_fields.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

void check_friction_order(std::optional<double> static_friction, std::optional<double> kinetic_friction) {
  if (static_friction && kinetic_friction && *kinetic_friction > *static_friction)
    throw Error("kinetic_friction must not be more than static_friction", "kinetic_friction");
}

/// A coefficient that is given pushes the other, which is not, out of its way.
void override_friction(Surface& surface, std::optional<double> static_friction,
                       std::optional<double> kinetic_friction) {
  surface.static_friction = static_friction.value_or(std::max(surface.static_friction, kinetic_friction.value_or(0)));
  surface.kinetic_friction = kinetic_friction.value_or(std::min(surface.kinetic_friction, surface.static_friction));
}

Surface surface_of(const MaterialDef& def) {
  Surface surface{def.friction, def.friction, def.restitution, def.rolling_resistance};
  override_friction(surface, def.static_friction, def.kinetic_friction);
  return surface;
}

}  // namespace

std::uint32_t Materials::set(const MaterialDef& def) {
  validate(def);
  if (def.name.empty()) throw Error("a material needs a name", "name");
  check_friction_order(def.static_friction, def.kinetic_friction);
  const std::uint32_t index = indices_.try_emplace(def.name, size_of(materials_)).first->second;
  grow_to(materials_, index) = def;
  return index;
}

void Materials::set(const MaterialPairDef& def) {
  validate(def);
  check_friction_order(def.static_friction, def.kinetic_friction);
  const std::uint32_t a = index_of(def.between[0], "between");
  const std::uint32_t b = index_of(def.between[1], "between");
  pairs_[std::minmax(a, b)] = def;
}

std::uint32_t Materials::index_of(std::string_view name, const char* field) const {
  if (const auto found = indices_.find(name); found != indices_.end()) return found->second;
  std::vector<std::string_view> names;
  names.reserve(materials_.size());
  for (const MaterialDef& material : materials_) names.emplace_back(material.name);
  throw Error("there is no material \"" + std::string(name) + "\"" + did_you_mean(name, names), field);
}

Surface Materials::between(std::uint32_t a, std::uint32_t b) const {
  Surface surface = surface_of(materials_[a]);
  if (a != b) {
    const Surface other = surface_of(materials_[b]);
    surface = {std::sqrt(surface.static_friction * other.static_friction),
               std::sqrt(surface.kinetic_friction * other.kinetic_friction),
               std::max(surface.restitution, other.restitution),
               std::max(surface.rolling_resistance, other.rolling_resistance)};
  }
  if (const auto found = pairs_.find(std::minmax(a, b)); found != pairs_.end()) {
    const MaterialPairDef& rule = found->second;
    override_friction(surface, rule.friction, rule.friction);
    override_friction(surface, rule.static_friction, rule.kinetic_friction);
    surface.restitution = rule.restitution.value_or(surface.restitution);
    surface.rolling_resistance = rule.rolling_resistance.value_or(surface.rolling_resistance);
  }
  return surface;
}

}  // namespace visviva::detail
