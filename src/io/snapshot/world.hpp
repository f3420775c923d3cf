// A world, as the section of a file that holds all others.
#pragma once

#include <string>
#include <vector>

#include "io/snapshot/sections.hpp"
#include "visviva/world.hpp"

namespace visviva::detail::snapshot {

void write_world(const World& world, const SectionWriter& out);

/// `world` is new. `known` is what `in` refers to, which has the shapes already and gets the ids.
void read_world(World& world, SectionReader& in, Referents& known, std::vector<std::string>& warnings);

}  // namespace visviva::detail::snapshot
