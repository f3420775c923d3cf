#include <algorithm>
#include <array>
#include <charconv>
#include <ios>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "units/parse.hpp"
#include "units/scanner.hpp"
#include "units/unit_expression.hpp"
#include "units/unit_table.hpp"
#include "visviva/dimension.hpp"
#include "visviva/rotation.hpp"
#include "visviva/unit_text.hpp"
#include "visviva/units.hpp"
#include "visviva/vector.hpp"

namespace visviva {
namespace detail::unit_text {
namespace {

constexpr std::streamsize max_precision = 100;

struct Notation {
  std::chars_format format = std::chars_format::general;
  std::optional<int> precision{};  // if absent, the fewest digits that read back exactly
};

Notation notation_of(const std::ostream& out) {
  const auto field = out.flags() & std::ios::floatfield;
  Notation notation{.precision = static_cast<int>(std::min(out.precision(), max_precision))};
  if (field == std::ios::fixed) notation.format = std::chars_format::fixed;
  if (field == std::ios::scientific) notation.format = std::chars_format::scientific;
  return notation;
}

std::string digits_of(double number, Notation notation) {
  std::array<char, 320 + max_precision> buffer{};  // the largest double has 309 digits before its point
  char* const last = std::to_address(buffer.end());
  const auto result = notation.precision
                          ? std::to_chars(buffer.data(), last, number, notation.format, *notation.precision)
                          : std::to_chars(buffer.data(), last, number);
  return {buffer.data(), result.ptr};
}

std::string text_of(const Values& values, std::string_view unit, Notation notation) {
  std::string text = digits_of(values.si.x, notation);
  if (values.count > 1) text += ", " + digits_of(values.si.y, notation);
  if (values.count > 2) text += ", " + digits_of(values.si.z, notation);
  if (values.count > 1) text = '(' + text + ')';
  return unit.empty() ? text : text + ' ' + std::string(unit);
}

}  // namespace

std::string write(const Values& values, Dimension dimension) { return text_of(values, si_symbol(dimension), {}); }

std::string write_in(std::string_view unit, const Values& values, Wanted wanted) {
  Scanner scanner(unit);
  const Unit parsed = take_unit(scanner, wanted.dimension);
  if (!scanner.at_end()) scanner.fail("is not a unit");
  const double zero = wanted.temperature_difference ? 0 : parsed.zero;
  // A conversion disturbs the last digits, the more so when it takes away a scale's zero: 60 mph must print as 60.
  const Notation notation{.precision = zero == 0 ? 15 : 12};
  return text_of({(values.si / parsed.size) - Vec3{zero, zero, zero}, values.count}, unit, notation);
}

std::ostream& print(std::ostream& out, const Values& values, Dimension dimension) {
  return out << text_of(values, si_symbol(dimension), notation_of(out));
}

}  // namespace detail::unit_text

std::ostream& operator<<(std::ostream& out, const Rotation& rotation) {
  namespace text = detail::unit_text;
  const text::Notation notation = text::notation_of(out);
  return out << text::text_of(text::values_of(rotation.angle().in(units::deg)), "deg about ", notation) +
                    text::text_of(text::values_of(rotation.axis()), "", notation);
}

}  // namespace visviva
