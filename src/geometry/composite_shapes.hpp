// Shapes that are made of many pieces. Each field of the geometry must be in range; the rest is checked here.
#pragma once

#include "geometry/shape_data.hpp"

namespace visviva::detail {

ShapeData build(const Mesh& mesh);
ShapeData build(const HeightField& field);
ShapeData build(const Compound& compound);

/// Throws `Error`, blaming `field`, unless `index` is below `count`. `place` is where in the field it stands.
void check_index(std::uint32_t index, std::size_t count, const char* items, const char* field,
                 std::initializer_list<std::size_t> place);

}  // namespace visviva::detail
