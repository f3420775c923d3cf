#include "base/random.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "base/float_mode.hpp"
#include "base/portable_math.hpp"

namespace visviva::detail {
namespace {

double bell(double x) { return portable::exp(-x * x / 2); }

/// Layers of equal area that cover half the bell curve. The lowest stands for the tail as well.
struct Ziggurat {
  static constexpr std::size_t layers = 256;
  static constexpr double tail_start = 3.6541528853610088;
  static constexpr double area = 4.92867323399e-3;

  /// The outer lower corner of each layer, and then the peak.
  std::array<double, layers + 1> width{area / bell(tail_start), tail_start};
  std::array<double, layers + 1> height{0, bell(tail_start)};

  Ziggurat() {
    for (std::size_t i = 2; i < layers; ++i) {
      height[i] = height[i - 1] + area / width[i - 1];
      width[i] = std::sqrt(-2 * portable::log(height[i]));
    }
    height[layers] = 1;
  }
};

/// How far a normal number is past the start of the tail, given that it is in it.
double beyond_tail_start(RandomStream& random) {
  for (;;) {
    const double x = -portable::log(1 - random.uniform()) / Ziggurat::tail_start;
    if (x * x < -2 * portable::log(1 - random.uniform())) return x;
  }
}

}  // namespace

double RandomStream::normal() {
  static const Ziggurat table = [] {
    const DefaultFloatMode mode;
    return Ziggurat();
  }();
  for (;;) {
    const std::uint64_t drawn = bits();
    const std::size_t layer = drawn % Ziggurat::layers;
    const double x = (static_cast<double>(drawn >> 11U) * 0x1p-52 - 1) * table.width[layer];
    if (std::abs(x) < table.width[layer + 1]) return x;
    if (layer == 0) return std::copysign(Ziggurat::tail_start + beyond_tail_start(*this), x);
    if (uniform(table.height[layer], table.height[layer + 1]) < bell(x)) return x;
  }
}

}  // namespace visviva::detail
