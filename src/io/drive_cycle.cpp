#include "io/drive_cycle.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/input_file.hpp"
#include "io/text.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {
namespace {

constexpr double longest_cycle = 1e5;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t first = 0; first <= text.size();) {
    const std::size_t end = std::min(text.find(separator, first), text.size());
    std::string_view part = text.substr(first, end - first);
    part.remove_prefix(std::min(part.find_first_not_of(R"( ")"), part.size()));
    parts.push_back(part.substr(0, part.find_last_not_of(R"( ")") + 1));
    first = end + 1;
  }
  return parts;
}

/// Between tabs or semicolons, a comma is a decimal one.
std::optional<double> number_in(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

char separator_of(std::string_view row) {
  const std::size_t place = row.find_first_of("\t;");
  return place == std::string_view::npos ? ',' : row[place];
}

bool has_numbers(std::string_view row) {
  return std::ranges::any_of(split(row, separator_of(row)),
                             [](std::string_view cell) { return number_in(cell).has_value(); }) &&
         !row.starts_with('#');
}

/// Where the values are, as the rows above the first of them tell.
class Columns {
 public:
  Columns(std::span<const std::string_view> above, std::string_view first)
      : separator(separator_of(first)), headings_(split(first, separator).size()) {
    for (const std::string_view row : above) {
      const std::vector<std::string_view> cells = split(row, separator);
      if (cells.size() != headings_.size()) continue;
      for (std::size_t i = 0; i < cells.size(); ++i) headings_[i] += ' ' + lower_case(cells[i]);
    }
    const std::optional<std::size_t> named_speed = find({"speed", "velocity", "mps", "mph", "kph", "km/h", "kmh"});
    time = find({"time", "secs"}).value_or(named_speed == 0 ? 1 : 0);
    speed = named_speed.value_or(time + 1);
    grade = find({"grade"});
    if (mentions(speed, {"mph"})) speed_unit = to_si(1 * units::mph);
    if (mentions(speed, {"km/h", "kph", "kmh", "kmph"})) speed_unit = to_si(1 * units::kph);
    if (grade && mentions(*grade, {"%", "percent"})) grade_unit = 0.01;
  }

  char separator;
  std::size_t time = 0, speed = 1;
  std::optional<std::size_t> grade;
  double speed_unit = 1, grade_unit = 1;

 private:
  using Words = std::initializer_list<std::string_view>;

  [[nodiscard]] bool mentions(std::size_t column, Words words) const {
    return column < headings_.size() &&
           std::ranges::any_of(
               words, [&](std::string_view word) { return headings_[column].find(word) != std::string::npos; });
  }
  [[nodiscard]] std::optional<std::size_t> find(Words words) const {
    for (std::size_t column = 0; column < headings_.size(); ++column)
      if (mentions(column, words)) return column;
    return std::nullopt;
  }

  std::vector<std::string> headings_;
};

CyclePoint read_point(std::string_view row, const Columns& columns, const std::filesystem::path& file,
                      std::size_t line) {
  const std::vector<std::string_view> cells = split(row, columns.separator);
  const auto number = [&](std::size_t column) {
    if (column >= cells.size()) reject_file(file, "a column is missing; each row needs a time and a speed", line);
    const std::optional<double> value = number_in(cells[column]);
    if (!value) reject_file(file, in_double_quotes(cells[column]) + " is not a number", line);
    return *value;
  };
  const CyclePoint point{number(columns.time), number(columns.speed) * columns.speed_unit,
                         columns.grade ? number(*columns.grade) * columns.grade_unit : 0};
  if (point.speed < 0 || point.speed > 1000) reject_file(file, "the speed must be from 0 to 1,000 m/s", line);
  if (std::abs(point.grade) > 1) reject_file(file, "the grade must be from -1 to 1, such as 0.05 for 5 %", line);
  return point;
}

}  // namespace

std::vector<CyclePoint> read_drive_cycle(const std::filesystem::path& file) {
  const std::string text = decode_text(read_bytes(file, 100), path_text(file));
  const std::vector<std::string_view> rows = split(text, '\n');
  const auto first = static_cast<std::size_t>(std::ranges::find_if(rows, has_numbers) - rows.begin());
  const Columns columns({rows.data(), first}, first < rows.size() ? rows[first] : "");
  std::vector<CyclePoint> points;
  for (std::size_t line = first + 1; line <= rows.size(); ++line) {
    const std::string_view row = rows[line - 1];
    if (row.find_first_not_of(",;\t") == std::string_view::npos || row.starts_with('#')) continue;
    const CyclePoint point = read_point(row, columns, file, line);
    if (!points.empty() && point.time <= points.back().time)
      reject_file(file, "the time must be later than in the row before", line);
    if (!points.empty() && point.time - points.front().time > longest_cycle)
      reject_file(file, "a cycle can last at most 100,000 s", line);
    points.push_back(point);
  }
  if (points.size() < 2) reject_file(file, "a drive cycle needs at least two rows of time and speed");
  return points;
}

}  // namespace visviva::detail
