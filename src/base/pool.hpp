#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "base/bit_set.hpp"
#include "base/pages.hpp"

namespace visviva::detail {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

template <class Container>
std::uint32_t size_of(const Container& container) {
  return static_cast<std::uint32_t>(container.size());
}

/// Lengthens `items`, if need be, so that `index` is in it.
template <class T>
T& grow_to(std::vector<T>& items, std::uint32_t index) {
  if (index < items.size()) return items[index];
  if (index >= items.capacity()) enlarge(items, std::max(std::size_t{index} + 1, 2 * items.size()));
  items.resize(std::size_t{index} + 1);
  return items[index];
}

/// Hands out indices into parallel arrays, and reuses those that come back.
class IndexPool {
 public:
  std::uint32_t take() {
    if (free_.empty()) return end_++;
    const std::uint32_t index = free_.back();
    free_.pop_back();
    return index;
  }
  void give_back(std::uint32_t index) { free_.push_back(index); }

 private:
  friend struct Archivist;
  std::vector<std::uint32_t> free_;
  std::uint32_t end_ = 0;
};

/// Indices for objects that users can name. The generation tells the owners of an index apart within one history, and
/// the serial across the histories that restoring a snapshot opens.
class SlotPool {
 public:
  std::uint32_t take(std::uint64_t serial) {
    const std::uint32_t index = indices_.take();
    ++grow_to(generations_, index);
    grow_to(serials_, index) = serial;
    live_.insert(index);
    return index;
  }

  void give_back(std::uint32_t index) {
    live_.erase(index);
    const bool worn_out = generations_[index] == std::numeric_limits<std::uint32_t>::max();
    if (!worn_out) indices_.give_back(index);
  }

  void renumber(std::uint64_t& last_serial) {
    live_.for_each([&](std::uint32_t index) { serials_[index] = ++last_serial; });
  }

  [[nodiscard]] bool holds(std::uint32_t index, std::uint32_t generation) const {
    return live_.contains(index) && generations_[index] == generation;
  }
  [[nodiscard]] std::uint32_t generation(std::uint32_t index) const { return generations_[index]; }
  [[nodiscard]] std::uint64_t serial(std::uint32_t index) const { return serials_[index]; }
  [[nodiscard]] const BitSet& live() const { return live_; }

 private:
  friend struct Archivist;
  IndexPool indices_;
  std::vector<std::uint32_t> generations_;
  std::vector<std::uint64_t> serials_;
  BitSet live_;
};

}  // namespace visviva::detail
