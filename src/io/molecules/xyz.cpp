// Reads extended XYZ. A frame is a count, a line of key=value pairs, and a line for each atom.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "io/molecules/formats.hpp"
#include "io/text/data_lines.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"
#include "molecules/elements.hpp"
#include "molecules/molecules_fields.hpp"

namespace visviva::detail {
namespace {

/// Removes a word, or all within quotes or brackets, from `text`.
std::string_view take_value(std::string_view& text) {
  constexpr std::string_view opening = "\"'{[";
  constexpr std::string_view closing = "\"'}]";
  const std::size_t kind = text.empty() ? std::string_view::npos : opening.find(text.front());
  if (kind == std::string_view::npos) return take_word(text);
  std::size_t end = 1;
  for (int depth = 1; end < text.size(); ++end) {
    if (text[end] == closing[kind] && --depth == 0) break;
    if (text[end] == opening[kind]) ++depth;
    if (text[end] == '\\') ++end;
  }
  const std::string_view value = text.substr(1, end - 1);
  text.remove_prefix(std::min(end + 1, text.size()));
  return value;
}

/// By keys in lower case. Words without a value are passed over, so a plain comment gives none.
std::map<std::string, std::string_view> keys_in(std::string_view text) {
  std::map<std::string, std::string_view> keys;
  while (text.find('=') != std::string_view::npos) {
    const std::string_view before = without_blanks(take_until(text, '='));
    std::string key = lower_case(before.substr(before.find_last_of(" \t") + 1));
    std::erase(key, '"');
    text = without_blanks(text);
    keys[key] = take_value(text);
  }
  return keys;
}

std::vector<std::string_view> items_in(std::string_view list) {
  constexpr std::string_view separators = " \t,[]";
  std::vector<std::string_view> items;
  while (list.find_first_not_of(separators) != std::string_view::npos) {
    list.remove_prefix(list.find_first_not_of(separators));
    list.remove_prefix(items.emplace_back(list.substr(0, list.find_first_of(separators))).size());
  }
  return items;
}

/// Where each thing that is used begins on an atom's line.
struct Columns {
  std::optional<std::size_t> species, name, position, velocity, momentum, mass;
  std::size_t count = 0;

  std::optional<std::size_t>* find(const std::string& property, std::size_t width) {
    if (width == 1 && (property == "species" || (property == "z" && !species))) return &species;
    if (width == 1 && property == "species_name") return &name;
    if (width == 1 && (property == "masses" || property == "mass")) return &mass;
    if (width != 3) return nullptr;
    if (property == "pos" || property == "positions") return &position;
    if (property == "velo" || property == "vel" || property == "velocities") return &velocity;
    return property == "momenta" ? &momentum : nullptr;
  }
};

class FrameReader {
 public:
  /// `lines` is at the frame's count.
  FrameReader(DataLines lines, bool reduced) : lines_(std::move(lines)), count_(lines_.count(0)) {
    lines_.next();
    keys_ = keys_in(lines_.line());
    // A plain comment may say anything, such as "lattice = fcc".
    extended_ = keys_.contains("properties") || (keys_.contains("lattice") && items_in(keys_["lattice"]).size() > 1);
    read_.def.reduced_units = take("units") == "reduced" || reduced;
    if (read_.def.reduced_units) scales_ = FileScales::of(MoleculeUnits::Reduced);
  }

  MoleculeReading read() && {
    if (count_ > std::size_t{most_atoms}) lines_.reject(fmt::format("a frame may have {} atoms at most", most_atoms));
    if (extended_) read_box();
    if (keys_.contains("lattice")) leave_out("the key lattice, which is no list in quotes");
    read_columns();
    take("time");
    std::vector<std::string> unused;
    unused.reserve(keys_.size());
    for (const auto& [key, value] : keys_) unused.push_back(excerpt(key));
    if (extended_ && !unused.empty()) read_.left_out.push_back(fmt::format("the keys {}", fmt::join(unused, ", ")));
    read_.def.atoms.reserve(count_);
    for (std::size_t atom = 0; atom < count_; ++atom) read_atom();
    return std::move(read_);
  }

 private:
  std::optional<std::string_view> take(const std::string& key) {
    auto entry = keys_.extract(key);
    return entry ? std::optional(entry.mapped()) : std::nullopt;
  }

  std::vector<std::string_view> take_list(const std::string& key, std::size_t length) {
    const std::optional<std::string_view> list = take(key);
    std::vector<std::string_view> items = items_in(list.value_or(""));
    if (list && items.size() != length) lines_.reject(fmt::format("{} must have {} values, in quotes", key, length));
    return items;
  }

  std::vector<double> take_numbers(const std::string& key, std::size_t length) {
    const std::vector<std::string_view> items = take_list(key, length);
    std::vector<double> numbers(length);
    std::ranges::transform(items, numbers.begin(), [&](std::string_view item) { return lines_.as_finite(item); });
    return numbers;
  }

  void read_box() {
    const std::vector<double> cell = take_numbers("lattice", 9);
    const std::vector<double> origin = take_numbers("origin", 3);
    const std::vector<std::string_view> flags = take_list("pbc", 3);
    const Vec3 size{cell[0], cell[4], cell[8]};
    for (std::size_t i = 0; i < cell.size(); ++i)
      if (i % 4 != 0 && std::abs(cell[i]) > 1e-12 * std::abs(cell[i / 3 * 4])) lines_.reject(triclinic_complaint);
    if (size == Vec3{}) return;
    if (std::min({size.x, size.y, size.z}) <= 0) lines_.reject("the sides of Lattice must be more than zero");
    read_.def.box = size * scales_.length;
    read_.def.origin = Vec3{origin[0], origin[1], origin[2]} * scales_.length;
    for (std::size_t axis = 0; axis < flags.size(); ++axis) {
      const std::string flag = lower_case(flags[axis]);
      read_.def.periodic[axis] = flag == "t" || flag == "true" || flag == "1";
      if (!read_.def.periodic[axis] && flag != "f" && flag != "false" && flag != "0")
        lines_.reject(R"(pbc must be like "T T F")");
    }
  }

  void read_columns() {
    std::string_view properties = take("properties").value_or("species:S:1:pos:R:3");
    while (!properties.empty()) {
      const std::string_view name = take_until(properties, ':');
      take_until(properties, ':');
      const std::optional<std::uint16_t> width = as_number<std::uint16_t>(take_until(properties, ':'));
      if (!width) lines_.reject("Properties must be like species:S:1:pos:R:3");
      if (std::optional<std::size_t>* column = columns_.find(lower_case(name), *width)) {
        *column = columns_.count;
      } else {
        read_.left_out.push_back("the column " + excerpt(name));
      }
      columns_.count += *width;
    }
    if (!columns_.position) lines_.reject("Properties has no pos:R:3");
    if (columns_.name) columns_.species = columns_.name;
  }

  void leave_out(const std::string& what) {
    if (std::ranges::count(read_.left_out, what) == 0) read_.left_out.push_back(what);
  }

  const SpeciesDef& read_species() {
    std::string name = printable(columns_.species ? lines_.word(*columns_.species) : "X");
    if (const auto atomic_number = as_number<int>(name); atomic_number && !columns_.name && !read_.def.reduced_units)
      name = element_symbol(*atomic_number).value_or(name);
    const std::optional<Mass> mass =
        columns_.mass ? std::optional(lines_.number(*columns_.mass) * scales_.mass) : std::nullopt;
    const auto [entry, is_new] = species_.try_emplace(name, species_.size());
    if (is_new) read_.def.species.push_back({.name = name, .mass = mass});
    const SpeciesDef& species = read_.def.species[entry->second];
    if (species.mass != mass) leave_out("masses that differ from the first of their species");
    return species;
  }

  void read_atom() {
    lines_.next();
    if (lines_.words().size() > columns_.count)
      leave_out(fmt::format("the columns after the first {}", columns_.count));
    const SpeciesDef& species = read_species();
    AtomDef atom{.species = species.name, .position = lines_.vector(columns_.position.value_or(0)) * scales_.length};
    if (columns_.velocity) {
      atom.velocity = lines_.vector(*columns_.velocity) * scales_.length / scales_.time;
    } else if (columns_.momentum) {
      const std::optional<Mass> mass = species.mass ? species.mass : element_mass(species.name);
      if (!mass || *mass <= Mass{})
        lines_.reject("momenta need masses, and " + in_double_quotes(species.name) + " has none");
      // ASE's momenta follow from the dalton and the electronvolt.
      const Momentum unit = sqrt(scales_.mass * (read_.def.reduced_units ? scales_.energy : units::eV));
      atom.velocity = lines_.vector(*columns_.momentum) * unit / *mass;
    }
    read_.def.atoms.push_back(std::move(atom));
  }

  DataLines lines_;
  std::size_t count_;
  std::map<std::string, std::string_view> keys_;
  bool extended_ = false;
  FileScales scales_;
  Columns columns_;
  std::map<std::string, std::size_t> species_;
  MoleculeReading read_;
};

}  // namespace

MoleculeReading read_xyz(const std::filesystem::path& file, std::string_view text, const MoleculeFileOptions& options) {
  std::vector<DataLines> frames;
  DataLines lines(file, text);
  bool cut_short = false;
  while (!cut_short && lines.next_filled()) {
    if (lines.words().size() != 1) {
      lines.reject(frames.empty()
                       ? "an XYZ file begins with the number of atoms, alone on its line"
                       : fmt::format("there are more atoms than the {} that were announced", frames.back().count(0)));
    }
    const DataLines start = lines;
    for (std::size_t left = start.count(0) + 1; left > 0 && !cut_short; --left) cut_short = !lines.next();
    if (!cut_short) frames.push_back(start);
    if (frames.empty()) start.reject(fmt::format("the file ends before a comment line and {} atoms", start.count(0)));
  }
  if (frames.empty()) return {};
  const std::ptrdiff_t index = options.frame < 0 ? std::ssize(frames) + options.frame : options.frame;
  if (index < 0 || index >= std::ssize(frames))
    lines.reject(fmt::format("there is no frame {}; they go from 0 to {}", options.frame, frames.size() - 1));
  MoleculeReading read = FrameReader(frames[index], options.units == MoleculeUnits::Reduced).read();
  if (frames.size() > 1 && options.frame == 0)
    read.left_out.push_back(fmt::format("all but the first of its {} frames", frames.size()));
  if (cut_short) read.left_out.emplace_back("a last frame that is cut short");
  return read;
}

}  // namespace visviva::detail
