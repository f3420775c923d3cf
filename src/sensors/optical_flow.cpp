#include "sensors/optical_flow.hpp"

#include <limits>

namespace visviva::detail {
namespace {

constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

Transform inverse_of(const Transform& pose) { return {pose.unapply({}), conjugate(pose.rotation)}; }
Vec3d vector_of(const std::array<float, 3>& a) { return {a[0], a[1], a[2]}; }

/// Takes what rides on one body from the earlier optical frame to the later.
struct Carriage {
  std::uint32_t body = no_index;
  bool exists = false;
  Basis turn{no_rotation};
  Vec3d shift{};
  /// How far a conveyor's surface has run, in the earlier frame.
  Vec3d belt{};
};

class FlowFinder {
 public:
  FlowFinder(const Photo& before, const Photo& after, const QueryFilter& filter, const SensorView& view,
             OpticalFlow& flow)
      : before_(before),
        after_(after),
        filter_(filter),
        view_(view),
        flow_(flow),
        elapsed_(to_si(flow.end - flow.start)),
        sky_turn_(conjugate(after.pose.rotation) * before.pose.rotation) {}

  void fill(std::uint32_t row) {
    for (int column = 0; column < flow_.width; ++column) {
      const std::size_t pixel = std::size_t{row} * flow_.width + column;
      flow_.flow[pixel] = {unknown, unknown};
      flow_.scene_flow[pixel] = {unknown, unknown, unknown};
      flow_.visible[pixel] = 0;
      follow(pixel, column, row);
    }
  }

 private:
  VISVIVA_INLINE void follow(std::size_t pixel, double column, double row) {
    const Vec3d ray = through_pixel(before_.image.intrinsics, column, row);
    const ObjectId object = before_.image.objects[pixel];
    const bool is_sky = object.kind == ObjectKind::None;
    Vec3d point{};
    // A surface that deforms has no known normal, and counts as facing the camera.
    Vec3d normal{};
    if (is_sky) {
      point = sky_turn_.rotate(ray);
    } else {
      const Vec3d start = ray * before_.depth()[pixel];
      if (!carry(pixel, start, point, normal)) return;
      const Vec3f shift = to_float(point - start);
      flow_.scene_flow[pixel] = {shift.x, shift.y, shift.z};
    }
    if (!(point.z > 0)) return;
    const Intrinsics& lens = after_.image.intrinsics;
    const double per_depth = 1 / point.z;
    const double x = lens.fx * point.x * per_depth + lens.cx;
    const double y = lens.fy * point.y * per_depth + lens.cy;
    flow_.flow[pixel] = {static_cast<float>(x - column), static_cast<float>(y - row)};
    if (!lands_on(object, x, y)) return;
    flow_.visible[pixel] = is_sky || (dot(normal, point) <= 0 && is_in_sight(point, x, y)) ? 1 : 0;
  }

  /// False if the point is gone.
  VISVIVA_INLINE bool carry(std::size_t pixel, const Vec3d& start, Vec3d& point, Vec3d& normal) {
    const std::uint32_t body = before_.bodies[pixel];
    if (body == no_index) {
      const std::optional<Vec3d> place = view_.follow(before_.marks[pixel], elapsed_);
      if (place) point = after_.pose.unapply(*place);
      return place.has_value();
    }
    if (body != carriage_.body) board(body);
    const Vec3d old_normal = vector_of(before_.image.normals[pixel]);
    const Vec3d slid = is_zero(carriage_.belt) ? start : start + reject(carriage_.belt, old_normal);
    point = carriage_.turn.rotate(slid) + carriage_.shift;
    normal = carriage_.turn.rotate(old_normal);
    return carriage_.exists;
  }

  void board(std::uint32_t body) {
    const Photo::Stance& then = before_.stances[body];
    carriage_ = {body, body < after_.stances.size() && after_.stances[body].generation == then.generation};
    if (!carriage_.exists) return;
    const Transform into_body = inverse_of(then.frame) * before_.pose;
    const Transform whole = inverse_of(after_.pose) * after_.stances[body].frame * into_body;
    carriage_.turn = Basis(whole.rotation);
    carriage_.shift = whole.position;
    carriage_.belt = unrotate(into_body.rotation, view_.bodies().extras(body).surface_velocity * elapsed_);
  }

  /// Whether the nearest pixel of the later image shows the object, and likewise any that is as near but for rounding.
  [[nodiscard]] VISVIVA_INLINE bool lands_on(ObjectId object, double x, double y) const {
    constexpr double low = 0.499;
    constexpr double high = 0.501;
    const CameraImage& image = after_.image;
    if (!(x + low >= 0 && y + low >= 0 && x + high < image.width && y + high < image.height)) return false;
    for (int row = static_cast<int>(y + low); row <= static_cast<int>(y + high); ++row)
      for (int column = static_cast<int>(x + low); column <= static_cast<int>(x + high); ++column)
        if (image.objects[static_cast<std::size_t>(row) * image.width + column] != object) return false;
    return true;
  }

  /// An object may hide its own points. Most lie plainly in the surface that the nearest pixel shows; the rest get a
  /// ray of their own.
  [[nodiscard]] VISVIVA_INLINE bool is_in_sight(const Vec3d& point, double x, double y) const {
    constexpr double share_of_pixel = 0.25;
    const CameraImage& image = after_.image;
    const auto column = static_cast<int>(x + 0.5);  // NOLINT(bugprone-incorrect-roundings): the sum is not negative
    const auto row = static_cast<int>(y + 0.5);     // NOLINT(bugprone-incorrect-roundings)
    const std::size_t pixel = static_cast<std::size_t>(row) * image.width + column;
    const Vec3d shown = through_pixel(image.intrinsics, column, row) * after_.depth()[pixel];
    const double gap = std::abs(dot(vector_of(image.normals[pixel]), point - shown));
    if (gap * image.intrinsics.fy <= share_of_pixel * point.z) return true;
    constexpr double short_of_it = 1 - 1e-4;
    const RawRay ray{after_.pose.position, rotate(after_.pose.rotation, normalized(point)),
                     length(point) * short_of_it};
    return !view_.cast(ray, filter_, HitSearch::Goal::Any);
  }

  const Photo& before_;
  const Photo& after_;
  const QueryFilter& filter_;
  const SensorView& view_;
  OpticalFlow& flow_;
  double elapsed_;
  Basis sky_turn_;
  Carriage carriage_;
};

}  // namespace

void find_flow(const Photo& before, const Photo& after, const QueryFilter& filter, const SensorView& view, Team& team,
               OpticalFlow& flow) {
  flow.start = before.image.time;
  flow.end = after.image.time;
  flow.width = before.image.width;
  flow.height = before.image.height;
  flow.flow.resize(before.bodies.size());
  flow.scene_flow.resize(before.bodies.size());
  flow.visible.resize(before.bodies.size());
  // A flow sensor's few pixels are not worth waking a thread for.
  constexpr int least_pixels = 256;
  const int rows = (least_pixels + flow.width - 1) / flow.width;
  share_packets(team, (flow.height + rows - 1) / rows, [&](std::uint32_t band) {
    FlowFinder finder(before, after, filter, view, flow);
    const int first = static_cast<int>(band) * rows;
    for (int row = first; row < std::min(first + rows, flow.height); ++row) finder.fill(row);
  });
}

}  // namespace visviva::detail
