#include "vehicle/steering.hpp"

namespace visviva::detail {

// The wheels of the leading axle have cot δ = (ρ ∓ t/2) / L, for a turn of radius ρ. With a = t / 2L, the two angles
// have the mean m if L / ρ = sin 2m / (cos 2m + √(1 + a² sin² 2m)).
void steer_wheels(CarState& car) {
  const std::vector<WheelModel>& wheels = car.model->wheels;
  const auto lead = std::ranges::find_if(wheels, [](const WheelModel& wheel) { return wheel.steering_arm != 0; });
  double curvature = 0;
  if (lead != wheels.end()) {
    const double sine = portable::sin(2 * car.controls.steer);
    const double spread = sine * lead->hub.z / lead->steering_arm;
    curvature =
        sine / (portable::cos(2 * car.controls.steer) + std::sqrt(1 + spread * spread)) / std::abs(lead->steering_arm);
  }
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    const double across = curvature * wheels[i].steering_arm;
    const double along = 1 + curvature * wheels[i].hub.z;
    const double size = std::sqrt(along * along + across * across);
    car.wheels[i].heading = across == 0 ? Planar{1, 0} : Planar{along / size, across / size};
  }
}

}  // namespace visviva::detail
