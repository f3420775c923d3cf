#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/float_mode.hpp"
#include "io/height_picture.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"
#include "io/words.hpp"
#include "visviva/shape_files.hpp"

namespace visviva {
namespace detail {
namespace {

namespace fs = std::filesystem;
using Grid = std::vector<std::vector<double>>;

/// Beside any other separator, a comma is a decimal one.
char separator_of(std::string_view line) {
  for (const char separator : {';', '|', '\t', ','}) {
    if (without_blanks(line).find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

/// Spreadsheets write errors such as #DIV/0! and #N/A, which are no comments.
std::string_view without_comment(std::string_view line) {
  const std::size_t mark = std::min(line.find('#'), line.size());
  const std::string_view word = line.substr(mark, line.find_first_of(" \t,;|\"", mark) - mark);
  return word == "#N/A" || word.ends_with('!') || word.ends_with('?') ? line : line.substr(0, mark);
}

/// Without their quotes, and without the empty ones at the end.
std::vector<std::string_view> cells_of(std::string_view line) {
  const char separator = separator_of(line);
  std::vector<std::string_view> cells;
  while (!without_blanks(line).empty()) {
    if (without_blanks(line).starts_with('"')) {
      take_until(line, '"');
      cells.push_back(without_blanks(take_until(line, '"')));
      take_until(line, separator);
    } else {
      cells.push_back(separator == ' ' ? take_word(line) : without_blanks(take_until(line, separator)));
    }
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> number_in(std::string_view cell) {
  std::string text(cell);
  if (text.starts_with("\xE2\x88\x92")) text.replace(0, 3, "-");
  std::ranges::replace(text, ',', '.');
  return as_number<double>(text);
}

/// A title or a header, as opposed to a row of numbers with a mistake in it.
bool is_heading(const std::vector<std::string_view>& cells) {
  const auto numbers = std::ranges::count_if(cells, [](std::string_view cell) { return number_in(cell).has_value(); });
  return !number_in(cells.front()) && 2 * numbers <= std::ssize(cells);
}

Grid decode_table(std::string_view bytes, const fs::path& file) {
  const std::string text = decode_text(bytes, path_text(file));
  Grid grid;
  bool has_points = false;
  bool has_commas = false;
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_until(rest, '\n');
    const std::vector<std::string_view> cells = cells_of(without_comment(line));
    if (cells.empty() || (grid.empty() && is_heading(cells))) continue;
    std::vector<double>& row = grid.emplace_back();
    for (const std::string_view cell : cells) {
      const std::optional<double> height = number_in(cell);
      if (!height || !std::isfinite(*height)) {
        reject_file(file, fmt::format("{} in column {} is not a finite number", in_double_quotes(cell), row.size() + 1),
                    number);
      }
      has_points |= cell.find('.') != std::string_view::npos;
      has_commas |= cell.find(',') != std::string_view::npos;
      row.push_back(*height);
    }
    if (has_points && has_commas)
      reject_file(file, "numbers have both points and commas; leave thousands unmarked", number);
    if (row.size() != grid.front().size()) {
      reject_file(file, fmt::format("this row has {} heights, but the first has {}", row.size(), grid.front().size()),
                  number);
    }
  }
  return grid;
}

/// Makes the lowest 0 and the highest 1.
void normalize(Grid& grid) {
  double low = grid[0][0];
  double high = low;
  for (const std::vector<double>& row : grid) {
    low = std::min(low, std::ranges::min(row));
    high = std::max(high, std::ranges::max(row));
  }
  for (std::vector<double>& row : grid) {
    for (double& height : row) height = high > low ? (height - low) / (high - low) : 0;
  }
}

}  // namespace
}  // namespace detail

HeightField read_height_field(const std::filesystem::path& file, const HeightFileOptions& options) {
  using namespace detail;
  const DefaultFloatMode mode;
  const std::string extension = extension_of(file);
  const bool is_table = extension == ".csv" || extension == ".tsv" || extension == ".txt";
  if (!is_table && extension != ".png" && extension != ".pgm") {
    reject_file(file, "is not a file of heights; .csv, .tsv, .txt, .png or .pgm is needed");
  }
  const std::string bytes = read_bytes(file);
  if (bytes.empty()) reject_file(file, "is empty");
  const auto decode_picture = extension == ".png" ? decode_png : decode_pgm;
  Grid grid = (is_table ? decode_table : decode_picture)(bytes, file);
  if (grid.size() < 2 || grid.front().size() < 2) reject_file(file, "needs at least 2 rows of 2 heights");
  if (is_table && options.height_range) normalize(grid);

  const auto [low, high] = options.height_range.value_or(std::array{Length{}, from_si<Length>(1)});
  HeightField field{.cell = options.cell};
  for (std::vector<double>& row : grid) {
    std::vector<Length>& heights = field.heights.emplace_back();
    heights.reserve(row.size());
    for (const double share : std::exchange(row, {})) heights.push_back(low + (high - low) * share);
  }
  return field;
}

}  // namespace visviva
