#include "world/names.hpp"

#include <vector>

#include "base/spelling.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {

void Names::check(const std::string& name, ObjectId owner) const {
  if (name == "world") throw Error("the name \"world\" is reserved for the fixed frame", "name");
  if (find(name).value_or(owner) != owner) throw Error("the name \"" + name + "\" is already taken", "name");
}

void Names::set(ObjectId id, const std::string& name) {
  const std::string old = of(id);
  if (old == name) return;
  Tables& tables = tables_.edit();
  tables.ids.erase(old);
  tables.names.erase(id);
  if (name.empty()) return;
  tables.ids.emplace(name, id);
  tables.names.emplace(id, name);
}

std::string Names::of(ObjectId id) const {
  const auto found = tables_->names.find(id);
  return found == tables_->names.end() ? "" : found->second;
}

std::optional<ObjectId> Names::find(std::string_view name) const {
  const auto found = tables_->ids.find(name);
  return found == tables_->ids.end() ? std::nullopt : std::optional(found->second);
}

ObjectId Names::require(std::string_view name, const char* field) const {
  if (const std::optional<ObjectId> id = find(name)) return *id;
  std::vector<std::string_view> known;
  for (const auto& entry : tables_->ids) known.emplace_back(entry.first);
  throw Error("nothing is named \"" + std::string(name) + "\"" + did_you_mean(name, known), field);
}

}  // namespace visviva::detail
