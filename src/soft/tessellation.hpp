#pragma once

#include <optional>
#include <vector>

#include "geometry/shape_data.hpp"

namespace visviva::detail::soft {

struct Tessellation {
  std::vector<Vec3d> points;
  std::vector<Corners> triangles;
};

/// Leaves out the points that no element has, and renumbers the others in their order.
template <class Point, class Element>
void drop_unused(std::vector<Point>& points, std::vector<Element>& elements) {
  std::vector<std::uint32_t> numbers(points.size(), no_index);
  for (const Element& element : elements)
    for (const std::uint32_t point : element) numbers[point] = 0;
  std::uint32_t count = 0;
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (numbers[point] == no_index) continue;
    points[count] = points[point];
    numbers[point] = count++;
  }
  points.resize(count);
  for (Element& element : elements)
    for (std::uint32_t& point : element) point = numbers[point];
}

/// The surface of a shape in its core frame, with edges of about `size` or less. Throws `Error` if it has no end.
Tessellation tessellate(const ShapeData& shape, double size);

/// The first triangle with an edge that no other runs along the opposite way.
std::optional<std::uint32_t> find_open_triangle(std::span<const Corners> triangles);

}  // namespace visviva::detail::soft
