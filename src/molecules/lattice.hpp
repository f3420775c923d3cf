#pragma once

#include "visviva/molecules.hpp"

namespace visviva::detail {

/// Replaces the lattice of a valid definition, if it has one, with its atoms, and gives it the box if it has none.
void expand_lattice(MoleculesDef& def);

}  // namespace visviva::detail
