#pragma once

#include <string>
#include <string_view>

#include "visviva/dimension.hpp"
#include "visviva/vector.hpp"

// Quantities whose dimension is known only at run time. The errors begin with the quoted text, so that they read
// well after "mass = ". The dimension of temperature means a temperature here, never a difference.

namespace visviva::detail {

/// The SI value of "60 mph", "1/60 s" or a bare number. Throws Error.
double parse_quantity(std::string_view text, Dimension expected);

/// The SI value of "(20, 0, 0) m/s" or "(1 ft, 2 m)". Two components mean z = 0. Throws Error.
Vec3 parse_vector(std::string_view text, Dimension expected);

/// "a mass"
std::string describe(Dimension dimension);

/// "3 kg", without the quotes.
std::string example_of(Dimension dimension);

/// `a mass is needed, such as "3 kg"`
std::string what_is_needed(Dimension dimension);

/// "kg"; empty for a plain number.
std::string si_symbol(Dimension dimension);

/// Whether a bare number other than zero is refused, as it might mean degrees, radians or turns.
bool needs_unit(Dimension dimension);

}  // namespace visviva::detail
