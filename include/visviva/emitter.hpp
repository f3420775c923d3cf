#pragma once

#include <cstdint>
#include <string>

#include "visviva/handle.hpp"
#include "visviva/vector.hpp"

namespace visviva {

struct EmitterDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  std::uint64_t user_data = 0;
};

class Emitter : public detail::Handle<ObjectKind::Emitter> {
 public:
  [[nodiscard]] bool exists() const;
  [[nodiscard]] EmitterDef definition() const;
  void redefine(const EmitterDef& def) const;
  [[nodiscard]] std::string name() const;
};

}  // namespace visviva
