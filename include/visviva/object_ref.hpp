#pragma once

#include <string>
#include <utility>

#include "visviva/handle.hpp"
#include "visviva/ids.hpp"

namespace visviva {

/// How a definition points at another object: by handle, by id or by name.
/// The default, like the name "world", stands for the fixed frame.
struct ObjectRef {
  ObjectRef() = default;
  ObjectRef(ObjectId object) : id(object) {}
  template <ObjectKind Kind>
  ObjectRef(Id<Kind> object) : id(object) {}
  template <ObjectKind Kind>
  ObjectRef(const detail::Handle<Kind>& object) : id(object.id()) {}
  ObjectRef(std::string object) : name(std::move(object)) {}
  ObjectRef(const char* object) : name(object) {}

  /// The name counts only if the id names nothing.
  ObjectId id;
  std::string name;
};

}  // namespace visviva
