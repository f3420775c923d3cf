#pragma once

#include <string_view>

namespace visviva {

/// The library's release, such as "1.2.3".
[[nodiscard]] std::string_view version();

}  // namespace visviva
