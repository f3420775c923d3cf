#pragma once

#include "molecules/molecule_state.hpp"
#include "visviva/drawing.hpp"

namespace visviva::detail {

/// Appends the atoms of each species, wrapped into the box, and the lines of the box and the bonds.
void draw_molecules(const MoleculeState& state, ObjectId object, Drawing& drawing);

}  // namespace visviva::detail
