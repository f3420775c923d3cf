// Looks at all pairs within some distance once, without keeping a list of them.
#pragma once

#include <vector>

#include "molecules/atoms.hpp"
#include "molecules/force_field.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// Throws `Error` if two atoms coincide, or if their lists of neighbors would not fit into memory.
void check_spacing(const SimdTarget& simd, const ForceField& field, const Atoms& atoms);

/// Throws `Error` for a definition that is not valid.
std::vector<RadialBin> radial_distribution(const SimdTarget& simd, const ForceField& field, const Atoms& atoms,
                                           bool flat, const RadialDistributionDef& def);

}  // namespace visviva::detail
