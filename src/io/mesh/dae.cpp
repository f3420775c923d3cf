#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/mesh/formats.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"

namespace visviva::detail {
namespace {

struct Tag {
  /// That of an end tag begins with a slash.
  std::string_view name;
  std::string_view attributes;
  /// Up to the next tag.
  std::string_view content;
  bool ends_itself = false;
  /// All the text before it.
  std::string_view before;

  /// Empty if it has no such attribute.
  [[nodiscard]] std::string_view attribute(std::string_view wanted) const {
    for (std::string_view rest = attributes; !rest.empty();) {
      const std::string_view key = without_blanks(take_until(rest, '='));
      rest = without_blanks(rest);
      if (rest.empty()) break;
      const char quote = rest.front();
      rest.remove_prefix(1);
      const std::string_view value = take_until(rest, quote);
      if (key == wanted) return value;
    }
    return {};
  }

  [[nodiscard]] double count(std::string_view wanted, double otherwise) const {
    return as_number<double>(attribute(wanted)).value_or(otherwise);
  }

  /// The id that an attribute such as url="#wheel" refers to.
  [[nodiscard]] std::string_view reference(std::string_view wanted) const {
    std::string_view id = attribute(wanted);
    take_until(id, '#');
    return id;
  }

  [[noreturn]] void reject(const std::filesystem::path& file, std::string_view complaint) const {
    reject_file(file, complaint, 1 + std::ranges::count(before, '\n'));
  }
};

/// Passes over comments and declarations.
template <class Visit>
void for_each_tag(std::string_view text, const Visit& visit) {
  std::size_t start = text.find('<');
  while (start != std::string_view::npos) {
    std::string_view rest = text.substr(start + 1);
    std::string_view content = take_until(rest, '<');
    const std::size_t end = content.starts_with("!--") ? text.find("-->", start) : start + 1;
    if (!content.starts_with('!') && !content.starts_with('?')) {
      std::string_view inside = take_until(content, '>');
      const bool ends_itself = inside.ends_with('/');
      if (ends_itself) inside.remove_suffix(1);
      const std::string_view name = take_word(inside);
      visit(Tag{name, inside, content, ends_itself, text.substr(0, start)});
    }
    start = text.find('<', end);
  }
}

void check_indices(const Tag& tag, const std::filesystem::path& file) {
  std::string_view rest = tag.content;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (!as_number<std::int32_t>(word)) tag.reject(file, in_double_quotes(word) + " is not an index");
  }
}

/// Assimp judges the XML. But it makes room for any count, never gets past an index that is no number, and reads beyond
/// the end of an array.
void check_numbers(std::string_view text, const std::filesystem::path& file) {
  std::map<std::string_view, double> lengths;
  bool in_mesh = false;
  for_each_tag(text, [&](const Tag& tag) {
    if (tag.count("count", 0) > static_cast<double>(text.size()))
      tag.reject(file, "the count is more than the file holds");
    if (tag.name == "mesh" || tag.name == "/mesh") {
      in_mesh = tag.name == "mesh";
    } else if (tag.name == "float_array") {
      lengths[tag.attribute("id")] = tag.count("count", 0);
    } else if (tag.name == "accessor" && in_mesh) {
      const auto array = lengths.find(tag.reference("source"));
      const double end = tag.count("offset", 0) + tag.count("count", 0) * tag.count("stride", 1);
      if (array != lengths.end() && end > array->second)
        tag.reject(file, "the accessor reads beyond the end of its array");
    } else if (tag.name == "p" && in_mesh) {
      check_indices(tag, file);
    }
  });
}

/// Assimp makes a copy of a node for each instance of it, and recurses however deep they go.
class NodeGraph {
 public:
  NodeGraph(std::string_view text, std::filesystem::path file) : file_(std::move(file)) {
    for_each_tag(text, [&](const Tag& tag) { add(tag); });
    ids_.merge(names_);
    ids_.erase(std::string_view());
    for (const auto& [owner, id] : instances_) {
      if (const auto found = ids_.find(id); found != ids_.end()) branches_[owner].children.push_back(found->second);
    }
  }

  void check() {
    for (const std::size_t scene : scenes_) measure(scene, 0);
  }

 private:
  struct Branch {
    std::vector<std::size_t> children;
    /// With all that is below it. Zero until it is measured.
    std::size_t size = 0;
    int height = 0;
  };

  void add(const Tag& tag) {
    const auto is_branch = [](std::string_view name) { return name == "node" || name == "visual_scene"; };
    if (tag.name.starts_with('/')) {
      depth_ = std::max(depth_ - 1, 0);
      if (is_branch(tag.name.substr(1)) && !open_.empty()) open_.pop_back();
      return;
    }
    if (!tag.ends_itself && ++depth_ > limits::collada_depth) tag.reject(file_, "nests its elements too deeply");
    if (tag.name == "instance_node" && !open_.empty()) instances_.emplace_back(open_.back(), tag.reference("url"));
    if (is_branch(tag.name)) add_branch(tag);
  }

  void add_branch(const Tag& tag) {
    const std::size_t index = branches_.size();
    branches_.emplace_back();
    if (tag.name == "visual_scene") scenes_.push_back(index);
    // Assimp looks first among those at the top of a library.
    if (open_.empty()) {
      ids_[tag.attribute("id")] = index;
    } else {
      ids_.try_emplace(tag.attribute("id"), index);
      branches_[open_.back()].children.push_back(index);
    }
    names_.try_emplace(tag.attribute("name"), index);
    if (!tag.ends_itself) open_.push_back(index);
  }

  const Branch& measure(std::size_t index, int depth) {
    Branch& branch = branches_[index];
    if (depth + branch.height > limits::collada_depth)
      reject_file(file_, "has a node that holds an instance of itself, or nests its nodes too deeply");
    if (branch.size > 0) return branch;
    std::size_t size = 1;
    int height = 0;
    for (const std::size_t child : branch.children) {
      const Branch& below = measure(child, depth + 1);
      size += below.size;
      height = std::max(height, below.height + 1);
      if (size > limits::collada_nodes)
        reject_file(file_, fmt::format("has more than {} nodes, with all its instances", limits::collada_nodes));
    }
    branch.size = size;
    branch.height = height;
    return branch;
  }

  std::filesystem::path file_;
  std::vector<Branch> branches_;
  std::vector<std::size_t> scenes_, open_;
  std::map<std::string_view, std::size_t> ids_, names_;
  std::vector<std::pair<std::size_t, std::string_view>> instances_;
  int depth_ = 0;
};

/// Respells what Assimp would misread, and refuses what it would leave out without a word.
class Respeller {
 public:
  Respeller(std::string_view text, std::filesystem::path file) : text_(text), file_(std::move(file)) {}

  std::string respell() && {
    for_each_tag(text_, [&](const Tag& tag) {
      if (!tag.name.starts_with('/')) {
        visit(tag);
        if (!tag.ends_itself) open_.push_back(tag);
      } else if (!open_.empty()) {
        open_.pop_back();
      }
    });
    for (const Tag& instance : instances_) {
      if (other_solids_.contains(instance.reference("url")))
        instance.reject(file_, "a <convex_mesh> or <brep> is not supported; export it as a <mesh>");
    }
    return std::move(result_.append(text_.substr(copied_)));
  }

 private:
  /// The element so many levels above the present one.
  [[nodiscard]] Tag above(std::size_t levels) const {
    return levels <= open_.size() ? open_[open_.size() - levels] : Tag{};
  }

  /// `part` lies in the text, after all that has been replaced.
  void replace(std::string_view part, std::string_view with) {
    const auto start = static_cast<std::size_t>(part.data() - text_.data());
    result_.append(text_.substr(copied_, start - copied_)).append(with);
    copied_ = start + part.size();
  }

  void visit(const Tag& tag) {
    const std::string_view parent = above(1).name;
    if (parent == "node") visit_in_node(tag);
    if (parent == "asset" && tag.name == "unit") visit_unit(tag);
    if (parent == "asset" && tag.name == "up_axis") visit_up_axis(tag);
    // Some programs give the sources of each mesh the same ids.
    if (tag.name == "accessor") parameters_.erase(above(2).attribute("id"));
    if (parent == "accessor" && tag.name == "param" && above(4).name == "mesh") visit_parameter(tag);
    if (parent == "geometry" && (tag.name == "convex_mesh" || tag.name == "brep"))
      other_solids_.insert(above(1).attribute("id"));
    if (parent == "vertices" && tag.attribute("semantic") == "POSITION") {
      const auto found = parameters_.find(tag.reference("source"));
      if (found != parameters_.end() && found->second < 3) tag.reject(file_, "positions need three named <param>");
    }
  }

  void visit_in_node(const Tag& tag) {
    if (tag.name == "skew") tag.reject(file_, "<skew> is not supported; export the transforms as matrices");
    if (tag.name == "instance_node" && !tag.attribute("url").starts_with('#'))
      tag.reject(file_, "a node of another file is not supported");
    if (tag.name == "instance_geometry") instances_.push_back(tag);
    if (tag.name == "rotate") visit_rotation(tag);
  }

  /// Assimp stretches the node if the axis is not of unit length.
  void visit_rotation(const Tag& tag) {
    std::string_view rest = tag.content;
    std::array<double, 3> axis{};
    for (double& component : axis) {
      const std::optional<double> number = as_number<double>(take_word(rest));
      if (!number) return;
      component = *number;
    }
    const auto [x, y, z] = axis;
    const double size = std::sqrt(x * x + y * y + z * z);
    if (size > 0 && std::abs(size - 1) > 1e-6)
      replace(tag.content, fmt::format("{:.9f} {:.9f} {:.9f}{}", x / size, y / size, z / size, rest));
  }

  /// Assimp goes by the names X, Y and Z, but only the order of those that have a name counts.
  void visit_parameter(const Tag& tag) {
    const std::string_view name = tag.attribute("name");
    std::size_t& count = parameters_[above(3).attribute("id")];
    if (!name.empty()) replace(name, std::string_view("XYZW").substr(std::min<std::size_t>(count++, 3), 1));
  }

  /// Assimp takes meters for what it cannot parse, such as a number after a space. It reads a decimal comma.
  void visit_unit(const Tag& tag) {
    const std::string_view given = tag.attribute("meter");
    std::string number(given.empty() ? "1" : without_blanks(given));
    std::ranges::replace(number, ',', '.');
    const double meters = as_number<double>(number).value_or(0);
    if (above(2).name == "COLLADA") {
      if (!std::isfinite(meters) || meters <= 0)
        tag.reject(file_, in_double_quotes(given) + " is not a unit in meters");
      if (!given.empty()) replace(given, number);
      meters_ = meters;
    } else if (std::abs(meters - meters_) > 1e-6 * meters_) {
      refuse_for_a_part(tag);
    }
  }

  /// Assimp would take " Z_UP " for y up.
  void visit_up_axis(const Tag& tag) {
    const std::string_view axis = without_blanks(tag.content);
    if (axis.empty()) return;
    if (above(2).name == "COLLADA") {
      replace(tag.content, axis);
      up_axis_ = axis;
    } else if (axis != up_axis_) {
      refuse_for_a_part(tag);
    }
  }

  /// Assimp heeds only the <asset> of the whole file.
  void refuse_for_a_part(const Tag& tag) const {
    constexpr std::array<std::string_view, 7> shaping{"source",        "geometry",     "library_geometries",   "node",
                                                      "library_nodes", "visual_scene", "library_visual_scenes"};
    if (std::ranges::count(shaping, above(2).name) > 0)
      tag.reject(file_, fmt::format("a <{}> whose <{}> is not the file's is not supported", above(2).name, tag.name));
  }

  std::string_view text_;
  std::filesystem::path file_;
  std::string result_;
  /// How much of the text the result stands for.
  std::size_t copied_ = 0;
  std::vector<Tag> open_, instances_;
  std::set<std::string_view> other_solids_;
  /// How many with a name each source has.
  std::map<std::string_view, std::size_t> parameters_;
  double meters_ = 1;
  std::string_view up_axis_ = "Y_UP";
};

}  // namespace

CheckedFile check_dae(std::string bytes, const std::filesystem::path& file) {
  const std::string text = decode_data(std::move(bytes), file);
  if (text.find("<COLLADA") == std::string::npos) reject_file(file, "is not a COLLADA file");
  if (text.rfind("</COLLADA") == std::string::npos) reject_file(file, "is cut short: </COLLADA> is missing");
  check_numbers(text, file);
  NodeGraph(text, file).check();
  return {Respeller(text, file).respell()};
}

}  // namespace visviva::detail
