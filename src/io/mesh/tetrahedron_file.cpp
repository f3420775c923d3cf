// Legacy VTK and Gmsh files, in text form.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/scene/read_soft.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"
#include "soft/tessellation.hpp"
#include "units/raw.hpp"
#include "visviva/soft_files.hpp"

namespace visviva {

using namespace detail;

namespace {

/// VTK's may be in any case.
bool is_keyword(std::string_view word, std::string_view keyword) {
  return word.size() == keyword.size() && lower_case(word) == lower_case(keyword);
}

/// A format's numbers for its cells, of any order. The corners of a tetrahedron come before its other points.
struct CellTypes {
  /// Each with its first and last number.
  using Runs = std::vector<std::pair<std::uint64_t, std::uint64_t>>;
  Runs tetrahedra;
  /// Points, lines and surfaces. To pass over anything else could leave a hole.
  Runs flat;

  [[nodiscard]] bool is_tetrahedron(std::uint64_t type) const { return holds(tetrahedra, type); }
  [[nodiscard]] bool is_other_solid(std::uint64_t type) const { return !is_tetrahedron(type) && !holds(flat, type); }

  static bool holds(const Runs& runs, std::uint64_t type) {
    return std::ranges::any_of(runs, [&](const auto& run) { return run.first <= type && type <= run.second; });
  }
};

/// Takes a file word by word, and knows the line for errors.
class Words {
 public:
  explicit Words(std::filesystem::path file)
      : file_(std::move(file)), text_(decode_data(read_bytes(file_), file_)), rest_(text_) {}
  Words(const Words&) = delete;
  Words& operator=(const Words&) = delete;
  ~Words() = default;

  std::string_view word() { return take_word(rest_); }
  std::string_view line() { return take_until(rest_, '\n'); }
  bool skip(std::string_view wanted) {
    std::string_view after = rest_;
    if (!is_keyword(take_word(after), wanted)) return false;
    rest_ = after;
    return true;
  }
  /// Goes on to just after that word.
  void seek(std::string_view wanted) {
    for (std::string_view next = word(); !is_keyword(next, wanted); next = word())
      if (next.empty()) reject_file(file_, excerpt(wanted) + " is missing");
  }

  template <class Number>
  Number number() {
    const std::string_view next = word();
    const std::optional<Number> value = as_number<Number>(next);
    if (next.empty()) reject("it ends too early");
    if (!value || !std::isfinite(static_cast<double>(*value)))
      reject(in_double_quotes(next.substr(0, 40)) + " is not the number that is needed");
    return *value;
  }
  std::uint64_t whole() { return number<std::uint64_t>(); }
  /// Of things that follow, each of which takes up some of the file.
  std::size_t count() {
    const std::uint64_t value = whole();
    if (value > rest_.size()) reject("it ends too early");
    if (value > limits::mesh_points) reject(fmt::format("a count may be {} at most", limits::mesh_points));
    return value;
  }
  std::vector<std::uint64_t> wholes(std::size_t length) {
    std::vector<std::uint64_t> values(length);
    for (std::uint64_t& value : values) value = whole();
    return values;
  }
  Vector3<Length> point() { return with_unit<Length>({number<double>(), number<double>(), number<double>()}); }

  [[noreturn]] void reject(std::string_view complaint) const {
    const std::string_view before = std::string_view(text_).substr(0, text_.size() - rest_.size());
    reject_file(file_, complaint, 1 + std::ranges::count(before, '\n'));
  }

 private:
  std::filesystem::path file_;
  std::string text_;
  std::string_view rest_;
};

/// Version 5 gives offsets and then all points. Earlier ones give each cell's count before its points.
std::vector<std::vector<std::uint64_t>> read_vtk_cells(Words& words) {
  words.seek("CELLS");
  const std::size_t count = words.count();
  words.count();
  std::vector<std::vector<std::uint64_t>> cells;
  cells.reserve(count);
  if (!words.skip("OFFSETS")) {
    for (std::size_t i = 0; i < count; ++i) cells.push_back(words.wholes(words.count()));
    return cells;
  }
  words.word();
  std::vector<std::size_t> offsets(count);
  for (std::size_t& offset : offsets) offset = words.count();
  if (!std::ranges::is_sorted(offsets)) words.reject("the offsets must rise");
  words.seek("CONNECTIVITY");
  words.word();
  for (std::size_t i = 1; i < count; ++i) cells.push_back(words.wholes(offsets[i] - offsets[i - 1]));
  return cells;
}

TetrahedronFile read_vtk(Words& words) {
  const CellTypes types{
      .tetrahedra = {{10, 10}, {24, 24}, {71, 71}, {78, 78}},
      .flat = {{0, 9}, {21, 23}, {28, 28}, {30, 30}, {34, 36}, {51, 54}, {60, 63}, {68, 70}, {75, 77}}};
  if (words.line().find("vtk DataFile") == std::string_view::npos) words.reject("it is not a legacy VTK file");
  words.line();
  if (!words.skip("ASCII")) words.reject("only the ASCII form of VTK can be read");
  if (!words.skip("DATASET") || !words.skip("UNSTRUCTURED_GRID")) words.reject("an UNSTRUCTURED_GRID is needed");
  TetrahedronFile mesh;
  words.seek("POINTS");
  mesh.points.resize(words.count());
  words.word();
  for (Vector3<Length>& point : mesh.points) point = words.point();
  const std::vector<std::vector<std::uint64_t>> cells = read_vtk_cells(words);
  words.seek("CELL_TYPES");
  if (words.count() != cells.size()) words.reject("CELL_TYPES must have a number for each cell");
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::uint64_t type = words.whole();
    if (types.is_other_solid(type)) words.reject(fmt::format("cell {} is a solid, but no tetrahedron", i));
    if (!types.is_tetrahedron(type)) continue;
    if (cells[i].size() < 4) words.reject(fmt::format("cell {} has too few points for a tetrahedron", i));
    auto& corners = mesh.tetrahedra.emplace_back();
    for (std::size_t k = 0; k < 4; ++k) {
      if (cells[i][k] >= mesh.points.size())
        words.reject(fmt::format("cell {} names point {}, but there are only {}", i, cells[i][k], mesh.points.size()));
      corners[k] = static_cast<std::uint32_t>(cells[i][k]);
    }
  }
  return mesh;
}

/// Version 4.1 has its nodes and elements in blocks. Version 2 has them one to a line.
class GmshReader {
 public:
  explicit GmshReader(Words& words) : words_(words) {}

  TetrahedronFile read() && {
    words_.seek("$MeshFormat");
    const std::string_view version = words_.word();
    has_blocks_ = version == "4.1";
    if (!has_blocks_ && !version.starts_with('2'))
      words_.reject("only versions 2 and 4.1 of Gmsh's format can be read");
    if (words_.whole() != 0) words_.reject("only the ASCII form of Gmsh's format can be read");
    // Sections may be repeated, and those of other names may hold any text.
    for (std::string_view name = words_.word(); !name.empty(); name = words_.word()) {
      if (name == "$Nodes" || name == "$ParametricNodes") {
        read_section(has_blocks_ ? &GmshReader::read_node_block : &GmshReader::read_node);
      } else if (name == "$Elements") {
        read_section(has_blocks_ ? &GmshReader::read_element_block : &GmshReader::read_element);
      } else if (name.starts_with('$') && !name.starts_with("$End")) {
        words_.seek(fmt::format("$End{}", name.substr(1)));
      }
    }
    return std::move(mesh_);
  }

 private:
  void read_section(void (GmshReader::*read_item)()) {
    const std::size_t count = words_.count();
    if (has_blocks_) words_.wholes(3);
    for (std::size_t i = 0; i < count; ++i) (this->*read_item)();
  }

  void add_node(std::uint64_t tag) {
    if (!indices_.emplace(tag, size_of(mesh_.points)).second) words_.reject(fmt::format("node {} is given twice", tag));
    mesh_.points.push_back(words_.point());
    words_.line();
  }
  void read_node() { add_node(words_.whole()); }
  void read_node_block() {
    words_.wholes(3);
    for (const std::uint64_t tag : words_.wholes(words_.count())) add_node(tag);
  }

  void add_tetrahedron(std::uint64_t tag) {
    std::array<std::uint32_t, 4> corners{};
    for (std::uint32_t& corner : corners) {
      const std::uint64_t node = words_.whole();
      const auto found = indices_.find(node);
      if (found == indices_.end()) words_.reject(fmt::format("element {} names node {}, which is missing", tag, node));
      corner = found->second;
    }
    // Version 2 has an element once for each physical group that it is in.
    if (has_blocks_ || known_.insert(corners).second) mesh_.tetrahedra.push_back(corners);
  }
  void add_element(std::uint64_t tag, std::uint64_t type) {
    if (types_.is_other_solid(type)) words_.reject(fmt::format("element {} is a solid, but no tetrahedron", tag));
    if (types_.is_tetrahedron(type)) add_tetrahedron(tag);
    words_.line();
  }
  void read_element() {
    const std::vector<std::uint64_t> head = words_.wholes(2);
    for (std::size_t tags = words_.count(); tags > 0; --tags) words_.word();
    add_element(head[0], head[1]);
  }
  void read_element_block() {
    const std::uint64_t type = words_.wholes(3)[2];
    for (std::size_t count = words_.count(); count > 0; --count) add_element(words_.whole(), type);
  }

  Words& words_;
  CellTypes types_{.tetrahedra = {{4, 4}, {11, 11}, {29, 33}, {71, 75}, {79, 83}, {137, 137}},
                   .flat = {{1, 3}, {8, 10}, {15, 16}, {20, 28}, {34, 34}, {36, 70}, {84, 86}, {133, 135}}};
  bool has_blocks_ = false;
  std::map<std::uint64_t, std::uint32_t> indices_;
  std::set<std::array<std::uint32_t, 4>> known_;
  TetrahedronFile mesh_;
};

}  // namespace

bool detail::is_tetrahedron_file(const std::filesystem::path& file) {
  return extension_of(file) == ".vtk" || extension_of(file) == ".msh";
}

TetrahedronFile read_tetrahedra(const std::filesystem::path& file) {
  if (!is_tetrahedron_file(file)) reject_file(file, "tetrahedra are read from .vtk and .msh files");
  Words words(file);
  TetrahedronFile mesh = extension_of(file) == ".vtk" ? read_vtk(words) : GmshReader(words).read();
  if (mesh.tetrahedra.empty()) reject_file(file, "it has no tetrahedra");
  soft::drop_unused(mesh.points, mesh.tetrahedra);
  return mesh;
}

}  // namespace visviva
