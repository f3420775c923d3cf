#pragma once

#include <cstdint>
#include <vector>

#include "base/pool.hpp"

namespace visviva::detail {

/// An array in which most items are `T{}`, and take four bytes.
template <class T>
class SparseArray {
 public:
  [[nodiscard]] const T& operator[](std::uint32_t index) const { return has(index) ? items_[places_[index]] : plain; }

  /// Null for an item that has not been edited. Different items may be changed through this at once.
  [[nodiscard]] T* find(std::uint32_t index) { return has(index) ? &items_[places_[index]] : nullptr; }

  /// It may move the other items.
  T& edit(std::uint32_t index) {
    if (has(index)) return items_[places_[index]];
    if (index >= places_.size()) places_.resize(std::size_t{index} + 1, no_index);
    places_[index] = spare_.take();
    return grow_to(items_, places_[index]) = {};
  }

  void reset(std::uint32_t index) {
    if (!has(index)) return;
    spare_.give_back(places_[index]);
    places_[index] = no_index;
  }

  void set(std::uint32_t index, const T& value) {
    if (value == plain) {
      reset(index);
    } else {
      edit(index) = value;
    }
  }

 private:
  [[nodiscard]] bool has(std::uint32_t index) const { return index < places_.size() && places_[index] != no_index; }

  static constexpr T plain{};
  std::vector<std::uint32_t> places_;
  std::vector<T> items_;
  IndexPool spare_;
};

}  // namespace visviva::detail
