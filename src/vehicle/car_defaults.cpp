#include "vehicle/car_defaults.hpp"

#include "base/float_mode.hpp"
#include "vehicle/car_fields.hpp"

namespace visviva {
namespace detail {
namespace {

constexpr std::size_t max_axles = 32;

template <class T>
void assume(std::optional<T>& value, double otherwise) {
  if (!value) value = from_si<T>(otherwise);
}

void check_axles(const CarDef& def) {
  if (def.axles.size() > max_axles) throw Error("a car can have at most 32 axles", "axles");
  for (std::size_t i = 1; i < def.axles.size(); ++i)
    if (def.axles[i].offset >= def.axles[i - 1].offset)
      throw Error("axles must be listed from the front, each with a smaller offset than the one before", "axles");
  const auto driven = [](const AxleDef& axle) { return axle.drive_share > 0; };
  if (def.engine != EngineType::None && std::ranges::none_of(def.axles, driven))
    throw Error(R"(no axle is driven; give one a drive_share, or set engine = "none")", "axles");
}

/// On equal springs, the load on a wheel is linear in its offset.
class LoadSharing {
 public:
  explicit LoadSharing(const std::vector<AxleDef>& axles) {
    for (const AxleDef& axle : axles) {
      wheels_ += wheel_count(axle);
      middle_ += wheel_count(axle) * to_si(axle.offset);
    }
    middle_ /= wheels_;
    for (const AxleDef& axle : axles) spread_ += wheel_count(axle) * from_middle(axle) * from_middle(axle);
    stands_ = spread_ > 0 && std::ranges::all_of(axles, [&](const AxleDef& axle) {
                return transfer(axle, -middle_) * wheels_ > -0.95;
              });
  }

  [[nodiscard]] int wheels() const { return wheels_; }
  /// The share of the weight on each wheel of an axle. Equal for a trailer, which cannot stand by itself.
  [[nodiscard]] double share(const AxleDef& axle) const { return 1.0 / wheels_ + gain(axle, -middle_); }
  /// What that gains if the weight acts this much farther ahead.
  [[nodiscard]] double gain(const AxleDef& axle, double shift) const { return stands_ ? transfer(axle, shift) : 0; }

 private:
  [[nodiscard]] double from_middle(const AxleDef& axle) const { return to_si(axle.offset) - middle_; }
  [[nodiscard]] double transfer(const AxleDef& axle, double shift) const { return shift * from_middle(axle) / spread_; }

  int wheels_ = 0;
  double middle_ = 0, spread_ = 0;
  bool stands_ = false;
};

}  // namespace

void complete_axles(CarDef& def) {
  if (def.axles.empty()) {
    def.axles = {{.offset = def.wheelbase * (1 - def.front_weight_share),
                  .steered = true,
                  .drive_share = def.drive == DrivenWheels::Rear ? 0.0 : 1.0},
                 {.offset = def.wheelbase * -def.front_weight_share,
                  .drive_share = def.drive == DrivenWheels::Front ? 0.0 : 1.0}};
  }
  check_axles(def);
  for (AxleDef& axle : def.axles) {
    assume(axle.track, to_si(def.track));
    assume(axle.wheel_radius, to_si(def.wheel_radius));
    assume(axle.anti_roll, def.anti_roll);
  }

  const LoadSharing sharing(def.axles);
  const double mass = to_si(def.mass);
  for (AxleDef& axle : def.axles) {
    assume(axle.load, mass * sharing.share(axle) * wheel_count(axle));
    // Brakes are balanced for a stop at 0.7 g, and have the strength for 2 g.
    const double resting = si(axle.load) / wheel_count(axle);
    const double braked = resting + mass * sharing.gain(axle, 0.7 * to_si(def.center_of_mass_height));
    if (!axle.brake_torque) axle.brake_torque = def.brake_torque;
    assume(axle.brake_torque, 2 * design_gravity * std::max(braked, resting / 2) * si(axle.wheel_radius));
  }

  const double radius = si(def.axles.front().wheel_radius);
  assume(def.wheel_width, 0.65 * radius);
  assume(def.wheel_inertia, 0.003 * mass * radius * radius / sharing.wheels());
  assume(def.suspension_travel, 0.32 * radius);
  // So that a model sinks into its springs by the same share of their travel as a real car.
  assume(def.suspension_frequency, 1.4 * std::sqrt(to_si(CarDef{}.wheel_radius) / radius));
}

}  // namespace detail

CarDef with_defaults(CarDef def) {
  const detail::DefaultFloatMode mode;
  detail::validate(def);
  detail::complete_axles(def);
  if (def.engine != EngineType::None) detail::complete_engine(def);
  detail::check_gear(def, def.gear);
  return def;
}

}  // namespace visviva
