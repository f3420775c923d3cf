#include "units/unit_table.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/characters.hpp"
#include "base/spelling.hpp"
#include "visviva/dimension.hpp"
#include "visviva/quantity.hpp"
#include "visviva/units.hpp"

namespace visviva::detail::unit_text {
namespace {

// A row only spells a unit. Its size and dimension come from the constant in visviva/units.hpp.
struct Row {
  Unit unit;
  std::string_view symbols;  // exactly so, as mPa is not MPa
  std::string_view names;    // in any case, with or without a plural s
};

template <class Q>
constexpr Row row(Q unit, std::string_view symbols, std::string_view names = {}) {
  return {{to_si(unit), dimension_of<Q>}, symbols, names};
}
constexpr Row row(TemperatureScale scale, std::string_view symbols, std::string_view names) {
  return {{to_si(scale.degree), Temperature::dimension, scale.zero}, symbols, names};
}

constexpr std::array table{
    row(units::m, "m", "meter metre"),
    row(units::km, "", "km kilometer kilometre"),
    row(units::cm, "", "cm centimeter centimetre"),
    row(units::mm, "mm", "millimeter millimetre"),
    row(units::um, "um", "micrometer micrometre micron"),
    row(units::nm, "nm", "nanometer nanometre"),
    row(units::angstrom, "", "angstrom"),
    row(units::in, "in", "inch inches"),
    row(units::ft, "", "ft foot feet"),
    row(units::yd, "", "yd yard"),
    row(units::mile, "mi", "mile"),
    row(units::nautical_mile, "nmi NM", "nautical_mile"),
    row(units::astronomical_unit, "au AU", "astronomical_unit"),
    row(units::liter, "L l", "liter litre"),

    row(units::kg, "", "kg kilogram kilo"),
    row(units::g, "g", "gram"),
    row(units::mg, "mg", "milligram"),
    row(units::tonne, "t Mg", "tonne"),
    row(units::lb, "", "lb lbm pound"),
    row(units::oz, "", "oz ounce"),
    row(units::grain, "gr", "grain"),
    row(units::slug, "", "slug"),
    row(units::dalton, "Da u", "dalton amu"),

    row(units::s, "s", "sec second"),
    row(units::ms, "ms", "msec millisecond"),
    row(units::us, "us", "usec microsecond"),
    row(units::ns, "ns", "nanosecond"),
    row(units::ps, "ps", "picosecond"),
    row(units::femtosecond, "fs", "femtosecond"),
    row(units::minute, "", "min minute"),
    row(units::hour, "h", "hr hour"),
    row(units::day, "d", "day"),
    row(units::julian_year, "", "yr year julian_year"),

    row(units::rad, "", "rad radian"),
    row(units::mrad, "mrad", "milliradian"),
    row(units::deg, "", "deg degree"),
    row(units::arcmin, "", "arcmin moa"),
    row(units::revolution, "", "rev revolution turn"),
    row(units::rpm, "", "rpm"),
    row(units::revolution / units::s, "", "rps"),
    row(units::rad / units::s, "", "radps"),
    row(units::Hz, "Hz", "hz hertz"),
    row(units::kHz, "kHz", "khz kilohertz"),

    row(units::m / units::s, "", "mps"),
    row(units::kph, "", "kph kmh kmph"),
    row(units::mph, "", "mph"),
    row(units::ft / units::s, "", "fps"),
    row(units::knot, "kn kt", "knot"),
    row(units::standard_gravity, "gn", "standard_gravity"),

    row(units::N, "N", "newton"),
    row(units::kN, "kN", "kilonewton"),
    row(units::kgf, "", "kgf"),
    row(units::lbf, "", "lbf"),
    row(units::N* units::m, "Nm"),
    row(units::N* units::s, "Ns"),

    row(units::J, "J", "joule"),
    row(units::kJ, "kJ", "kj kilojoule"),
    row(units::MJ, "MJ", "megajoule"),
    row(units::kWh, "kWh", "kwh"),
    row(units::eV, "eV", "electronvolt"),
    row(units::meV, "meV"),
    row(units::kcal, "", "kcal kilocalorie"),
    row(units::W, "W", "watt"),
    row(units::kW, "kW", "kw kilowatt"),
    row(units::hp, "", "hp bhp horsepower"),
    row(units::metric_hp, "PS", "metric_hp"),

    row(units::Pa, "Pa", "pascal"),
    row(units::hPa, "hPa mbar", "hpa hectopascal millibar"),
    row(units::kPa, "kPa", "kpa kilopascal"),
    row(units::MPa, "MPa", "megapascal"),
    row(units::GPa, "GPa", "gpa gigapascal"),
    row(units::bar, "", "bar"),
    row(units::atm, "", "atm atmosphere"),
    row(units::psi, "", "psi"),
    row(units::inHg, "inHg", "inhg"),

    row(units::ampere, "A", "ampere amp"),
    row(units::coulomb, "C", "coulomb"),
    row(1e-3 * units::coulomb, "mC"),
    row(1e-6 * units::coulomb, "uC"),
    row(1e-9 * units::coulomb, "nC"),

    row(units::K, "K", "kelvin"),
    row(units::degC, "degC", "degc celsius"),
    row(units::degF, "degF", "degf fahrenheit"),
    row(units::boltzmann_constant, "kB", "boltzmann_constant"),
    row(units::mol, "mol", "mole"),
    row(0.01, "%", "percent"),
};

std::vector<std::string_view> words_of(std::string_view list) {
  std::vector<std::string_view> words;
  while (!list.empty()) {
    words.push_back(list.substr(0, list.find(' ')));
    list.remove_prefix(std::min(words.back().size() + 1, list.size()));
  }
  return words;
}

bool lists(std::string_view list, std::string_view word) {
  for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const auto end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return !word.empty();
  }
  return false;
}

}  // namespace

std::optional<Unit> find_unit(std::string_view word) {
  for (const Row& entry : table) {
    if (lists(entry.symbols, word)) return entry.unit;
  }
  const std::string name = lower_case(word);
  const std::string singular = name.ends_with('s') ? name.substr(0, name.size() - 1) : name;
  for (const Row& entry : table) {
    if (lists(entry.names, name) || lists(entry.names, singular)) return entry.unit;
  }
  return std::nullopt;
}

std::string nearest_unit(std::string_view word, Dimension expected) {
  std::vector<std::string_view> fitting;
  std::vector<std::string_view> all;
  for (const Row& entry : table) {
    for (const std::string_view list : {entry.symbols, entry.names}) {
      for (const std::string_view spelling : words_of(list)) {
        all.push_back(spelling);
        if (entry.unit.dimension == expected) fitting.push_back(spelling);
      }
    }
  }
  const std::string nearest = nearest_spelling(word, fitting);
  return nearest.empty() ? nearest_spelling(word, all) : nearest;
}

}  // namespace visviva::detail::unit_text
