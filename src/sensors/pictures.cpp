#include "sensors/pictures.hpp"

#include <limits>
#include <span>

#include "base/linear.hpp"

namespace visviva::detail {
namespace {

/// A color at a place on a scale.
struct Stop {
  double place;
  Vec3d color;
};

Vec3d blend(std::span<const Stop> stops, double place) {
  std::size_t next = 1;
  while (next + 1 < stops.size() && stops[next].place < place) ++next;
  const Stop& from = stops[next - 1];
  const Stop& to = stops[next];
  return from.color + (to.color - from.color) * std::clamp((place - from.place) / (to.place - from.place), 0.0, 1.0);
}

Color to_color(const Vec3d& shares) {
  const auto level = [](double share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
  return {level(shares.x), level(shares.y), level(shares.z)};
}

template <class Visit>
void for_each_sample(int width, int height, int stride, const Visit& visit) {
  for (int row = 0; row < height; row += stride)
    for (int column = 0; column < width; column += stride) visit(static_cast<std::size_t>(row) * width + column);
}

template <class Paint>
DrawnImage picture_of(int width, int height, int stride, const Paint& paint) {
  DrawnImage picture{.width = (width + stride - 1) / stride};
  for_each_sample(width, height, stride, [&](std::size_t pixel) { picture.pixels.push_back(paint(pixel)); });
  return picture;
}

}  // namespace

DrawnImage depth_picture(const CameraImage& image, int stride) {
  static constexpr Stop scale[] = {
      {0, {1, 0.94, 0.5}}, {0.3, {0.96, 0.52, 0.2}}, {0.65, {0.62, 0.18, 0.5}}, {1, {0.12, 0.12, 0.42}}};
  double nearest = std::numeric_limits<double>::max();
  double farthest = 0;
  for_each_sample(image.width, image.height, stride, [&](std::size_t pixel) {
    const double depth = image.depth[pixel];
    if (depth == 0 || std::isinf(depth)) return;
    nearest = std::min(nearest, depth);
    farthest = std::max(farthest, depth);
  });
  // A wall that faces the camera is of one color, whatever rounding does.
  const double span = portable::log(std::max(farthest / nearest, 1.01));
  return picture_of(image.width, image.height, stride, [&](std::size_t pixel) {
    const double depth = image.depth[pixel];
    return std::isinf(depth) ? Color{} : to_color(blend(scale, portable::log(std::max(depth / nearest, 1.0)) / span));
  });
}

DrawnImage flow_picture(const OpticalFlow& flow, int stride) {
  // Hues that the eye tells apart well get more of the wheel's 55 colors.
  static constexpr Stop wheel[] = {{0, {1, 0, 0}},  {15, {1, 1, 0}}, {21, {0, 1, 0}}, {25, {0, 1, 1}},
                                   {36, {0, 0, 1}}, {49, {1, 0, 1}}, {55, {1, 0, 0}}};
  const auto speed_of = [&](std::size_t pixel) { return length(Vec3d{flow.flow[pixel][0], flow.flow[pixel][1], 0}); };
  // Rounding must not show in a scene that stands still.
  double fastest = 0.01;
  for_each_sample(flow.width, flow.height, stride, [&](std::size_t pixel) {
    if (std::isfinite(speed_of(pixel))) fastest = std::max(fastest, speed_of(pixel));
  });
  return picture_of(flow.width, flow.height, stride, [&](std::size_t pixel) {
    if (!std::isfinite(speed_of(pixel))) return Color{};
    const double turn = portable::atan2(-flow.flow[pixel][1], -flow.flow[pixel][0]) / half_turn;
    return to_color(uniform(1) - (uniform(1) - blend(wheel, (turn + 1) * 27)) * (speed_of(pixel) / fastest));
  });
}

}  // namespace visviva::detail
