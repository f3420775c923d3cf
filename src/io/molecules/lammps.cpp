// Reads a LAMMPS data file: a title, a header of counts and sizes, and then sections with a row for each item.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <utility>

#include "io/limits.hpp"
#include "io/molecules/formats.hpp"
#include "io/text/data_lines.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"

namespace visviva::detail {
namespace {

/// The columns of a row of Atoms. Three image counts may follow the position. The id is first, so 0 means none.
struct AtomStyle {
  std::string_view name;
  std::size_t type, position, molecule, charge;

  [[nodiscard]] bool fits(std::size_t columns) const { return columns == position + 3 || columns == position + 6; }
};

constexpr std::array<AtomStyle, 6> atom_styles{{{"atomic", 1, 2, 0, 0},
                                                {"charge", 1, 3, 0, 2},
                                                {"molecular", 2, 3, 1, 0},
                                                {"bond", 2, 3, 1, 0},
                                                {"angle", 2, 3, 1, 0},
                                                {"full", 2, 4, 1, 3}}};

/// The word after `key` and any equals sign, as in "units = real, ...".
std::string_view word_after(std::string_view text, std::string_view key) {
  if (text.find(key) == std::string_view::npos) return {};
  text.remove_prefix(text.find(key) + key.size());
  text.remove_prefix(std::min(text.find_first_not_of(" \t="), text.size()));
  return text.substr(0, text.find_first_of(" \t,."));
}

/// It may begin with the label of a type.
bool is_row(const DataLines& lines) {
  return as_number<double>(lines.word(0)) || (lines.words().size() > 1 && as_number<double>(lines.word(1)));
}

constexpr char comment_mark = '\x01';

/// The label of a type may hold a #, so in a file with labels only one that begins a word begins a comment.
std::string with_comments_marked(std::string text) {
  const bool labeled = text.find("Type Labels") != std::string::npos;
  for (std::size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at + 1)) {
    if (labeled && at > 0 && !is_blank(text[at - 1])) continue;
    text[at] = comment_mark;
    at = std::min(text.find('\n', at), text.size());
  }
  return text;
}

/// Whether a heading's comment names that style, or one that only adds charges or runs faster. Others, such as
/// harmonic/shift and lj/cut/soft, have another law.
bool names_style(std::string_view comment, std::string_view style) {
  constexpr std::array<std::string_view, 15> harmless{"coul", "cut",    "debye", "dsf", "long",
                                                      "msm",  "tip4p",  "wolf",  "gpu", "intel",
                                                      "kk",   "device", "host",  "omp", "opt"};
  std::string_view named = take_word(comment);
  if (!named.starts_with(style)) return false;
  named.remove_prefix(style.size());
  if (!take_until(named, '/').empty()) return false;
  while (!named.empty())
    if (std::ranges::count(harmless, take_until(named, '/')) == 0) return false;
  return true;
}

struct Section {
  /// At its heading.
  DataLines lines;
  std::size_t rows = 0;
};

class DataReader {
 public:
  DataReader(DataLines lines, std::optional<MoleculeUnits> given_units)
      : lines_(std::move(lines)), units_(given_units) {}

  MoleculeReading read() && {
    read_title();
    bool more = lines_.next_filled();
    for (; more && as_number<double>(lines_.word(0)); more = lines_.next_filled()) read_header_line();
    if (!counts_.contains("atoms")) lines_.reject("this is neither XYZ nor LAMMPS data: it gives no number of atoms");
    while (more) more = find_section();
    read_box();
    read_species();
    read_atoms();
    read_bonds();
    read_coefficients();
    if (auto section = take_with_units("Velocities")) {
      for_rows(*section, "atoms", [&](const DataLines& row) {
        def().atoms[atom_at(row, 0)].velocity = row.vector(1) * scales_.length / scales_.time;
      });
    }
    for (const auto& [name, section] : sections_)
      read_.left_out.push_back(fmt::format("{} ({} rows)", excerpt(name), section.rows));
    if (!unitless_.empty()) {
      read_.left_out.push_back(fmt::format(R"({}, whose units are not known (file_units may be "real" or "metal"))",
                                           fmt::join(unitless_, " and ")));
    }
    return std::move(read_);
  }

 private:
  MoleculesDef& def() { return read_.def; }

  void read_title() {
    lines_.next();
    title_ = fmt::format("{} {}", lines_.line(), lines_.comment());
    const std::string_view named = word_after(title_, "units =");
    if (named == "real") units_ = MoleculeUnits::Real;
    if (named == "metal") units_ = MoleculeUnits::Metal;
    if (named == "lj") units_ = MoleculeUnits::Reduced;
    if (!named.empty() && named != "real" && named != "metal" && named != "lj")
      lines_.reject(fmt::format("units = {} are not supported; real, metal and lj are", excerpt(named)));
    scales_ = FileScales::of(units_.value_or(MoleculeUnits::Real));
    def().reduced_units = units_ == MoleculeUnits::Reduced;
  }

  void read_header_line() {
    const std::string_view last = lines_.words().back();
    if (last == "xhi" || last == "yhi" || last == "zhi") {
      bounds_[last[0] - 'x'] = {lines_.number(0), lines_.number(1)};
      if (lines_.number(1) <= lines_.number(0)) lines_.reject("the box must end after it begins");
    } else if (last == "yz" || last == "origin" || last.ends_with("vec")) {
      if (last != "yz" || lines_.vector(0) != Vec3{}) lines_.reject(triclinic_complaint);
    } else {
      counts_[fmt::format("{}", fmt::join(lines_.words().begin() + 1, lines_.words().end(), " "))] = lines_.count(0);
    }
  }

  /// Notes the section that begins here, and tells whether another follows.
  bool find_section() {
    const auto [entry, is_new] =
        sections_.try_emplace(fmt::format("{}", fmt::join(lines_.words(), " ")), Section{lines_});
    if (!is_new) lines_.reject(in_double_quotes(entry->first) + " is there twice");
    for (; lines_.next_filled(); ++entry->second.rows)
      if (!is_row(lines_)) return true;
    return false;
  }

  std::optional<Section> take(const std::string& name) {
    auto entry = sections_.extract(name);
    return entry ? std::optional(entry.mapped()) : std::nullopt;
  }

  /// Nothing unless the section's comment names `style`, if given. What it holds depends on the units of time or
  /// energy.
  std::optional<Section> take_with_units(const std::string& name, std::string_view style = {}) {
    const auto found = sections_.find(name);
    if (found == sections_.end()) return std::nullopt;
    if (!style.empty() && !names_style(found->second.lines.comment(), style)) return std::nullopt;
    std::optional<Section> section = take(name);
    if (units_) return section;
    unitless_.push_back(name);
    return std::nullopt;
  }

  /// `counted` is what the header has the number of rows for.
  void for_rows(Section section, const std::string& counted, const std::function<void(const DataLines&)>& read_row) {
    if (section.rows != counts_[counted]) {
      section.lines.reject(fmt::format("{} has {} rows, but the header says {} {}", section.lines.line(), section.rows,
                                       counts_[counted], counted));
    }
    for (std::size_t row = 0; row < section.rows && section.lines.next_filled(); ++row) read_row(section.lines);
  }

  /// A type is a number from 1, or a label.
  template <class Type>
  static Type& type_at(const DataLines& row, std::size_t column, std::vector<Type>& types) {
    if (const auto number = as_number<std::size_t>(row.word(column)); number && *number >= 1 && *number <= types.size())
      return types[*number - 1];
    const auto found = std::ranges::find(types, row.word(column), &Type::name);
    if (found == types.end())
      row.reject(fmt::format("type {} is not one of the header's {}", excerpt(row.word(column)), types.size()));
    return *found;
  }

  template <class Type>
  void list_types(const std::string& counted, const std::string& labels, std::vector<Type>& types) {
    if (counts_[counted] > limits::lammps_types) lines_.reject("the header has too many " + counted);
    types.resize(counts_[counted]);
    for (std::size_t i = 0; i < types.size(); ++i) types[i].name = std::to_string(i + 1);
    if (auto section = take(labels))
      for_rows(*section, counted, [&](const DataLines& row) { type_at(row, 0, types).name = printable(row.word(1)); });
  }

  [[nodiscard]] std::uint32_t atom_at(const DataLines& row, std::size_t column) const {
    const auto found = std::ranges::lower_bound(ids_, row.whole(column));
    if (found == ids_.end() || *found != row.whole(column))
      row.reject(fmt::format("there is no atom {}", row.word(column)));
    if (std::next(found) != ids_.end() && *std::next(found) == *found) row.reject("several atoms have the id 0");
    return static_cast<std::uint32_t>(found - ids_.begin());
  }

  void read_box() {
    const auto [x, y, z] = bounds_;
    if (x[0] == x[1] || y[0] == y[1]) lines_.reject("the header lacks xlo xhi or ylo yhi");
    size_ = {x[1] - x[0], y[1] - y[0], z[1] - z[0]};
    def().origin = Vec3{x[0], y[0], z[0]} * scales_.length;
    def().box = size_ * scales_.length;
  }

  // Many programs put the name of a species in a comment after its mass.
  void read_species() {
    std::vector<SpeciesDef>& species = def().species;
    const bool labeled = sections_.contains("Atom Type Labels");
    list_types("atom types", "Atom Type Labels", species);
    const std::optional<Section> section = take("Masses");
    if (!section) return;
    std::map<std::string_view, SpeciesDef*> named;
    for_rows(*section, "atom types", [&](const DataLines& row) {
      if (row.number(1) <= 0) row.reject("a mass must be more than zero");
      SpeciesDef& one = type_at(row, 0, species);
      one.mass = row.number(1) * scales_.mass;
      if (!row.comment().empty() && std::ranges::none_of(row.comment(), is_blank)) named[row.comment()] = &one;
    });
    if (labeled || named.size() != species.size()) return;
    for (const auto& [name, one] : named) one->name = printable(name);
  }

  const AtomStyle& style_of(DataLines heading) {
    std::string_view hint = heading.comment();
    const std::string_view named = hint.empty() ? word_after(title_, "atom_style") : take_word(hint);
    if (!named.empty()) {
      // NOLINTNEXTLINE(readability-qualified-auto): it is no pointer in Microsoft's library
      const auto found = std::ranges::find(atom_styles, named, &AtomStyle::name);
      if (found != atom_styles.end()) return *found;
      heading.reject(fmt::format("atom style {} is not supported; atomic, charge, bond, angle, molecular and full are",
                                 in_double_quotes(named)));
    }
    heading.next_filled();
    const std::size_t columns = heading.words().size();
    const auto& [atomic, charge, molecular, bond, angle, full] = atom_styles;
    if (atomic.fits(columns)) return atomic;
    if (full.fits(columns)) return full;
    if (molecular.fits(columns) && !as_number<double>(heading.word(2))) return molecular;
    if (charge.fits(columns) && !as_number<double>(heading.word(1))) return charge;
    if (charge.fits(columns) && as_number<int>(heading.word(2)).value_or(0) <= 0) return charge;
    if (molecular.fits(columns) && counts_["bonds"] > 0) return molecular;
    heading.reject(R"(the columns do not tell the atom style; name it in the heading, as in "Atoms # molecular")");
  }

  [[nodiscard]] Vec3 image_shift(const DataLines& row, std::size_t column) const {
    const Vec3 image = row.vector(column);
    if (image != Vec3{std::round(image.x), std::round(image.y), std::round(image.z)})
      row.reject("the last three columns are no image flags, which are whole numbers; is it of another atom style?");
    return {image.x * size_.x, image.y * size_.y, image.z * size_.z};
  }

  void read_atoms() {
    const std::optional<Section> section = take("Atoms");
    if (!section) lines_.reject("there is no section Atoms");
    const AtomStyle& style = style_of(section->lines);
    std::multimap<std::int64_t, AtomDef> atoms;
    bool charged = false;
    for_rows(*section, "atoms", [&](const DataLines& row) {
      if (!style.fits(row.words().size()))
        row.reject(
            fmt::format("atom style {} has {} or {} columns", style.name, style.position + 3, style.position + 6));
      Vec3 position = row.vector(style.position);
      if (row.words().size() > style.position + 3) position += image_shift(row, style.position + 3);
      charged |= style.charge != 0 && row.number(style.charge) != 0;
      const AtomDef atom{type_at(row, style.type, def().species).name, position * scales_.length};
      // Atoms that nothing refers to may all have the id 0.
      if (row.whole(0) != 0 && atoms.contains(row.whole(0)))
        row.reject(fmt::format("atom {} is there twice", row.word(0)));
      atoms.emplace(row.whole(0), atom);
    });
    ids_.reserve(atoms.size());
    def().atoms.reserve(atoms.size());
    for (auto& [id, atom] : atoms) {
      ids_.push_back(id);
      def().atoms.push_back(std::move(atom));
    }
    if (charged) read_.left_out.emplace_back("charges");
    if (style.molecule != 0) read_.left_out.emplace_back("molecule IDs");
  }

  void read_bonds() {
    list_types("bond types", "Bond Type Labels", def().bond_types);
    const std::optional<Section> section = take("Bonds");
    if (!section && counts_["bonds"] > 0) lines_.reject("there is no section Bonds");
    if (!section) return;
    for_rows(*section, "bonds", [&](const DataLines& row) {
      def().bonds.push_back({{atom_at(row, 2), atom_at(row, 3)}, type_at(row, 1, def().bond_types).name});
    });
  }

  void read_coefficients() {
    if (auto section = take_with_units("Pair Coeffs", "lj/cut")) {
      bool has_cutoffs = false;
      for_rows(*section, "atom types", [&](const DataLines& row) {
        SpeciesDef& species = type_at(row, 0, def().species);
        species.epsilon = row.number(1) * scales_.energy;
        // Water's hydrogens are often given zero for both.
        if (row.number(2) != 0) species.sigma = row.number(2) * scales_.length;
        if (row.number(2) == 0 && row.number(1) == 0) species.sigma = scales_.length;
        has_cutoffs |= row.words().size() > 3;
      });
      if (has_cutoffs) read_.left_out.emplace_back("the cutoffs in Pair Coeffs");
    }
    if (auto section = take_with_units("Bond Coeffs", "harmonic")) {
      for_rows(*section, "bond types", [&](const DataLines& row) {
        BondTypeDef& type = type_at(row, 0, def().bond_types);
        type.stiffness = 2 * row.number(1) * scales_.energy / square(scales_.length);
        type.rest_length = row.number(2) * scales_.length;
      });
    }
  }

  DataLines lines_;
  std::optional<MoleculeUnits> units_;
  FileScales scales_;
  std::string title_;
  std::map<std::string, std::size_t> counts_;
  /// A file of two dimensions may leave z at its default.
  std::array<std::array<double, 2>, 3> bounds_{{{0, 0}, {0, 0}, {-0.5, 0.5}}};
  Vec3 size_;
  /// Those that have not been read.
  std::map<std::string, Section> sections_;
  std::vector<std::string> unitless_;
  /// Of the atoms, rising.
  std::vector<std::int64_t> ids_;
  MoleculeReading read_;
};

}  // namespace

MoleculeReading read_lammps_data(const std::filesystem::path& file, std::string_view text,
                                 std::optional<MoleculeUnits> given_units) {
  const std::string marked = with_comments_marked(std::string(text));
  return DataReader({file, marked, comment_mark}, given_units).read();
}

}  // namespace visviva::detail
