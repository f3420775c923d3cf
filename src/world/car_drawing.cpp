#include <string>

#include "geometry/outline.hpp"
#include "units/raw.hpp"
#include "vehicle/car_reading.hpp"
#include "world/body_totals.hpp"
#include "world/car_feature.hpp"

namespace visviva::detail {
namespace {

/// Of more cars than this, the rest get no telemetry.
constexpr std::uint32_t most_plotted = 16;

void plot_drivetrain(const CarState& car, const Motion& chassis, ObjectId id, std::vector<DrawnSeries>& series) {
  series.insert(series.end(), {{"forward speed", from_si<Speed>(forward_speed(chassis)), "", id},
                               {"throttle", car.controls.throttle, "pedals", id},
                               {"brake", car.controls.brake, "pedals", id},
                               {"steer", from_si<Angle>(car.controls.steer), "", id}});
  if (car.model->drivetrain.engine == EngineType::None) return;
  const DrivetrainState state = read_drivetrain(car);
  series.insert(series.end(), {{"gear", static_cast<double>(state.gear), "", id},
                               {"engine speed", state.engine_speed, "", id},
                               {"engine torque", state.engine_torque, "", id}});
}

void plot_wheel(const WheelState& wheel, const std::string& name, ObjectId id, std::vector<DrawnSeries>& series) {
  series.insert(series.end(), {{name + " load", wheel.load, "wheel loads", id},
                               {name + " compression", wheel.compression, "suspension", id},
                               {name + " slip ratio", wheel.slip_ratio, "slip ratios", id},
                               {name + " slip angle", wheel.slip_angle, "slip angles", id}});
}

}  // namespace

// The chassis is drawn with the bodies.
void CarFeature::draw(std::vector<DebugLine>& lines) const {
  state_.slots.live().for_each([&](std::uint32_t index) {
    const CarState& car = (*this)[index];
    for (std::size_t i = 0; i < car.wheels.size(); ++i) {
      const BodyState wheel = read_wheel(rigid_.state().bodies, queries_.stand_ins, car, i).motion;
      const Shape& shape = car.model->wheel_shapes[i];
      const Transform pose = Transform{raw(wheel.position), raw(wheel.rotation)} * raw(shape.placement());
      outline(*data_of(shape), [&](const Vec3d& from, const Vec3d& to) {
        lines.push_back({id(index), with_unit<Length>(pose.apply(from)), with_unit<Length>(pose.apply(to))});
      });
    }
  });
}

void CarFeature::depict(Drawing& drawing) const {
  const RigidState& rigid = rigid_.state();
  const Bodies& bodies = rigid.bodies;
  state_.slots.live().for_each([&](std::uint32_t index) {
    const CarState& car = (*this)[index];
    const std::uint32_t body = car.chassis.index;
    const Motion& motion = bodies.motion[body];
    Totals sum = totals_of(rigid, body, {});
    sum += totals(index, {});
    drawing.shapes.push_back({.shape = bodies.shape[body],
                              .pose = to_pose(bodies.frame(body)),
                              .motion = drawn_motion(motion.velocity, sum, bodies.asleep(body)),
                              .object = id(index)});
    if (index < most_plotted) plot_drivetrain(car, motion, id(index), drawing.series);
    for (std::size_t i = 0; i < car.wheels.size(); ++i) {
      const WheelState wheel = read_wheel(bodies, queries_.stand_ins, car, i);
      const std::string name = "wheel[" + std::to_string(i) + ']';
      drawing.shapes.push_back({.name = name,
                                .shape = car.model->wheel_shapes[i],
                                .pose = {wheel.motion.position, wheel.motion.rotation},
                                .look = {.color = Color{45, 45, 50}},
                                .object = id(index)});
      if (index < most_plotted) plot_wheel(wheel, name, id(index), drawing.series);
    }
  });
}

}  // namespace visviva::detail
