#pragma once

#include <cstddef>
#include <string>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "visviva/world.hpp"

namespace visviva::detail::cli {

std::size_t count_atoms(const World& world);

/// How a set is at the end of a run, for programs and for people.
Json molecule_report(const Molecules& molecules);
std::string molecule_summary(const Molecules& molecules);

/// `visviva check`, for a file of atoms.
void check_molecule_file(const Options& options);

}  // namespace visviva::detail::cli
