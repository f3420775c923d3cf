#include "base/pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>

#include <memory>
#endif

namespace visviva::detail {

void discard_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  // The heap soon finds a use for less.
  constexpr std::size_t least = std::size_t{1} << 16U;
  if (bytes < least) return;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, start, bytes)) madvise(start, bytes - bytes % page, MADV_DONTNEED);
#endif
}

}  // namespace visviva::detail
