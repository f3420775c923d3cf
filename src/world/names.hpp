#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/copy_on_write.hpp"
#include "visviva/ids.hpp"

namespace visviva::detail {

/// The names of a world's objects. An object need not have one, but no two have the same.
class Names {
 public:
  /// Throws `Error` unless `owner` may take the name.
  void check(const std::string& name, ObjectId owner = {}) const;
  /// An empty name takes the object's name away.
  void set(ObjectId id, const std::string& name);

  [[nodiscard]] std::string of(ObjectId id) const;
  [[nodiscard]] std::optional<ObjectId> find(std::string_view name) const;
  /// Throws `Error`, with the nearest spelling, if nothing has the name.
  [[nodiscard]] ObjectId require(std::string_view name, const char* field = "") const;

 private:
  struct Tables {
    std::map<std::string, ObjectId, std::less<>> ids;
    std::map<ObjectId, std::string> names;
  };

  CopyOnWrite<Tables> tables_;
};

}  // namespace visviva::detail
