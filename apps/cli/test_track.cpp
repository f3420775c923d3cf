#include "cli/test_track.hpp"

#include <algorithm>
#include <utility>

#include "dynamics/materials.hpp"
#include "vehicle/car_defaults.hpp"
#include "vehicle/road_materials.hpp"
#include "vehicle/torque_curve.hpp"
#include "visviva/error.hpp"

namespace visviva::detail::cli {
namespace {

Surface surface_under(const CarDef& car, const Scene& scene) {
  Materials materials;
  for (const MaterialDef& material : road_materials()) materials.set(material);
  for (const MaterialDef& material : scene.materials) materials.set(material);
  for (const MaterialPairDef& pair : scene.material_pairs) materials.set(pair);
  return materials.between(materials.index_of(car.material), materials.index_of("default"));
}

CarDef idle_at_origin(CarDef car) {
  car.position = {};
  car.rotation = {};
  car.throttle = car.brake = car.handbrake = car.clutch = 0;
  car.steer = {};
  car.layers = 1;
  car.mask = all_layers;
  return car;
}

}  // namespace

TestTrack::TestTrack(const Scene& scene) {
  if (scene.cars.empty()) throw Error("the scene has no [[car]] to test");
  const Acceleration gravity = magnitude(scene.world.gravity);
  if (gravity == Acceleration{}) throw Error("a car cannot be tested without gravity");
  scene_.world = {.gravity = {{}, -gravity, {}}, .step = scene.world.step, .substeps = scene.world.substeps};
  scene_.air = scene.air.value_or(AirDef{});
  scene_.air->wind = {};
  scene_.materials = scene.materials;
  scene_.material_pairs = scene.material_pairs;
  scene_.bodies = {{.type = BodyType::Static, .shape = Plane{}}};
  car_ = with_defaults(idle_at_origin(scene.cars.front()));

  const Surface surface = surface_under(car_, scene);
  peak_grip_ = surface.static_friction;
  locked_grip_ = surface.kinetic_friction;
  load_ = {.mass = car_.mass,
           .drag_coefficient = car_.drag_coefficient,
           .frontal_area = car_.frontal_area,
           .rolling_resistance = std::max(car_.rolling_resistance, surface.rolling_resistance),
           .efficiency = car_.efficiency,
           .air_density = air_at(*scene_.air).density,
           .gravity = gravity};
  constexpr int samples = 1000;
  const TorqueCurve curve = car_.engine == EngineType::None ? TorqueCurve() : TorqueCurve(car_);
  for (int i = 1; car_.engine != EngineType::None && i <= samples; ++i) {
    const double speed = si(car_.redline) * (static_cast<double>(i) / samples);
    peak_power_ = std::max(peak_power_, curve.at(speed) * speed);
  }
  rolling_mass_ = to_si(car_.mass);
  for (const AxleDef& axle : car_.axles)
    rolling_mass_ += wheel_count(axle) * si(car_.wheel_inertia) / (si(axle.wheel_radius) * si(axle.wheel_radius));
}

TestTrack::Drive TestTrack::start(double speed, Gear gear, double throttle) const {
  World world = make_world(scene_, {.threads = 1});
  CarDef def = car_;
  def.speed = from_si<Speed>(speed);
  def.gear = gear;
  def.throttle = throttle;
  Car car = world.add_car(def);
  return {std::move(world), std::move(car)};
}

double TestTrack::resistance(double speed) const {
  return to_si(total_resistance(load_, from_si<Speed>(std::max(speed, 0.0))));
}

}  // namespace visviva::detail::cli
