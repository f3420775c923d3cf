#include "geometry/weld.hpp"

#include <array>
#include <bit>

#include "base/hasher.hpp"
#include "base/pool.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// Points, hashed by their cell of a grid. Cells are much wider than the tolerance, so most searches look in one.
class PointGrid {
 public:
  PointGrid(std::span<const Vector3<Length>> points, double tolerance)
      : points_(points),
        tolerance_(tolerance),
        per_cell_(1 / (32 * tolerance)),
        slots_(std::bit_ceil(points.size() * 3 / 2 + 1), no_index) {}

  /// The first of those added that are near `point`, or `no_index`.
  [[nodiscard]] std::uint32_t find(const Vec3d& point) const {
    const Cell low = cell_of(point - uniform(tolerance_));
    const Cell high = cell_of(point + uniform(tolerance_));
    std::uint32_t first = no_index;
    for (std::int64_t x = low[0]; x <= high[0]; ++x)
      for (std::int64_t y = low[1]; y <= high[1]; ++y)
        for (std::int64_t z = low[2]; z <= high[2]; ++z) first = std::min(first, find_in({x, y, z}, point));
    return first;
  }

  void add(std::uint32_t index) {
    std::size_t slot = slot_of(cell_of(raw(points_[index])));
    while (slots_[slot] != no_index) slot = next(slot);
    slots_[slot] = index;
  }

 private:
  using Cell = std::array<std::int64_t, 3>;

  [[nodiscard]] std::uint32_t find_in(const Cell& cell, const Vec3d& point) const {
    std::uint32_t first = no_index;
    for (std::size_t slot = slot_of(cell); slots_[slot] != no_index; slot = next(slot)) {
      const Vec3d gap = absolute(raw(points_[slots_[slot]]) - point);
      if (std::max({gap.x, gap.y, gap.z}) <= tolerance_) first = std::min(first, slots_[slot]);
    }
    return first;
  }

  [[nodiscard]] Cell cell_of(const Vec3d& point) const {
    // The shift keeps round numbers off the walls between cells.
    const auto index = [&](double x) {
      return static_cast<std::int64_t>(std::clamp(x * per_cell_ + 0.382, -1e18, 1e18));
    };
    return {index(point.x), index(point.y), index(point.z)};
  }

  [[nodiscard]] std::size_t slot_of(const Cell& cell) const {
    Hasher hasher;
    hasher.add(cell[0], cell[1], cell[2]);
    return hasher.value() & (slots_.size() - 1);
  }
  [[nodiscard]] std::size_t next(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

  std::span<const Vector3<Length>> points_;
  double tolerance_, per_cell_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace

std::vector<std::uint32_t> weld(std::span<const Vector3<Length>> points, double tolerance) {
  PointGrid grid(points, tolerance);
  std::vector<std::uint32_t> stand_ins(points.size());
  for (std::uint32_t index = 0; index < size_of(points); ++index) {
    stand_ins[index] = std::min(index, grid.find(raw(points[index])));
    if (stand_ins[index] == index) grid.add(index);
  }
  return stand_ins;
}

}  // namespace visviva::detail
