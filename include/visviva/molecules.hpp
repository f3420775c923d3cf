#pragma once

#include <cstdint>
#include <string>

#include "visviva/handle.hpp"
#include "visviva/vector.hpp"

namespace visviva {

struct MoleculesDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  std::uint64_t user_data = 0;
};

class Molecules : public detail::Handle<ObjectKind::Molecules> {
 public:
  [[nodiscard]] bool exists() const;
  [[nodiscard]] MoleculesDef definition() const;
  void redefine(const MoleculesDef& def) const;
  [[nodiscard]] std::string name() const;
};

}  // namespace visviva
