#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace visviva::detail {

/// Union-find. An item's parent is never higher than it is, so the root of a set is its lowest item.
class DisjointSets {
 public:
  void resize(std::uint32_t count) { parent.resize(count); }
  /// Each item in use must first be made a set of its own.
  void isolate(std::uint32_t item) { parent[item] = item; }

  std::uint32_t root_of(std::uint32_t item) {
    while (parent[item] != item) item = parent[item] = parent[parent[item]];
    return item;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    if (parent[a] == parent[b]) return;
    const std::uint32_t root_a = root_of(a);
    const std::uint32_t root_b = root_of(b);
    parent[std::max(root_a, root_b)] = std::min(root_a, root_b);
  }

  std::vector<std::uint32_t> parent;
};

}  // namespace visviva::detail
