#include "io/text/number_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/input_file.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"

namespace visviva::detail {
namespace {

using Cells = NumberTable::Cells;
constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view decimal_comma_advice =
    "its commas could mark decimals or columns; a decimal comma needs semicolons, tabs or quotes";

/// Beside any other separator, a comma is a decimal one.
char separator_of(std::string_view line) {
  for (const char separator : {';', '|', '\t', ','}) {
    if (without_blanks(line).find(separator) != npos) return separator;
  }
  return ' ';
}

/// Spreadsheets write errors such as #DIV/0! and #N/A, which are no comments.
std::string_view without_comment(std::string_view line) {
  const std::size_t mark = std::min(line.find('#'), line.size());
  const std::string_view word = line.substr(mark, line.find_first_of(" \t,;|\"", mark) - mark);
  return word == "#N/A" || word.ends_with('!') || word.ends_with('?') ? line : line.substr(0, mark);
}

Cells cells_of(std::string_view line, char separator) {
  Cells cells;
  while (!without_blanks(line).empty()) {
    const std::size_t start = line.find_first_not_of(separator == '\t' ? " " : " \t");
    if (line[start] == '"') {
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
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  constexpr std::string_view en_dash = "\xE2\x80\x93";
  std::string text(cell);
  if (text.starts_with(minus_sign) || text.starts_with(en_dash)) text.replace(0, minus_sign.size(), 1, '-');
  std::ranges::replace(text, ',', '.');
  return as_number<double>(text);
}

std::size_t count_numbers(const Cells& cells) {
  return static_cast<std::size_t>(
      std::ranges::count_if(cells, [](std::string_view cell) { return number_in(cell).has_value(); }));
}

/// The last line with two numbers, which unlike the first is no title.
std::string_view typical_row(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = text.rfind('\n');
    const std::string_view line = without_comment(text.substr(end == npos ? 0 : end + 1));
    if (count_numbers(cells_of(line, separator_of(line))) >= 2) return line;
    text = text.substr(0, end == npos ? 0 : end);
  }
  return {};
}

/// A title or a header, as opposed to a row of numbers with a mistake in it.
bool is_heading(const Cells& cells, std::size_t numbers_in_a_row) {
  constexpr std::string_view gaps[] = {"na", "n/a", "#n/a", "null", "none", "-", "?"};
  const auto is_gap = [&](std::string_view cell) { return std::ranges::count(gaps, lower_case(cell)) > 0; };
  const std::size_t numbers = count_numbers(cells);
  if (cells.size() == numbers_in_a_row && numbers > 0 && numbers + std::ranges::count_if(cells, is_gap) == cells.size())
    return false;
  return cells.empty() || (!number_in(cells.front()) && 2 * numbers <= cells.size() && numbers < numbers_in_a_row);
}

/// Such as 1,5, 2,5: a space follows every second comma, and no other.
bool has_commas_by_turns(std::string_view row) {
  std::size_t commas = 0;
  for (std::size_t at = row.find(','); at != npos; at = row.find(',', at + 1))
    if (row.substr(at).starts_with(", ") != (++commas % 2 == 0)) return false;
  return commas >= 3 && row.find_first_of(".\"") == npos;
}

/// Such as 1,200.5 or 1 200.
bool has_marked_thousands(std::string_view cell) {
  const std::size_t mark = cell.find_first_of(",.' ");
  return mark != npos && cell.find_first_not_of("+-0123456789,.' ") == npos && as_number<int>(cell.substr(0, mark)) &&
         cell.size() >= mark + 4 && as_number<unsigned>(cell.substr(mark + 1, 3));
}

/// Such as 2,000, but not 0,125 or 2,5.
bool may_mark_thousands(std::string_view cell) {
  const std::size_t comma = cell.find(',');
  const std::size_t digit = cell.find_first_of("0123456789");
  return digit < comma && cell[digit] != '0' && comma - digit <= 3 && cell.size() == comma + 4;
}

}  // namespace

NumberTable::NumberTable(std::filesystem::path file, std::string bytes)
    : file_(std::move(file)), text_(decode_data(std::move(bytes), file_)), rest_(text_) {
  const std::string_view typical = typical_row(text_);
  separator_ = separator_of(typical);
  if (separator_ == ',' && has_commas_by_turns(typical)) reject_file(file_, decimal_comma_advice);
  commas_are_decimal_ = separator_ == ';';
  const std::size_t numbers_in_a_row = std::max<std::size_t>(count_numbers(cells_of(typical, separator_)), 2);
  for (std::string_view ahead = rest_; !ahead.empty(); rest_ = ahead, ++line_) {
    const std::string_view line = take_until(ahead, '\n');
    if (!is_heading(cells_of(without_comment(line), separator_), numbers_in_a_row)) break;
    if (!line.empty()) headings_.push_back(cells_of(line, separator_));
  }
}

bool NumberTable::next() {
  while (!rest_.empty()) {
    ++line_;
    cells_ = cells_of(without_comment(take_until(rest_, '\n')), separator_);
    if (!cells_.empty()) return true;
  }
  if (!doubtful_.empty() && !commas_are_decimal_) {
    reject_file(file_,
                in_double_quotes(doubtful_) + " has a comma, which could mark thousands or decimals; write 2000 or 2.5",
                doubtful_line_);
  }
  return false;
}

std::optional<double> NumberTable::number(std::size_t column) {
  if (column >= cells_.size()) return std::nullopt;
  const std::string_view cell = cells_[column];
  const std::optional<double> value = number_in(cell);
  if (!value && has_marked_thousands(cell))
    reject(in_double_quotes(cell) + " marks its thousands; leave them unmarked");
  if (!value || !std::isfinite(*value)) return std::nullopt;
  note_marks(cell);
  return value;
}

void NumberTable::note_marks(std::string_view cell) {
  const bool has_comma = cell.find(',') != npos;
  has_points_ |= cell.find('.') != npos;
  has_commas_ |= has_comma;
  if (has_points_ && has_commas_) reject("numbers have both points and commas; leave thousands unmarked");
  if (!has_comma) return;
  if (separator_ == ' ') reject(fmt::format("{}; leave thousands unmarked", decimal_comma_advice));
  if (!may_mark_thousands(cell)) {
    commas_are_decimal_ = true;
  } else if (doubtful_.empty()) {
    doubtful_ = cell;
    doubtful_line_ = line_;
  }
}

void NumberTable::reject(std::string_view complaint) const { reject_file(file_, complaint, line_); }

}  // namespace visviva::detail
