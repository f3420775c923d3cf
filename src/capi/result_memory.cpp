#include "capi/result_memory.hpp"

#include <cstring>
#include <vector>

#include "visviva/c_basics.h"

namespace visviva::capi {
namespace {

/// The first cell of a block. The others are room of the same alignment.
struct alignas(std::max_align_t) Cell {
  ResultMemory::Blocks* owner;
};

}  // namespace

struct ResultMemory::Blocks {
  std::vector<std::vector<Cell>> cells;
  std::vector<std::shared_ptr<void>> objects;
};

ResultMemory::~ResultMemory() { delete blocks_; }

ResultMemory::Blocks& ResultMemory::blocks() {
  if (blocks_ == nullptr) blocks_ = new Blocks;
  return *blocks_;
}

void* ResultMemory::allocate_bytes(std::size_t size) {
  if (size == 0) return nullptr;
  std::vector<Cell>& block = blocks().cells.emplace_back(2 + (size - 1) / sizeof(Cell));
  block.front().owner = blocks_;
  return std::memset(&block[1], 0, size);
}

void ResultMemory::keep(std::shared_ptr<void> object) { blocks().objects.push_back(std::move(object)); }

}  // namespace visviva::capi

void vv_free(const void* result) {
  if (result == nullptr) return;
  // A copy, as the cell goes along with its owner.
  const auto* owner = (static_cast<const visviva::capi::Cell*>(result) - 1)->owner;
  delete owner;
}
