#include "io/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include "base/spelling.hpp"
#include "io/text/words.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

using namespace std::string_view_literals;

struct Encoding {
  std::string_view mark;
  std::size_t unit_size = 1;
  bool big_endian = false;
};

// The mark of little-endian UTF-32 begins with that of UTF-16, so it comes first.
constexpr std::array<Encoding, 5> encodings{{{"\xEF\xBB\xBF"sv, 1, false},
                                             {"\xFF\xFE\0\0"sv, 4, false},
                                             {"\0\0\xFE\xFF"sv, 4, true},
                                             {"\xFF\xFE"sv, 2, false},
                                             {"\xFE\xFF"sv, 2, true}}};

Encoding detect_encoding(std::string_view bytes) {
  for (const Encoding& encoding : encodings) {
    if (bytes.starts_with(encoding.mark)) return encoding;
  }
  // With no mark, UTF-16 shows in the zero half of its first character.
  if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) return {{}, 2, bytes[0] == '\0'};
  return {};
}

struct Character {
  char32_t code = 0;
  std::size_t size = 0;
};

bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }
bool is_character(char32_t code) { return code <= 0x10FFFF && !is_surrogate(code); }

std::optional<Character> first_of_utf8(std::string_view bytes) {
  const char32_t lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0x80) return Character{lead, 1};
  if (lead < 0xC0 || lead >= 0xF8) return std::nullopt;
  const std::size_t size = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (bytes.size() < size) return std::nullopt;
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : bytes.substr(1, size - 1)) {
    if (!continues_utf8_character(byte)) return std::nullopt;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> least_for_size{0, 0, 0x80, 0x800, 0x10000};
  if (code < least_for_size[size] || !is_character(code)) return std::nullopt;
  return Character{code, size};
}

char32_t first_unit(std::string_view bytes, const Encoding& encoding) {
  return static_cast<char32_t>(read_unsigned(bytes.substr(0, encoding.unit_size), encoding.big_endian));
}

std::optional<Character> first_character(std::string_view bytes, const Encoding& encoding) {
  if (encoding.unit_size == 1) return first_of_utf8(bytes);
  if (bytes.size() < encoding.unit_size) return std::nullopt;
  const char32_t first = first_unit(bytes, encoding);
  if (is_character(first)) return Character{first, encoding.unit_size};
  if (encoding.unit_size != 2 || first >= 0xDC00 || bytes.size() < 4) return std::nullopt;
  const char32_t second = first_unit(bytes.substr(2), encoding);
  if (second < 0xDC00 || second > 0xDFFF) return std::nullopt;
  return Character{0x10000 + ((first - 0xD800) << 10U) + (second - 0xDC00), 4};
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const unsigned more = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80U >> more) | code >> (6 * more));
  for (unsigned i = more; i-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

// C0 and C1 controls, and those that reverse the direction of the text after them.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view file) {
  const Encoding encoding = detect_encoding(bytes);
  bytes.remove_prefix(encoding.mark.size());
  std::string text;
  text.reserve(bytes.size() / encoding.unit_size);
  char32_t previous = 0;
  while (!bytes.empty()) {
    const std::optional<Character> next = first_character(bytes, encoding);
    if (!next || next->code == 0) {
      throw Error(fmt::format("{}:{}: this is not Unicode text; save the file as UTF-8", file,
                              1 + std::ranges::count(text, '\n')));
    }
    if (next->code != '\n' || previous != '\r') append_utf8(text, next->code == '\r' ? U'\n' : next->code);
    previous = next->code;
    bytes.remove_prefix(next->size);
  }
  return text;
}

std::string decode_markup(std::string bytes, const std::filesystem::path& file) {
  const Encoding encoding = detect_encoding(bytes);
  if (encoding.unit_size > 1) return decode_text(bytes, path_text(file));
  bytes.erase(0, encoding.mark.size());
  std::size_t size = std::min(bytes.find('\r'), bytes.size());
  for (std::size_t i = size; i < bytes.size(); ++i) {
    if (bytes[i] == '\r' && bytes[i + 1] == '\n') continue;
    bytes[size++] = bytes[i] == '\r' ? '\n' : bytes[i];
  }
  bytes.resize(size);
  return bytes;
}

std::string decode_data(std::string bytes, const std::filesystem::path& file) {
  return with_plain_spaces(decode_markup(std::move(bytes), file));
}

std::string with_plain_spaces(std::string text) {
  std::size_t size = std::min(text.find(no_break_space), text.size());
  for (std::string_view rest = std::string_view(text).substr(size); !rest.empty();) {
    const bool is_wide = rest.starts_with(no_break_space);
    text[size++] = is_wide ? ' ' : rest.front();
    rest.remove_prefix(is_wide ? no_break_space.size() : 1);
  }
  text.resize(size);
  return text;
}

std::string printable(std::string_view text, std::string_view kept) {
  std::string shown;
  while (!text.empty()) {
    const std::optional<Character> next = first_of_utf8(text);
    if (!next) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (is_control(next->code) && kept.find(text.front()) == std::string_view::npos) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(next->code));
    } else {
      shown += text.substr(0, next->size);
    }
    text.remove_prefix(next ? next->size : 1);
  }
  return shown;
}

std::string excerpt(std::string_view text) {
  std::size_t size = 100;
  if (text.size() <= size) return printable(text);
  while (size > 0 && continues_utf8_character(text[size])) --size;
  return printable(text.substr(0, size)) + "...";
}

std::string in_double_quotes(std::string_view text) { return '"' + excerpt(text) + '"'; }

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return printable(std::string(text.begin(), text.end()));
}

std::filesystem::path path_from_text(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates, std::string_view plural) {
  constexpr std::size_t most_listed = 24;
  const std::string nearest = nearest_spelling(word, candidates);
  if (!nearest.empty()) return "; did you mean " + in_double_quotes(nearest) + "?";
  if (candidates.empty()) return fmt::format("; there are no {}", plural);
  if (candidates.size() > most_listed) return "";
  std::string list = fmt::format("; the {} are: ", plural);
  for (std::size_t i = 0; i < candidates.size(); ++i) list += (i > 0 ? ", " : "") + excerpt(candidates[i]);
  return list;
}

}  // namespace visviva::detail
