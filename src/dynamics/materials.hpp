#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "visviva/material.hpp"

namespace visviva::detail {

/// What holds where two materials touch.
struct Surface {
  double static_friction;
  double kinetic_friction;
  double restitution;
  double rolling_resistance;
};

/// A world's materials. They are never removed, so an index stays good. The default material is the first.
class Materials {
 public:
  /// Adds or replaces, and returns the index.
  std::uint32_t set(const MaterialDef& def);
  void set(const MaterialPairDef& def);

  /// Throws `Error`, blaming `field`, if there is none of that name.
  [[nodiscard]] std::uint32_t index_of(std::string_view name, const char* field = "material") const;
  const MaterialDef& operator[](std::uint32_t index) const { return materials_[index]; }
  [[nodiscard]] std::size_t size() const { return materials_.size(); }
  [[nodiscard]] Surface between(std::uint32_t a, std::uint32_t b) const;

 private:
  friend struct Archivist;
  std::vector<MaterialDef> materials_{MaterialDef{}};
  std::map<std::string, std::uint32_t, std::less<>> indices_{{MaterialDef{}.name, 0}};
  std::map<std::pair<std::uint32_t, std::uint32_t>, MaterialPairDef> pairs_;
};

}  // namespace visviva::detail
