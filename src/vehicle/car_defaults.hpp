#pragma once

#include "visviva/car_def.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {

/// What springs and brakes are made for.
inline constexpr double design_gravity = to_si(units::standard_gravity);

/// The two parts of `with_defaults`, for a definition whose fields are each valid.
void complete_axles(CarDef& def);
void complete_engine(CarDef& def);

/// Throws `Error` if a car with its defaults has no such gear.
void check_gear(const CarDef& def, Gear gear);

/// Of a field that has its default.
template <class T>
double si(const std::optional<T>& value) {
  return to_si(value.value_or(T{}));
}

/// Of an axle with its defaults.
inline int wheel_count(const AxleDef& axle) { return si(axle.track) > 0 ? 2 : 1; }

}  // namespace visviva::detail
