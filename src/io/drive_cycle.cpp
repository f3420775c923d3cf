#include "io/drive_cycle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/text/number_table.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"
#include "units/parse.hpp"
#include "visviva/error.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {
namespace {

constexpr double longest_cycle = 1e5;

using Words = std::initializer_list<std::string_view>;

bool has_any(std::string_view heading, Words words) {
  const std::string lower = lower_case(heading);
  return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

std::optional<double> size_of_unit(std::string_view name, Dimension dimension) {
  try {
    if (name.empty()) return std::nullopt;
    return parse_quantity(fmt::format("1 {}", name), dimension);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Nothing for a remark, as in "speed (target)".
std::optional<double> unit_in_brackets(std::string_view heading, Dimension dimension) {
  for (auto open = heading.find_first_of("(["); open != std::string_view::npos; open = heading.find_first_of("([")) {
    heading.remove_prefix(open + 1);
    if (const auto size = size_of_unit(heading.substr(0, heading.find_first_of(")]")), dimension)) return size;
  }
  return std::nullopt;
}

/// As in "time_ms", "speed_km_h", "speed / ft/s" and "speed in knots". The longest ending that fits counts.
std::optional<double> unit_at_end(std::string_view heading, Dimension dimension) {
  constexpr std::size_t longest = 40;
  // A remark may come before the unit or after it.
  heading = without_blanks(heading);
  if (heading.ends_with(')') || heading.ends_with(']'))
    heading = without_blanks(heading.substr(0, heading.find_last_of("([")));
  if (heading.ends_with("day")) return std::nullopt;  // As in "time of day".
  for (std::size_t i = heading.size() - std::min(heading.size(), longest); i < heading.size(); ++i) {
    if (i > 0 && std::string_view(" _/,.:-").find(heading[i - 1]) == std::string_view::npos) continue;
    for (const char between : {' ', '/'}) {
      std::string name(heading.substr(i));
      std::ranges::replace(name, '_', between);
      if (const auto size = size_of_unit(name, dimension)) return size;
    }
  }
  return std::nullopt;
}

/// Where the values are, as the rows above the first of them tell.
class Columns {
 public:
  explicit Columns(const std::vector<NumberTable::Cells>& above) {
    for (const NumberTable::Cells& cells : above) add_headings(cells);
    const std::optional<std::size_t> named_speed = find({"speed", "velocity", "mps", "mph", "kph", "km/h", "kmh"});
    const std::optional<std::size_t> named_time = find({"time", "secs"});
    time = named_time.value_or(named_speed == 0U ? 1 : 0);
    speed = named_speed.value_or(time + 1);
    grade = find({"grade"});
    if (named_speed || named_time) first_unnamed = headings_.size();
    if (mentions(speed, {"mph"})) speed_unit = to_si(1 * units::mph);
    if (mentions(speed, {"km/h", "kph", "kmh", "kmph"})) speed_unit = to_si(1 * units::kph);
    if (grade && mentions(*grade, {"%", "percent"})) grade_unit = 0.01;
    speed_unit = unit_of(speed, Speed::dimension).value_or(speed_unit);
    time_unit = unit_of(time, Time::dimension).value_or(1);
  }

  std::size_t time = 0, speed = 1;
  std::optional<std::size_t> grade, first_unnamed;
  double time_unit = 1, speed_unit = 1, grade_unit = 1;

 private:
  /// What is above the names of the columns is a title. Their units may follow in a row of their own.
  void add_headings(const NumberTable::Cells& cells) {
    const bool is_comment = !cells.empty() && cells.front().starts_with('#');
    if (cells.size() < 2 || (named_ && is_comment)) return;
    const auto is_name = [](std::string_view cell) { return has_any(cell, {"time", "speed", "velocity"}); };
    if (std::ranges::any_of(cells, is_name)) {
      headings_.clear();
      named_ = !is_comment;
    }
    headings_.resize(std::max(headings_.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) headings_[i] += ' ' + lower_case(cells[i]);
  }

  [[nodiscard]] bool mentions(std::size_t column, Words words) const {
    return column < headings_.size() && has_any(headings_[column], words);
  }

  [[nodiscard]] std::optional<std::size_t> find(Words words) const {
    for (std::size_t column = 0; column < headings_.size(); ++column)
      if (mentions(column, words)) return column;
    return std::nullopt;
  }

  [[nodiscard]] std::optional<double> unit_of(std::size_t column, Dimension dimension) const {
    if (column >= headings_.size()) return std::nullopt;
    const std::optional<double> bracketed = unit_in_brackets(headings_[column], dimension);
    return bracketed ? bracketed : unit_at_end(headings_[column], dimension);
  }

  std::vector<std::string> headings_;
  /// By a row that is no comment.
  bool named_ = false;
};

CyclePoint read_point(NumberTable& table, const Columns& columns) {
  const auto number = [&](std::size_t column) {
    if (column >= table.cells().size()) table.reject("a column is missing; each row needs a time and a speed");
    const std::optional<double> value = table.number(column);
    if (!value) table.reject(in_double_quotes(table.cells()[column]) + " is not a number");
    return *value;
  };
  if (table.separator() == ',' && columns.first_unnamed && table.number(*columns.first_unnamed))
    table.reject("this row has more numbers than there are headings; a decimal comma needs semicolons, tabs or quotes");
  const CyclePoint point{number(columns.time) * columns.time_unit, number(columns.speed) * columns.speed_unit,
                         columns.grade ? number(*columns.grade) * columns.grade_unit : 0};
  if (point.speed < 0 || point.speed > 1000) table.reject("the speed must be from 0 to 1,000 m/s");
  if (std::abs(point.grade) > 1) table.reject("the grade must be from -1 to 1, such as 0.05 for 5 %");
  return point;
}

}  // namespace

std::vector<CyclePoint> read_drive_cycle(const std::filesystem::path& file) {
  NumberTable table(file, read_bytes(file, limits::cycle_mebibytes));
  const Columns columns(table.headings());
  std::vector<CyclePoint> points;
  // Spaces would not tell which heading is over which column.
  while (table.separator() != ' ' && table.next()) {
    const CyclePoint point = read_point(table, columns);
    if (!points.empty() && point.time <= points.back().time)
      table.reject("the time must be later than in the row before");
    if (!points.empty() && point.time - points.front().time > longest_cycle)
      table.reject("a cycle can last at most 100,000 s");
    points.push_back(point);
  }
  if (points.size() < 2)
    reject_file(file, "a drive cycle needs at least two rows of time and speed, with commas, semicolons or tabs");
  return points;
}

}  // namespace visviva::detail
