#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

namespace visviva::detail::cli {

struct Plot {
  struct Line {
    std::string name;
    std::vector<std::array<double, 2>> points;
  };

  std::string title, x_label, y_label;
  std::vector<Line> lines;
};

/// Its first row is the headings.
using Table = std::vector<std::vector<std::string>>;

/// In columns, the first to the left and the others to the right.
std::string table_text(const Table& table);

/// A page that needs no other file and no script. All that it is given stays text.
std::string plot_page(const std::string& title, std::span<const Table> tables, std::span<const Plot> plots);

}  // namespace visviva::detail::cli
