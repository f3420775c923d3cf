#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

namespace visviva::detail {

/// Starts to bring an object into the cache.
template <class T>
HWY_INLINE void prefetch(const T& object) {
  constexpr std::size_t line = 64;
  const auto* bytes = reinterpret_cast<const char*>(&object);
  for (std::size_t offset = 0; offset < sizeof(T); offset += line) hwy::Prefetch(bytes + offset);
  if constexpr (alignof(T) < line) hwy::Prefetch(bytes + sizeof(T) - 1);
}

}  // namespace visviva::detail
