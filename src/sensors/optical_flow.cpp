#include "sensors/optical_flow.hpp"

#include <limits>

namespace visviva::detail {
namespace {

constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

Vec3d vector_of(const std::array<float, 3>& a) { return {a[0], a[1], a[2]}; }

/// Takes what rides on one body from the earlier optical frame to the later.
struct Carriage {
  std::uint32_t body = no_index;
  bool exists = false;
  Basis turn{no_rotation};
  Vec3d shift{};
  /// Where the later camera is, as the body sees it, in the earlier frame.
  Vec3d eye{};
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
        sky_turn_(conjugate(after.pose.rotation) * before.pose.rotation),
        earlier_rays_(before.image.intrinsics),
        later_rays_(after.image.intrinsics) {}

  // Each stage is a short loop of its own, in which the processor can work on several pixels at once.
  void fill(int row) {
    constexpr int run = 64;
    Landing landings[run];
    for (int first = 0; first < flow_.width; first += run) {
      const int count = std::min(run, flow_.width - first);
      const std::size_t start = static_cast<std::size_t>(row) * flow_.width + first;
      for (int i = 0; i < count; ++i) follow(start + i, earlier_rays_.through(first + i, row), landings[i]);
      for (int i = 0; i < count; ++i) flow_.flow[start + i] = project(landings[i], first + i, row);
      for (int i = 0; i < count; ++i)
        flow_.visible[start + i] = is_visible(before_.image.objects[start + i], landings[i]) ? 1 : 0;
    }
  }

 private:
  /// A point in the later optical frame and image.
  struct Landing {
    Vec3d point;
    bool faces_camera;
    double x, y;
  };

  VISVIVA_INLINE void follow(std::size_t pixel, const Vec3d& ray, Landing& landing) {
    landing.faces_camera = true;
    if (before_.image.objects[pixel].kind == ObjectKind::None) {
      landing.point = sky_turn_.rotate(ray);
      flow_.scene_flow[pixel] = {unknown, unknown, unknown};
      return;
    }
    const Vec3d start = ray * before_.depth()[pixel];
    if (!carry(pixel, start, landing)) landing.point = uniform(unknown);
    const Vec3f shift = to_float(landing.point - start);
    flow_.scene_flow[pixel] = {shift.x, shift.y, shift.z};
  }

  VISVIVA_INLINE std::array<float, 2> project(Landing& landing, int column, int row) const {
    const Intrinsics& lens = after_.image.intrinsics;
    const double per_depth = landing.point.z > 0 ? 1 / landing.point.z : unknown;
    landing.x = lens.fx * landing.point.x * per_depth + lens.cx;
    landing.y = lens.fy * landing.point.y * per_depth + lens.cy;
    return {static_cast<float>(landing.x - column), static_cast<float>(landing.y - row)};
  }

  [[nodiscard]] VISVIVA_INLINE bool is_visible(ObjectId object, const Landing& landing) const {
    if (!landing.faces_camera || !lands_on(object, landing.x, landing.y)) return false;
    return object.kind == ObjectKind::None || is_in_sight(landing.point, landing.x, landing.y);
  }

  /// False if the point is gone. One on a surface that deforms counts as facing the camera.
  VISVIVA_INLINE bool carry(std::size_t pixel, const Vec3d& start, Landing& landing) {
    const std::uint32_t body = before_.bodies[pixel];
    if (body == no_index) {
      const std::optional<Vec3d> place = view_.follow(before_.marks[pixel], elapsed_);
      if (place) landing.point = after_.pose.unapply(*place);
      return place.has_value();
    }
    if (body != carriage_.body) board(body);
    const Vec3d old_normal = vector_of(before_.image.normals[pixel]);
    const Vec3d slid = is_zero(carriage_.belt) ? start : start + reject(carriage_.belt, old_normal);
    landing.point = carriage_.turn.rotate(slid) + carriage_.shift;
    landing.faces_camera = dot(old_normal, slid - carriage_.eye) <= 0;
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
    carriage_.eye = whole.unapply({});
    carriage_.belt = unrotate(into_body.rotation, view_.bodies().extras(body).surface_velocity * elapsed_);
  }

  /// Whether the nearest pixel of the later image shows the object, and likewise any that is as near but for rounding.
  [[nodiscard]] VISVIVA_INLINE bool lands_on(ObjectId object, double x, double y) const {
    constexpr double low = 0.499;
    constexpr double high = 0.501;
    const CameraImage& image = after_.image;
    const bool in_view = x + low >= 0 && y + low >= 0 && x + high < image.width && y + high < image.height;
    if (!in_view) return false;
    const auto shows = [&](double column, double row) {
      return image.objects[static_cast<int>(row) * image.width + static_cast<int>(column)] == object;
    };
    if (!shows(x + low, y + low)) return false;
    const bool is_clear = static_cast<int>(x + low) == static_cast<int>(x + high) &&
                          static_cast<int>(y + low) == static_cast<int>(y + high);
    return is_clear || (shows(x + high, y + low) && shows(x + low, y + high) && shows(x + high, y + high));
  }

  /// An object may hide its own points. Most lie plainly in the surface that the nearest pixel shows; the rest get a
  /// ray of their own.
  [[nodiscard]] VISVIVA_INLINE bool is_in_sight(const Vec3d& point, double x, double y) const {
    constexpr double share_of_pixel = 0.25;
    const CameraImage& image = after_.image;
    const auto column = static_cast<int>(x + 0.5);  // NOLINT(bugprone-incorrect-roundings): the sum is not negative
    const auto row = static_cast<int>(y + 0.5);     // NOLINT(bugprone-incorrect-roundings)
    const std::size_t pixel = static_cast<std::size_t>(row) * image.width + column;
    const Vec3d shown = later_rays_.through(column, row) * after_.depth()[pixel];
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
  PixelRays earlier_rays_, later_rays_;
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
