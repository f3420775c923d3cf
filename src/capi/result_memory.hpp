#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace visviva::capi {

/// All that one result points to. Each block knows the others, so `vv_free` needs only the outermost.
class ResultMemory {
 public:
  ResultMemory() = default;
  ResultMemory(const ResultMemory&) = delete;
  ResultMemory& operator=(const ResultMemory&) = delete;
  ~ResultMemory();

  /// Zeroed. Null for none.
  template <class C>
  C* allocate(std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers
    return static_cast<C*>(allocate_bytes(count * sizeof(C)));
  }

  template <class C, class T>
  C* keep_object(const T& value) {
    auto object = std::make_shared<C>(C{value});
    keep(object);
    return object.get();
  }

  /// From now on only `vv_free` frees it.
  void give_away() { blocks_ = nullptr; }

  struct Blocks;

 private:
  Blocks& blocks();
  void* allocate_bytes(std::size_t size);
  void keep(std::shared_ptr<void> object);

  Blocks* blocks_ = nullptr;
};

}  // namespace visviva::capi
