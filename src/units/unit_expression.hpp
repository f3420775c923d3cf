#pragma once

#include "units/scanner.hpp"
#include "units/unit_table.hpp"
#include "visviva/dimension.hpp"

namespace visviva::detail::unit_text {

/// Takes a unit such as "kg m^2/s" or "feet per second", up to the end, a comma or a closing bracket.
/// Fails, saying why, unless it is a unit of `expected`.
Unit take_unit(Scanner& text, Dimension expected);

/// The same for a unit of any dimension.
Unit take_any_unit(Scanner& text);

}  // namespace visviva::detail::unit_text
