#include "base/prefetch.hpp"
#include "geometry/composite_shapes.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

/// Stores only heights. Vertex (i, j) is number i × columns + j, cell (i, j) has triangles 2 × (i × (columns − 1) + j)
/// and the next, and an item of the tree is a tile of 2 × 2 cells.
class HeightGrid final : public TriangleSurface {
 public:
  HeightGrid(const HeightField& field, const Vec3d& center)
      : TriangleSurface(Enclosure::Ground),
        rows_(size_of(field.heights)),
        columns_(size_of(field.heights.front())),
        cell_(to_si(field.cell)),
        center_(center) {
    heights_.reserve(std::size_t{rows_} * columns_);
    for (const std::vector<Length>& row : field.heights)
      for (const Length height : row) heights_.push_back(to_si(height));
    for (const std::vector<std::uint32_t>& row : field.cell_materials)
      for (const std::uint32_t slot : row) materials_.push_back(field.materials[slot].empty() ? no_index : slot);

    std::vector<BoxTree::Item> tiles(std::size_t{rows_ / 2} * (columns_ / 2));
    for (std::uint32_t tile = 0; tile < size_of(tiles); ++tile) {
      Room room{};
      tiles[tile].id = tile;
      for (const std::uint32_t index : triangles_in(tile, room))
        tiles[tile].box = tiles[tile].box.merged(triangle(index).bounds());
    }
    finish(std::move(tiles));
  }

  [[nodiscard]] std::uint32_t triangle_count() const override { return 2 * (rows_ - 1) * (columns_ - 1); }

  [[nodiscard]] Corners corners_of(std::uint32_t triangle) const override {
    const std::uint32_t first = triangle / 2 + triangle / 2 / (columns_ - 1);
    return triangle % 2 == 0 ? Corners{first, first + 1, first + columns_}
                             : Corners{first + 1, first + columns_ + 1, first + columns_};
  }

  [[nodiscard]] Vec3d vertex(std::uint32_t index) const override { return at(index / columns_, index % columns_); }

  [[nodiscard]] Triangle triangle(std::uint32_t index) const override {
    const std::uint32_t i = index / 2 / (columns_ - 1);
    const std::uint32_t j = index / 2 % (columns_ - 1);
    if (index % 2 == 0) return {{at(i, j), at(i, j + 1), at(i + 1, j)}};
    return {{at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)}};
  }

  [[nodiscard]] Source source_of(std::uint32_t triangle) const override {
    return {triangle, materials_.empty() ? no_index : materials_[triangle / 2], 0};
  }

  [[nodiscard]] std::span<const std::uint32_t> triangles_in(std::uint32_t item, Room& room) const override {
    const std::uint32_t first_i = item / (columns_ / 2) * 2;
    const std::uint32_t first_j = item % (columns_ / 2) * 2;
    std::size_t count = 0;
    for (std::uint32_t i = first_i; i < std::min(first_i + 2, rows_ - 1); ++i)
      for (std::uint32_t j = first_j; j < std::min(first_j + 2, columns_ - 1); ++j)
        for (const std::uint32_t half : {0U, 1U}) room[count++] = triangle_of(i, j, half);
    return {room.data(), count};
  }

  [[nodiscard]] std::span<const std::uint32_t> triangles_at(std::uint32_t vertex, Room& room) const override {
    const std::uint32_t i = vertex / columns_;
    const std::uint32_t j = vertex % columns_;
    std::size_t count = 0;
    // An index before the first wraps round, and so is out of range too.
    const auto add = [&](std::uint32_t cell_i, std::uint32_t cell_j, std::uint32_t half) {
      if (cell_i < rows_ - 1 && cell_j < columns_ - 1) room[count++] = triangle_of(cell_i, cell_j, half);
    };
    add(i - 1, j - 1, 1);
    add(i - 1, j, 0);
    add(i - 1, j, 1);
    add(i, j - 1, 0);
    add(i, j - 1, 1);
    add(i, j, 0);
    return {room.data(), count};
  }

  void prefetch_items(std::span<const std::uint32_t> items) const override {
    for (const std::uint32_t item : items) {
      const std::size_t first =
          std::size_t{item / (columns_ / 2) * 2} * columns_ + std::size_t{item % (columns_ / 2)} * 2;
      for (std::size_t row = first; row < std::min(first + std::size_t{3} * columns_, heights_.size()); row += columns_)
        prefetch(heights_[row]);
    }
  }

  void read_items(const Aabb& box, std::vector<std::uint32_t>& items, std::vector<Triangle>& triangles) const override {
    const std::size_t tiles = items.size();
    triangles.clear();
    for (std::size_t tile = 0; tile < tiles; ++tile) {
      Room room;  // NOLINT(*-member-init): filled as far as it is read
      for (const std::uint32_t index : triangles_in(items[tile], room)) {
        const Triangle corners = triangle(index);
        if (!box.overlaps(corners.bounds())) continue;
        items.push_back(index);
        triangles.push_back(corners);
      }
    }
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(tiles));
  }

 private:
  [[nodiscard]] Vec3d at(std::uint32_t i, std::uint32_t j) const {
    return Vec3d{i * cell_, heights_[std::size_t{i} * columns_ + j], j * cell_} - center_;
  }
  [[nodiscard]] std::uint32_t triangle_of(std::uint32_t i, std::uint32_t j, std::uint32_t half) const {
    return 2 * (i * (columns_ - 1) + j) + half;
  }

  std::uint32_t rows_, columns_;
  double cell_;
  Vec3d center_;
  std::vector<double> heights_;
  std::vector<std::uint32_t> materials_;
};

template <class T>
void check_rows(const std::vector<std::vector<T>>& rows, std::size_t length, const char* field) {
  for (std::size_t i = 0; i < rows.size(); ++i)
    if (rows[i].size() != length)
      throw Error(std::string(field) + "[" + std::to_string(i) + "] has " + std::to_string(rows[i].size()) +
                      " entries, but each row needs " + std::to_string(length),
                  field);
}

void check(const HeightField& field) {
  const std::size_t rows = field.heights.size();
  const std::size_t columns = rows == 0 ? 0 : field.heights.front().size();
  if (rows < 2 || columns < 2) throw Error("heights needs at least 2 rows of 2", "heights");
  check_rows(field.heights, columns, "heights");
  if (rows * columns > 1U << 30U) throw Error("heights has too many entries", "heights");
  if (field.cell_materials.empty() && field.materials.empty()) return;
  if (field.cell_materials.size() != rows - 1)
    throw Error("cell_materials has " + std::to_string(field.cell_materials.size()) + " rows, but the cells have " +
                    std::to_string(rows - 1),
                "cell_materials");
  check_rows(field.cell_materials, columns - 1, "cell_materials");
  for (std::size_t i = 0; i + 1 < rows; ++i)
    for (std::size_t j = 0; j + 1 < columns; ++j)
      check_index(field.cell_materials[i][j], field.materials.size(), "materials", "cell_materials", {i, j});
}

}  // namespace

ShapeData build(const HeightField& field) {
  check(field);
  double low = to_si(field.heights[0][0]);
  double high = low;
  for (const std::vector<Length>& row : field.heights) {
    low = std::min(low, to_si(std::ranges::min(row)));
    high = std::max(high, to_si(std::ranges::max(row)));
  }
  const double cell = to_si(field.cell);
  const Vec3d half =
      Vec3d{(size_of(field.heights) - 1) * cell, high - low, (size_of(field.heights[0]) - 1) * cell} * 0.5;
  const Vec3d center = half + Vec3d{0, low, 0};
  return {.convex = {ShapeKind::Surface, half},
          .size = length(half),
          .core_radius = length(half),
          .ground = true,
          .solid = {.centroid = center},
          .surface = std::make_unique<const HeightGrid>(field, center),
          .materials = field.materials};
}

}  // namespace visviva::detail
