#include "io/mesh/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "io/input_file.hpp"
#include "io/mesh/budget.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"

namespace visviva::detail {
namespace {

/// Goes through a text and writes it anew, as Assimp needs it.
class Rewriter {
 public:
  Rewriter(std::string_view text, const std::filesystem::path& file) : rest_(text), file_(file) {
    output.reserve(text.size());
  }

  /// Goes on to the next line that is not blank, with those that a backslash joins to it.
  bool next_line() {
    line = {};
    while (line.empty() && !rest_.empty()) line = take_line();
    if (!line.ends_with('\\') || line.starts_with('#')) return !line.empty();
    joined_ = line;
    while (joined_.ends_with('\\')) {
      joined_.back() = ' ';
      joined_ += take_line();
    }
    line = joined_;
    return true;
  }

  /// Some programs write the decimal comma of their locale.
  double copy_number(bool must_be_finite = true) {
    const std::string_view word = take_word(line);
    if (word.empty()) reject("the line ends where a number should be");
    const std::size_t start = output.size() + 1;
    output.append(" ").append(word);
    std::replace(output.begin() + static_cast<std::ptrdiff_t>(start), output.end(), ',', '.');
    const std::optional<double> number = as_number<double>(std::string_view(output).substr(start));
    if (!number) reject(in_double_quotes(word) + " is not a number");
    if (must_be_finite && !std::isfinite(*number)) reject(excerpt(word) + " is not a finite number");
    // Assimp passes over a number that begins with its point, and reads more digits than 64 bits hold as zero.
    constexpr std::size_t most_digits = 19;
    if (output[start] == '.' || word.size() > most_digits) {
      output.resize(start);
      output += fmt::to_string(*number);
    }
    return *number;
  }

  /// Assimp would take the 0 of 2.0 for the next one.
  void copy_index() {
    const std::size_t start = output.size();
    const double index = copy_number();
    if (index != std::floor(index)) reject(fmt::format("{} is not an index", index));
    output.resize(start);
    output += fmt::format(" {}", index);
  }

  void copy_point() {
    for (int axis = 0; axis < 3; ++axis) copy_number();
    output += '\n';
  }

  [[noreturn]] void reject(std::string_view complaint) const { reject_file(file_, complaint, number_); }
  [[nodiscard]] std::size_t line_number() const { return number_; }

  /// What is left of the line.
  std::string_view line;
  std::string output;

 private:
  std::string_view take_line() {
    ++number_;
    return without_blanks(take_until(rest_, '\n'));
  }

  std::string_view rest_;
  const std::filesystem::path& file_;
  std::string joined_;
  std::size_t number_ = 0;
};

/// Far quicker than reading its numbers.
void check_obj_counts(std::string_view text, const std::filesystem::path& file) {
  MeshBudget budget(file);
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    const std::string_view keyword = take_word(line);
    if (keyword == "v") budget.charge(1, 0);
    if (keyword != "f") continue;
    std::size_t corners = 0;
    for (std::string_view word = take_word(line); !word.empty() && word[0] != '#'; word = take_word(line)) ++corners;
    budget.charge(0, std::max<std::size_t>(corners, 3) - 2);
  }
}

/// Returns its highest index.
std::int64_t copy_obj_face(Rewriter& obj, std::int64_t points_so_far) {
  std::int64_t highest = 0;
  std::size_t corners = 0;
  obj.line = obj.line.substr(0, obj.line.find('#'));
  obj.output += 'f';
  for (std::string_view word = take_word(obj.line); !word.empty(); word = take_word(obj.line), ++corners) {
    word = word.substr(0, word.find('/'));
    const std::optional<std::int64_t> index = as_number<std::int64_t>(word);
    if (!index) obj.reject(in_double_quotes(word) + " is not the index of a point");
    if (*index == 0 || *index < -points_so_far) {
      obj.reject(fmt::format("the index {} is out of range; points are counted from 1, or back from -1", *index));
    }
    highest = std::max(highest, *index);
    obj.output.append(" ").append(word);
  }
  if (corners < 3) obj.reject("a face needs at least 3 corners");
  obj.output += '\n';
  return highest;
}

std::string rewrite_text_stl(Rewriter stl) {
  int corners = 0;
  bool ended = false;
  stl.output = "solid\n";
  while (stl.next_line()) {
    for (std::string word = lower_case(take_word(stl.line)); !word.empty(); word = lower_case(take_word(stl.line))) {
      ended = word == "endsolid" || word == "end";
      if (ended || word == "solid") break;
      if (word == "endloop" && std::exchange(corners, 0) != 3) stl.reject("a facet must have 3 corners");
      if (word != "vertex") continue;
      stl.output += ++corners == 1 ? "facet normal 0 0 0\nvertex" : "vertex";
      stl.copy_point();
    }
  }
  if (!ended || corners != 0) stl.reject("is cut short: endsolid is missing");
  return std::move(stl.output.append("endsolid\n"));
}

struct PlyProperty {
  std::size_t size = 0;
  /// Of the count of a list. Zero if it is none.
  std::size_t count_size = 0;
  bool is_coordinate = false;
  bool is_index = false;
};

struct PlyElement {
  std::string name;
  std::size_t count = 0;
  std::vector<PlyProperty> properties;
  /// Its lines of the header, and its rows.
  std::string header, data;
};

std::size_t take_ply_type(Rewriter& ply) {
  using Type = std::pair<std::string_view, std::size_t>;
  static constexpr Type types[] = {{"char", 1},  {"uchar", 1},  {"int8", 1},    {"uint8", 1},
                                   {"short", 2}, {"ushort", 2}, {"int16", 2},   {"uint16", 2},
                                   {"int", 4},   {"uint", 4},   {"int32", 4},   {"uint32", 4},
                                   {"float", 4}, {"double", 8}, {"float32", 4}, {"float64", 8}};
  const std::string_view word = take_word(ply.line);
  const Type* type = std::ranges::find(types, word, &Type::first);
  if (type == std::end(types)) ply.reject(in_double_quotes(word) + " is not a type of PLY");
  return type->second;
}

std::vector<PlyElement> copy_ply_header(Rewriter& ply) {
  std::vector<PlyElement> elements;
  while (ply.next_line() && ply.line != "end_header") {
    const std::string_view whole = ply.line;
    const std::string_view keyword = take_word(ply.line);
    if (keyword == "element") {
      const std::string_view name = take_word(ply.line);
      const std::optional<std::size_t> count = as_number<std::size_t>(take_word(ply.line));
      if (!count) ply.reject("an element needs a name and a count");
      elements.push_back({std::string(name), *count});
    } else if (keyword == "property" && !elements.empty()) {
      PlyProperty& property = elements.back().properties.emplace_back();
      if (std::string_view rest = ply.line; take_word(rest) == "list") {
        ply.line = rest;
        property.count_size = take_ply_type(ply);
      }
      property.size = take_ply_type(ply);
      const std::string_view name = take_word(ply.line);
      property.is_coordinate = name == "x" || name == "y" || name == "z";
      property.is_index = name == "vertex_indices" || name == "vertex_index";
    } else {
      if (keyword == "ply" || keyword == "format") ply.output.append(whole).append("\n");
      continue;
    }
    elements.back().header.append(whole).append("\n");
  }
  for (const PlyElement& element : elements) {
    if (element.count > 0 && element.properties.empty()) ply.reject(excerpt(element.name) + " has no properties");
    if (element.count > 0 && element.name == "tristrips") ply.reject("strips are not supported; save it with faces");
    if (element.name == "vertex" && std::ranges::count(element.properties, true, &PlyProperty::is_coordinate) != 3)
      ply.reject("a vertex needs the properties x, y and z");
  }
  return elements;
}

std::string ply_shortfall(const PlyElement& element, std::size_t found) {
  return fmt::format("is cut short: it has {} of {} {} elements", found, element.count, excerpt(element.name));
}

void copy_ply_rows(Rewriter& ply, const PlyElement& element) {
  for (std::size_t row = 0; row < element.count; ++row) {
    if (!ply.next_line()) ply.reject(ply_shortfall(element, row));
    for (const PlyProperty& property : element.properties) {
      std::string_view ahead = ply.line;
      const auto items = property.count_size == 0 ? 0 : as_number<std::size_t>(take_word(ahead));
      if (!items) ply.reject("a list must begin with its length");
      for (std::size_t i = 0; i <= *items; ++i) {
        if (property.is_index) {
          ply.copy_index();
        } else {
          ply.copy_number(property.is_coordinate || property.count_size != 0);
        }
      }
    }
    ply.output += '\n';
  }
}

void skip_ply_records(std::string_view& data, const PlyElement& element, bool big_endian,
                      const std::filesystem::path& file) {
  for (std::size_t row = 0; row < element.count; ++row) {
    for (const PlyProperty& property : element.properties) {
      const std::size_t items =
          property.count_size == 0 ? 1 : read_unsigned(data.substr(0, property.count_size), big_endian);
      const std::size_t size = property.count_size + std::min(items, data.size() + 1) * property.size;
      if (size > data.size()) reject_file(file, ply_shortfall(element, row));
      data.remove_prefix(size);
    }
  }
}

/// Assimp misreads all that follows an element that it does not know, and needs the points before the faces.
std::string points_and_faces(std::string start, const std::vector<PlyElement>& elements, bool binary) {
  std::vector<const PlyElement*> kept;
  for (const std::string_view name : {"vertex", "face"}) {
    const auto found = std::ranges::find(elements, name, &PlyElement::name);
    if (found != elements.end()) kept.push_back(&*found);
  }
  for (const PlyElement* element : kept) start += element->header;
  // After a bare "\n", Assimp would take a first byte of 10 for more of the line end.
  start += binary ? "end_header\r\n" : "end_header\n";
  for (const PlyElement* element : kept) start += element->data;
  return start;
}

}  // namespace

CheckedFile check_obj(std::string bytes, const std::filesystem::path& file) {
  const std::string text = decode_data(std::move(bytes), file);
  check_obj_counts(text, file);
  Rewriter obj(text, file);
  std::int64_t points = 0;
  std::pair<std::int64_t, std::size_t> highest_and_line;
  bool has_faces = false;
  bool has_materials = false;
  while (obj.next_line()) {
    const std::string_view keyword = take_word(obj.line);
    if (keyword == "v") {
      obj.output += 'v';
      obj.copy_point();
      ++points;
    } else if (keyword == "f") {
      has_faces = true;
      highest_and_line = std::max(highest_and_line, {copy_obj_face(obj, points), obj.line_number()});
    } else if (keyword == "usemtl") {
      // Within one object, Assimp would give this material to the earlier faces that have none.
      if (!std::exchange(has_materials, true)) obj.output += "o with_materials\n";
      const std::string_view name = without_blanks(obj.line);
      obj.output += fmt::format("usemtl {}\n", name.empty() ? "DefaultMaterial" : name);
    }
  }
  if (points == 0) reject_file(file, "has no points; it does not seem to be an OBJ file");
  if (const auto [highest, line] = highest_and_line; highest > points) {
    reject_file(file, fmt::format("the index {} is out of range; there are {} points", highest, points), line);
  }
  if (!has_faces) {
    obj.output += "o points\n";
    for (std::int64_t index = 1; index <= points; ++index) obj.output += fmt::format("p {}\n", index);
  }
  return {std::move(obj.output)};
}

CheckedFile check_stl(std::string bytes, const std::filesystem::path& file) {
  constexpr std::size_t title = 80;
  constexpr std::size_t header = 84;
  constexpr std::size_t facet = 50;
  const std::uint64_t facets = bytes.size() < header ? 0 : read_unsigned(std::string_view(bytes).substr(title, 4));
  // A binary file may begin with "solid" too. Read as a count, any text would promise gigabytes.
  if (facets > 0 && header + facets * facet <= bytes.size()) {
    MeshBudget(file).charge(0, facets);
    bytes.resize(header + facets * facet);
    return {std::move(bytes)};
  }
  const bool utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  if (!utf16 && bytes.size() >= header && bytes.find('\0') < header) {
    if (facets == 0) reject_file(file, "has no triangles");
    reject_file(file, fmt::format("is cut short: it has {} of {} triangles", (bytes.size() - header) / facet, facets));
  }
  const std::string text = decode_data(std::move(bytes), file);
  if (!lower_case(without_blanks(text).substr(0, 5)).starts_with("solid")) reject_file(file, "is not an STL file");
  return {rewrite_text_stl({text, file})};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the checks of all formats have one type
CheckedFile check_ply(std::string bytes, const std::filesystem::path& file) {
  const std::size_t last_line = bytes.find("end_header");
  const std::string_view header = std::string_view(bytes).substr(0, last_line);
  const bool binary = header.find("format binary") != std::string::npos;
  const std::string text = decode_data(binary ? std::string(header) + "end_header" : bytes, file);
  if (!without_blanks(text).starts_with("ply")) reject_file(file, "is not a PLY file");
  if (text.find("end_header") == std::string::npos || (binary && last_line == std::string::npos)) {
    reject_file(file, "is cut short: end_header is missing");
  }
  Rewriter ply(text, file);
  std::vector<PlyElement> elements = copy_ply_header(ply);
  if (std::ranges::count(elements, std::string_view("vertex"), &PlyElement::name) == 0)
    reject_file(file, "has no points");
  std::string start = std::exchange(ply.output, {});
  std::string_view records = binary ? std::string_view(bytes).substr(last_line) : std::string_view();
  take_until(records, '\n');
  for (PlyElement& element : elements) {
    MeshBudget(file).charge(element.name == "vertex" ? element.count : 0, element.name == "face" ? element.count : 0);
    if (binary) {
      const std::string_view before = records;
      skip_ply_records(records, element, header.find("format binary_big") != std::string::npos, file);
      element.data = before.substr(0, before.size() - records.size());
    } else {
      copy_ply_rows(ply, element);
      element.data = std::exchange(ply.output, {});
    }
  }
  return {points_and_faces(std::move(start), elements, binary)};
}

}  // namespace visviva::detail
