#pragma once

#include <cstdint>
#include <vector>

namespace visviva::detail {

class TriangleSurface;

/// How a surface bends around one of its triangles. Each edge and corner is told of by one of the triangles that share
/// it; to the others it is flat.
struct Folds {
  /// The sharpest fold that is not a brink has this sine.
  static constexpr float steepest = 0.6F;
  static constexpr int steepest_code = 127;
  static constexpr std::uint8_t brink_flag = 1U << 6U;

  /// The root of the sine at which the surface falls away beyond the edge from corner i to the next, in steps. It is
  /// positive for a ridge as seen from the front.
  std::int8_t edges[3] = {};
  /// A bit for each corner that may be a peak as seen from the front, three more for the back, and `brink_flag`.
  std::uint8_t flags = 0;

  /// The surface ends or bends sharply at one of the corners. Then the rest does not hold.
  [[nodiscard]] bool by_brink() const { return (flags & brink_flag) != 0; }
  [[nodiscard]] bool is_ridge(int edge, bool front) const { return front ? edges[edge] > 0 : edges[edge] < 0; }
  /// Rounded up, so that no normal is missing between the two faces.
  [[nodiscard]] float sine(int edge) const {
    return static_cast<float>(edges[edge] * edges[edge]) * (steepest / (steepest_code * steepest_code));
  }
  [[nodiscard]] static unsigned peak_flag(int corner, bool front) { return 1U << (front ? corner : corner + 3); }
  [[nodiscard]] bool may_be_peak(int corner, bool front) const { return (flags & peak_flag(corner, front)) != 0; }
};

/// For each triangle.
std::vector<Folds> find_folds(const TriangleSurface& surface);

}  // namespace visviva::detail
