#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace visviva::detail {

/// Holds the thread at IEEE's defaults (round to nearest, subnormals kept, no traps), whatever the host has set.
class DefaultFloatMode {
 public:
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

#if defined(__x86_64__) || defined(_M_X64)
  // <cfenv> would also save the x87 unit, which is slow and which nothing here uses.
  DefaultFloatMode() : host_(_mm_getcsr()) {
    if (differs()) _mm_setcsr(default_control);
  }
  ~DefaultFloatMode() {
    if (differs()) _mm_setcsr(host_);
  }

 private:
  static constexpr unsigned default_control = 0x1F80;
  static constexpr unsigned status_flags = 0x3F;

  [[nodiscard]] bool differs() const { return (host_ & ~status_flags) != default_control; }

  unsigned host_;
#else
  DefaultFloatMode() {
    std::fegetenv(&host_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatMode() { std::fesetenv(&host_); }

 private:
  std::fenv_t host_{};
#endif
};

}  // namespace visviva::detail
