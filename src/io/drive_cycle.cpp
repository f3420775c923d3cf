#include "io/drive_cycle.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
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
    part.remove_prefix(std::min(part.find_first_not_of(" \t\""), part.size()));
    parts.push_back(part.substr(0, part.find_last_not_of(" \t\"") + 1));
    first = end + 1;
  }
  return parts;
}

std::optional<double> number_in(std::string_view cell) {
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (error != std::errc{} || end != cell.data() + cell.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

bool mentions(std::string_view heading, std::string_view word) {
  return lower_case(heading).find(word) != std::string::npos;
}

struct Columns {
  Columns() = default;
  explicit Columns(const std::vector<std::string_view>& headings) {
    if (mentions(headings[1], "mph")) speed_unit = to_si(1 * units::mph);
    for (const std::string_view word : {"km/h", "kph", "kmh", "kmph"})
      if (mentions(headings[1], word)) speed_unit = to_si(1 * units::kph);
    for (std::size_t i = 2; i < headings.size() && grade == 0; ++i)
      if (mentions(headings[i], "grade")) grade = i;
    if (grade != 0 && (mentions(headings[grade], "%") || mentions(headings[grade], "percent"))) grade_unit = 0.01;
  }

  double speed_unit = 1;
  /// Zero if there is none.
  std::size_t grade = 0;
  double grade_unit = 1;
};

}  // namespace

std::vector<CyclePoint> read_drive_cycle(const std::filesystem::path& file) {
  const std::string text = decode_text(read_bytes(file, 100), path_text(file));
  std::vector<CyclePoint> points;
  std::optional<Columns> columns;
  std::size_t line = 0;
  for (const std::string_view row : split(text, '\n')) {
    ++line;
    if (row.find_first_not_of(',') == std::string_view::npos || row.starts_with('#')) continue;
    const std::vector<std::string_view> cells = split(row, ',');
    if (cells.size() < 2) reject_file(file, "a time and a speed are needed, with a comma between them", line);
    if (!columns && !number_in(cells[0]) && !number_in(cells[1])) {
      columns.emplace(cells);
      continue;
    }
    if (!columns) columns.emplace();
    const auto number = [&](std::size_t column) {
      const std::string_view cell = column < cells.size() ? cells[column] : "";
      const std::optional<double> value = number_in(cell);
      if (!value) reject_file(file, in_double_quotes(cell) + " is not a number", line);
      return *value;
    };
    const CyclePoint point{number(0), number(1) * columns->speed_unit,
                           columns->grade == 0 ? 0 : number(columns->grade) * columns->grade_unit};
    if (point.speed < 0 || point.speed > 1000) reject_file(file, "the speed must be from 0 to 1,000 m/s", line);
    if (std::abs(point.grade) > 1) reject_file(file, "the grade must be from -1 to 1, such as 0.05 for 5 %", line);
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
