// Memory that the heap would otherwise keep resident after a large array has moved on or gone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

namespace visviva::detail {

/// Lets the system have the whole pages of a large range. It stays usable, but its contents are lost.
void discard_pages(void* start, std::size_t bytes);

/// Empties `items`, and gives up its capacity.
template <class T>
void release(std::vector<T>& items) {
  items.clear();
  discard_pages(items.data(), items.capacity() * sizeof(T));
  items = std::vector<T>();
}

/// As `reserve`, but the items are never all in memory twice.
template <class T>
void enlarge(std::vector<T>& items, std::size_t capacity) {
  if constexpr (std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>) {
    constexpr std::size_t stride = std::max<std::size_t>((std::size_t{1} << 18U) / sizeof(T), 1);
    std::vector<T> larger;
    larger.reserve(capacity);
    for (std::size_t first = 0; first < items.size(); first += stride) {
      const std::size_t count = std::min(stride, items.size() - first);
      larger.insert(larger.end(), items.data() + first, items.data() + first + count);
      discard_pages(items.data() + first, count * sizeof(T));
    }
    items.swap(larger);
  } else {
    items.reserve(capacity);
  }
}

}  // namespace visviva::detail
