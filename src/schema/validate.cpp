#include "schema/validate.hpp"

#include <cmath>
#include <string>

#include "visviva/error.hpp"
#include "visviva/unit_text.hpp"

namespace visviva::detail::validation {
namespace {

enum class Indices : bool { Omitted, Shown };

std::string spell(const Path& path, Indices indices) {
  const std::string before = path.parent != nullptr ? spell(*path.parent, indices) : "";
  if (!path.name.empty()) return before + (before.empty() ? "" : ".") + std::string(path.name);
  return indices == Indices::Shown ? before + "[" + std::to_string(path.index) + "]" : before;
}

std::string requirement(double value, Dimension dimension, const Range& range) {
  const auto text = [&](double limit) { return unit_text::write(unit_text::values_of(limit), dimension); };
  if (!std::isfinite(value)) return "must be finite";
  if (range.low == range::fraction.low && range.high == range::fraction.high && !range.low_excluded) {
    return "must be from 0 to " + text(1);
  }
  if (value > range.high) return "must be at most " + text(range.high);
  if (value <= 0 && range.low >= 0) return range.contains(0) ? "must not be negative" : "must be more than zero";
  return (range.low_excluded ? "must be more than " : "must be at least ") + text(range.low);
}

[[noreturn]] void reject(const Path& path, const std::string& complaint) {
  throw Error(spell(path, Indices::Shown) + " = " + complaint, spell(path, Indices::Omitted));
}

}  // namespace

void reject_number(const Path& path, double value, Dimension dimension, const Range& range) {
  reject(path, unit_text::write(unit_text::values_of(value), dimension) + " " + requirement(value, dimension, range));
}

void reject_vector(const Path& path, const Vec3& value, Dimension dimension, const Range& range) {
  double bad = value.z;
  if (!range.contains(value.y)) bad = value.y;
  if (!range.contains(value.x)) bad = value.x;
  reject(path, unit_text::write(unit_text::values_of(value), dimension) + " " + requirement(bad, dimension, range) +
                   " in each component");
}

void reject_choice(const Path& path, std::size_t value) {
  reject(path, std::to_string(value) + " is not one of its enumerators");
}

}  // namespace visviva::detail::validation
