#pragma once

#include <optional>
#include <string_view>

#include "visviva/quantity.hpp"

namespace visviva::detail {

/// The mean mass of an atom of the chemical element with this symbol, such as "Ar".
std::optional<Mass> element_mass(std::string_view symbol);

std::optional<std::string_view> element_symbol(int atomic_number);

}  // namespace visviva::detail
