#include "ballistics/drag_curve.hpp"

#include <algorithm>
#include <string>

#include "ballistics/projectile_fields.hpp"
#include "ballistics/standard_drag.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

void check_table(const DragTable& table) {
  if (table.empty()) throw Error("drag has an empty table; it needs pairs of a Mach number and a coefficient", "drag");
  validation::check(table, range::drag_figure, {.name = "drag"});
  for (std::size_t i = 1; i < table.size(); ++i)
    if (table[i][0] < table[i - 1][0] + 1e-9)
      throw Error("drag[" + std::to_string(i) + "] must have a higher Mach number than the pair before it", "drag");
}

}  // namespace

std::shared_ptr<const DragCurve> DragCurve::of(const DragLaw& law) {
  static const std::array standard{std::make_shared<const DragCurve>(g1_drag),
                                   std::make_shared<const DragCurve>(g7_drag),
                                   std::make_shared<const DragCurve>(sphere_drag)};
  if (law.model == DragModel::Constant) {
    validation::check(law.coefficient, range::drag_figure, {.name = "drag"});
    return std::make_shared<const DragCurve>(DragTable{{0, law.coefficient}});
  }
  if (law.model == DragModel::Table) {
    check_table(law.table);
    return std::make_shared<const DragCurve>(law.table);
  }
  const auto index = static_cast<std::size_t>(law.model);
  if (index >= standard.size()) validation::reject_choice({.name = "drag"}, index);
  return standard[index];
}

// A knot's slope is a weighted harmonic mean of those of the chords beside it, which keeps each piece monotone.
DragCurve::DragCurve(std::span<const std::array<double, 2>> table) {
  Hasher hasher;
  knots_.reserve(table.size());
  for (const auto& [mach, coefficient] : table) {
    knots_.push_back({mach, coefficient, 0});
    hasher.add(mach, coefficient);
  }
  fingerprint_ = hasher.value();

  const auto width = [&](std::size_t i) { return knots_[i + 1].mach - knots_[i].mach; };
  const auto chord = [&](std::size_t i) { return (knots_[i + 1].coefficient - knots_[i].coefficient) / width(i); };
  if (knots_.size() < 2) return;
  knots_.front().slope = chord(0);
  knots_.back().slope = chord(knots_.size() - 2);
  for (std::size_t i = 1; i + 1 < knots_.size(); ++i) {
    if (chord(i - 1) * chord(i) <= 0) continue;
    const double before = 2 * width(i) + width(i - 1);
    const double after = width(i) + 2 * width(i - 1);
    knots_[i].slope = (before + after) / (before / chord(i - 1) + after / chord(i));
  }
}

double DragCurve::at(double mach) const {
  const auto next = std::ranges::upper_bound(knots_, mach, {}, &Knot::mach);
  if (next == knots_.begin()) return next->coefficient;
  const Knot& last = *(next - 1);
  if (next == knots_.end()) return last.coefficient;
  const double width = next->mach - last.mach;
  const double share = (mach - last.mach) / width;
  const double rise = next->coefficient - last.coefficient;
  const double bulge = (1 - share) * (last.slope * width - rise) - share * (next->slope * width - rise);
  return last.coefficient + share * (rise + (1 - share) * bulge);
}

}  // namespace visviva::detail
