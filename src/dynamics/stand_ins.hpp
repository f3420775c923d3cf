#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/pool.hpp"
#include "visviva/events.hpp"

namespace visviva::detail {

/// The bodies that stand in for objects of other kinds, such as characters. Users see only those objects.
class StandIns {
 public:
  void add(BodyId body, ObjectId owner) { grow_to(entries_, body.index) = {body, owner}; }
  void clear() { entries_.clear(); }

  /// The owner of a body that stands in or did so last in its slot, and any other id as it is.
  [[nodiscard]] ObjectId unmask(ObjectId id) const {
    return id.index < entries_.size() && entries_[id.index].body == id ? entries_[id.index].owner : id;
  }
  /// The other way round, by a search.
  [[nodiscard]] ObjectId mask(ObjectId id) const {
    const auto entry = std::ranges::find(entries_, id, &Entry::owner);
    return entry == entries_.end() ? id : entry->body;
  }
  [[nodiscard]] bool contains(BodyId body) const { return unmask(body).kind != ObjectKind::Body; }
  void unmask(std::span<Event> events) const;
  /// Keeps them in order of ids. If `keep_sides` is not set, a has the lower id.
  [[nodiscard]] std::vector<Contact> unmask(std::vector<Contact> contacts, bool keep_sides) const;

 private:
  struct Entry {
    ObjectId body, owner;
  };
  std::vector<Entry> entries_;
};

}  // namespace visviva::detail
