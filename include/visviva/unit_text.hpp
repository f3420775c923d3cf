#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>

#include "visviva/quantity.hpp"
#include "visviva/rotation.hpp"
#include "visviva/vector.hpp"

// Quantities as text. Nothing here depends on the locale.

namespace visviva {
namespace detail::unit_text {

/// What a text must hold. A temperature and a temperature difference share a dimension, so it takes a flag as well.
struct Wanted {
  Dimension dimension;
  bool temperature_difference = false;
};
template <class Q>
inline constexpr Wanted wanted_for{dimension_of<Q>, std::is_base_of_v<TemperatureDifference, Q>};

/// The SI values of a scalar (count 1) or a vector (2 or 3).
struct Values {
  Vec3 si;
  int count = 1;
};
constexpr Values values_of(double si) { return {{si, 0, 0}, 1}; }
constexpr Values values_of(const Vec2& si) { return {si, 2}; }
constexpr Values values_of(const Vec3& si) { return {si, 3}; }

Vec3 read(std::string_view text, int count, Wanted wanted);
std::string write(const Values& values, Dimension dimension);
std::string write_in(std::string_view unit, const Values& values, Wanted wanted);
std::ostream& print(std::ostream& out, const Values& values, Dimension dimension);

template <class T>
concept Printable = requires(const T& value) {
  T::dimension;
  visviva::to_si(value);
};

}  // namespace detail::unit_text

/// In SI units, with the fewest digits that parse() reads back exactly: "26.8224 m/s", "(0, 1, 0) m".
template <detail::unit_text::Printable T>
std::string to_string(const T& value) {
  return detail::unit_text::write(detail::unit_text::values_of(to_si(value)), T::dimension);
}

/// In the given unit, to 15 digits: `to_string(speed, "mph")` is "60 mph". Throws Error if the unit does not fit.
template <detail::unit_text::Printable T>
std::string to_string(const T& value, std::string_view unit) {
  namespace text = detail::unit_text;
  return text::write_in(unit, text::values_of(to_si(value)), text::wanted_for<T>);
}

/// In SI units, with the stream's precision, width and fixed or scientific notation.
template <detail::unit_text::Printable T>
std::ostream& operator<<(std::ostream& out, const T& value) {
  return detail::unit_text::print(out, detail::unit_text::values_of(to_si(value)), T::dimension);
}

/// As "30 deg about (0, 0, 1)".
std::ostream& operator<<(std::ostream& out, const Rotation& rotation);

/// Reads `parse<Speed>("60 mph")` or `parse<Vector3<Length>>("(0, 3, 0) ft")`. A bare number is in SI units, except
/// that angles and angular rates need their unit. Throws Error, saying what is wrong with the text.
template <class T>
T parse(std::string_view text) {
  using detail::unit_text::read;
  using detail::unit_text::wanted_for;
  if constexpr (requires(T vector) { vector.z; }) {
    return from_si<T>(read(text, 3, wanted_for<typename T::Component>));
  } else if constexpr (requires(T vector) { vector.y; }) {
    const Vec3 si = read(text, 2, wanted_for<typename T::Component>);
    return from_si<T>(Vec2{si.x, si.y});
  } else {
    return from_si<T>(read(text, 1, wanted_for<T>).x);
  }
}

}  // namespace visviva
