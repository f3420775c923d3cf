// Roots and minima of a function of one number. It may be infinite in places.
#pragma once

#include "base/function_ref.hpp"

namespace visviva::detail {

struct Sample {
  double x = 0;
  double value = 0;
};

using Curve = FunctionRef<double(double)>;

/// Between two samples of which exactly one is above zero, by Chandrupatla's method. It stops at a value that is
/// within `small` of zero.
Sample find_root(Curve curve, Sample a, Sample b, double small);

/// Between `left` and `right`, which are no lower than `middle`, by Brent's method. All x are positive. It finds the
/// value to four digits or x to seven, and stops at once at a value below `enough`.
Sample find_minimum(Curve curve, Sample left, Sample middle, Sample right, double enough);

}  // namespace visviva::detail
