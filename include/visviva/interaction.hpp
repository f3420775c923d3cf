#pragma once

#include <cstdint>
#include <string>

#include "visviva/handle.hpp"
#include "visviva/vector.hpp"

namespace visviva {

struct InteractionDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  std::uint64_t user_data = 0;
};

class Interaction : public detail::Handle<ObjectKind::Interaction> {
 public:
  [[nodiscard]] bool exists() const;
  [[nodiscard]] InteractionDef definition() const;
  void redefine(const InteractionDef& def) const;
  [[nodiscard]] std::string name() const;
};

}  // namespace visviva
