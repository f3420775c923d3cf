#pragma once

#include <vector>

#include "sensors/sensor_model.hpp"
#include "sensors/sensor_view.hpp"

namespace visviva::detail {

/// An image, and what it takes to follow its points into the next.
struct Photo {
  /// A body as it was.
  struct Stance {
    /// Zero if the slot was free.
    std::uint32_t generation = 0;
    Transform frame;
  };

  CameraImage image;
  /// The optical frame.
  Transform pose;
  /// By pixel. `no_index` for a miss or a surface that is not rigid.
  std::vector<std::uint32_t> bodies;
  /// By pixel, for those surfaces. Empty if the world had none.
  std::vector<RawHit> marks;
  /// Empty unless the image's depth has noise.
  std::vector<float> clean_depth;
  std::vector<Stance> stances;

  void fit(const Pinhole& pinhole);
  [[nodiscard]] const std::vector<float>& depth() const { return clean_depth.empty() ? image.depth : clean_depth; }
};

/// Takes a picture from the sensor's frame `pose`, and overwrites all of `photo` with it.
void expose(const SensorModel& model, const Transform& pose, double time, SensorView& view, Team& team, Photo& photo);

void add_noise(const SensorNoise& noise, Team& team, Photo& photo);

/// Gives the point that a pixel shows at a depth of 1, in the optical frame.
class PixelRays {
 public:
  explicit PixelRays(const Intrinsics& lens) : cx_(lens.cx), cy_(lens.cy), per_fx_(1 / lens.fx), per_fy_(1 / lens.fy) {}

  [[nodiscard]] Vec3d through(double column, double row) const {
    return {(column - cx_) * per_fx_, (row - cy_) * per_fy_, 1};
  }

 private:
  double cx_, cy_, per_fx_, per_fy_;
};

}  // namespace visviva::detail
