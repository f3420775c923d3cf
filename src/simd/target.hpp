#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace visviva::detail {

/// One instruction set. Each world holds its own, because Highway's choice is global to the process.
class SimdTarget {
 public:
  /// One of `simd_names()`, in any case, or empty for the best. Throws `Error` otherwise.
  explicit SimdTarget(std::string_view name = {});

  [[nodiscard]] std::string name() const;

  /// This target's entry of a table made by HWY_EXPORT.
  template <class Function, std::size_t Size>
  [[nodiscard]] Function pick(const Function (&table)[Size]) const {
    return table[Size == 1 ? 0 : table_index_];
  }

 private:
  std::int64_t target_ = 0;
  std::size_t table_index_ = 0;
};

}  // namespace visviva::detail
