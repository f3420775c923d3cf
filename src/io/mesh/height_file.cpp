#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/float_mode.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/mesh/height_picture.hpp"
#include "io/text/number_table.hpp"
#include "io/text/text.hpp"
#include "visviva/shape_files.hpp"

namespace visviva {
namespace detail {
namespace {

namespace fs = std::filesystem;
using Grid = std::vector<std::vector<double>>;

Grid decode_table(std::string bytes, const fs::path& file) {
  NumberTable table(file, std::move(bytes));
  Grid grid;
  while (table.next()) {
    std::vector<double>& row = grid.emplace_back(table.cells().size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::optional<double> height = table.number(column);
      if (!height) {
        table.reject(
            fmt::format("{} in column {} is not a finite number", in_double_quotes(table.cells()[column]), column + 1));
      }
      row[column] = *height;
    }
    if (row.size() != grid.front().size())
      table.reject(fmt::format("this row has {} heights, but the first has {}", row.size(), grid.front().size()));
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
  std::string bytes = read_bytes(file, is_table ? limits::height_table_mebibytes : limits::file_mebibytes);
  if (bytes.empty()) reject_file(file, "is empty");
  const auto decode_picture = extension == ".png" ? decode_png : decode_pgm;
  Grid grid = is_table ? decode_table(std::move(bytes), file) : decode_picture(bytes, file);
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
