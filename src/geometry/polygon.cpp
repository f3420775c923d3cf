// Clips ears to make triangles, and then joins neighbors while they stay convex, after Hertel and Mehlhorn.
#include "geometry/polygon.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <utility>

#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

/// Indices of corners, counter-clockwise.
using Loop = std::vector<std::uint32_t>;

class Cutter {
 public:
  explicit Cutter(const Outline& polygon) : points_(polygon), loop_(polygon.size()) {
    std::iota(loop_.begin(), loop_.end(), 0U);
    drop_needless_corners();
    if (loop_.size() < 3) throw Error("points must have at least three corners that are not in a line", "points");
    check_simple();
    double area = 0;
    for (std::size_t i = 2; i < loop_.size(); ++i) area += doubled_area(loop_[0], loop_[i - 1], loop_[i]);
    if (area < 0) std::ranges::reverse(loop_);
  }

  std::vector<Outline> cut() && {
    while (!is_convex(loop_)) clip_best_ear();
    pieces_.push_back(loop_);
    join_pieces();
    std::vector<Outline> outlines;
    for (const Loop& piece : pieces_) {
      if (piece.empty()) continue;
      Outline& outline = outlines.emplace_back();
      for (const std::uint32_t corner : piece) outline.push_back(points_[corner]);
    }
    return outlines;
  }

 private:
  static std::uint32_t before(const Loop& loop, std::size_t i) { return loop[(i + loop.size() - 1) % loop.size()]; }
  static std::uint32_t after(const Loop& loop, std::size_t i) { return loop[(i + 1) % loop.size()]; }

  [[nodiscard]] double doubled_area(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return cross(points_[b] - points_[a], points_[c] - points_[b]).z;
  }
  [[nodiscard]] double squared_distance(std::uint32_t a, std::uint32_t b) const {
    return dot(points_[b] - points_[a], points_[b] - points_[a]);
  }
  /// 1 for a turn to the left, −1 to the right, and 0 for points that are in a line but for rounding.
  [[nodiscard]] int turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const double area = doubled_area(a, b, c);
    if (area * area <= 1e-14 * squared_distance(a, b) * squared_distance(b, c)) return 0;
    return area > 0 ? 1 : -1;
  }
  [[nodiscard]] bool lies_between(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return turn(a, b, c) == 0 && dot(points_[b] - points_[a], points_[c] - points_[b]) >= 0;
  }
  [[nodiscard]] bool is_convex(const Loop& loop) const {
    for (std::size_t i = 0; i < loop.size(); ++i)
      if (turn(before(loop, i), loop[i], after(loop, i)) < 0) return false;
    return true;
  }

  /// Those that repeat a neighbor, or lie on the way from one to the other.
  void drop_needless_corners() {
    for (std::size_t count = 0; std::exchange(count, loop_.size()) != loop_.size();)
      for (std::size_t i = loop_.size(); i-- > 0;)
        if (lies_between(before(loop_, i), loop_[i], after(loop_, i)))
          loop_.erase(loop_.begin() + static_cast<std::ptrdiff_t>(i));
  }

  void check_simple() const {
    for (std::size_t i = 0; i < loop_.size(); ++i) {
      for (std::size_t j = 0; j < loop_.size(); ++j) {
        const std::uint32_t a = loop_[i];
        const std::uint32_t b = after(loop_, i);
        const std::uint32_t c = loop_[j];
        const std::uint32_t d = after(loop_, j);
        if (c == a || c == b) continue;
        if (lies_between(a, c, b) || (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0))
          throw Error("the outline crosses or touches itself, on the edges from points[" + std::to_string(a) +
                          "] and points[" + std::to_string(c) + "]",
                      "points");
      }
    }
  }

  [[nodiscard]] bool is_ear(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return turn(a, b, c) > 0 && std::ranges::none_of(loop_, [&](std::uint32_t p) {
             return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
           });
  }

  /// The best is the fattest, since slivers make poor solids.
  void clip_best_ear() {
    candidates_.clear();
    for (std::size_t i = 0; i < loop_.size(); ++i) {
      const std::uint32_t a = before(loop_, i);
      const std::uint32_t b = loop_[i];
      const std::uint32_t c = after(loop_, i);
      const double squares = squared_distance(a, b) + squared_distance(b, c) + squared_distance(c, a);
      candidates_.emplace_back(doubled_area(a, b, c) / squares, i);
    }
    std::ranges::sort(candidates_, std::greater());
    for (const auto& [fatness, i] : candidates_) {
      if (!is_ear(before(loop_, i), loop_[i], after(loop_, i))) continue;
      pieces_.push_back({before(loop_, i), loop_[i], after(loop_, i)});
      loop_.erase(loop_.begin() + static_cast<std::ptrdiff_t>(i));
      return;
    }
    throw Error("the outline all but touches itself", "points");
  }

  /// Each ear was cut off along its last edge, and the piece across that came later.
  void join_pieces() {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> owners;
    const auto own = [&](std::size_t piece) {
      for (std::size_t i = 0; i < pieces_[piece].size(); ++i)
        owners[{pieces_[piece][i], after(pieces_[piece], i)}] = piece;
    };
    for (std::size_t piece = 0; piece < pieces_.size(); ++piece) own(piece);
    for (std::size_t ear = pieces_.size() - 1; ear-- > 0;) {
      const Loop& corners = pieces_[ear];
      const std::size_t neighbor = owners.at({corners[0], corners[2]});
      Loop joined = pieces_[neighbor];
      joined.insert(std::ranges::find(joined, corners[2]), corners[1]);
      if (!is_convex(joined)) continue;
      pieces_[neighbor] = std::move(joined);
      pieces_[ear].clear();
      own(neighbor);
    }
  }

  const Outline& points_;
  Loop loop_;
  std::vector<Loop> pieces_;
  std::vector<std::pair<double, std::size_t>> candidates_;
};

}  // namespace

std::vector<Outline> convex_pieces(const Outline& polygon) { return Cutter(polygon).cut(); }

}  // namespace visviva::detail
