#include "io/scene/toml.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <sstream>
#include <utility>
#include <vector>

#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/text/text.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

// Values of a setting all take its place, which has no line.
Place moved_to(const toml::source_region& region, const Place& outer) {
  return outer.line == 0 || region.begin.line == 0 ? outer : Place{outer.source, region.begin.line};
}

Node convert(const toml::node& from, const Place& place);

std::vector<Node> convert_table(const toml::table& table, const Place& place) {
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  entries.reserve(table.size());
  for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
  std::ranges::sort(entries,
                    [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });

  std::vector<Node> children;
  children.reserve(entries.size());
  for (const auto& [key, value] : entries) {
    children.push_back(convert(*value, moved_to(key->source(), place)));
    children.back().key = key->str();
  }
  return children;
}

Node convert(const toml::node& from, const Place& place) {
  Node node{.place = place};
  if (const auto* table = from.as_table()) {
    node.children = convert_table(*table, place);
  } else if (const auto* array = from.as_array()) {
    node.kind = Node::Kind::List;
    node.children.reserve(array->size());
    for (const toml::node& item : *array) node.children.push_back(convert(item, moved_to(item.source(), place)));
  } else if (const auto* flag = from.as_boolean()) {
    node.kind = Node::Kind::Flag;
    node.flag = flag->get();
  } else if (const auto* integer = from.as_integer()) {
    node.kind = Node::Kind::Integer;
    node.integer = integer->get();
    node.number = static_cast<double>(node.integer);
  } else if (const auto* number = from.as_floating_point()) {
    node.kind = Node::Kind::Number;
    node.number = number->get();
  } else if (const auto* text = from.as_string()) {
    node.kind = Node::Kind::Text;
    node.text = text->get();
  } else {
    std::ostringstream date;
    date << toml::node_view(from);
    node.kind = Node::Kind::Date;
    node.text = date.str();
  }
  return node;
}

std::string_view line_of(std::string_view text, std::size_t line) {
  for (std::size_t i = 1; i < line; ++i) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  text = text.substr(0, text.find('\n'));
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

bool has_unquoted_foreign_key(std::string_view line) {
  const std::string_view key = line.substr(0, line.find_first_of("=\"'"));
  return std::ranges::any_of(key, [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
}

// The parser tells which character it expected. This tells what the writer of the line probably got wrong.
std::string_view likely_cause(std::string_view line) {
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  line = line.substr(0, line.find('#'));
  if (has("\xE2\x80\x9C") || has("\xE2\x80\x9D") || has("\xE2\x80\x98") || has("\xE2\x80\x99")) {
    return "use straight quotes, not curly ones";
  }
  if (has("\xE2\x88\x92")) return "write the minus sign as -";
  if (has_unquoted_foreign_key(line)) return "a key with letters beyond a to z goes in quotes";
  if (!has("=")) return {};
  line.remove_prefix(line.find('=') + 1);
  if (has("True") || has("False") || has("TRUE") || has("FALSE")) return "true and false are in lower case";
  if (has("\"") && has("\\") && !has("\\\"")) return backslash_advice;
  if (has("\"") || has("'")) return {};
  if (has(",") && !has("[") && !has("{") && !has("(")) return "write a number as 2.5, and a vector as [1, 2, 3]";
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '/'; };
  if (std::ranges::any_of(line, is_letter) || has("(")) return R"(names and quantities go in quotes, as in "3 kg")";
  return {};
}

/// Of the string or the comment that `text` begins with, or else 1.
std::size_t token_length(std::string_view text) {
  const char first = text.front();
  if (first == '#') return std::min(text.find('\n'), text.size());
  if (first != '"' && first != '\'') return 1;
  const std::string quotes(text.starts_with(std::string(3, first)) ? 3 : 1, first);
  std::size_t end = quotes.size();
  while (end < text.size() && !text.substr(end).starts_with(quotes)) end += first == '"' && text[end] == '\\' ? 2 : 1;
  // A long string may end in quotes of its own.
  return std::min(quotes.size() == 1 ? end + 1 : text.find_first_not_of(first, end), text.size());
}

// The parser limits the depth of brackets but not of dotted keys, and would overflow the stack. Zero if there is none.
std::size_t line_of_endless_key(std::string_view text) {
  std::vector<int> outer_dots{0};
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
    const char c = text[at];
    if (c == '{' || c == '[') outer_dots.push_back(dots);
    if ((c == '}' || c == ']') && outer_dots.size() > 1) outer_dots.pop_back();
    if (c == '\n' || c == ',') dots = outer_dots.back();
    if (c == '.' && ++dots > limits::dotted_key_depth) return 1 + std::ranges::count(text.substr(0, at), '\n');
  }
  return 0;
}

}  // namespace

Node parse_toml(std::string_view text, const std::string& file) {
  if (const std::size_t line = line_of_endless_key(text); line != 0) {
    throw Error(fmt::format("{}:{}: keys are nested too deeply", file, line));
  }
  try {
    return convert(toml::parse(text), {std::make_shared<const std::string>(file), 1});
  } catch (const toml::parse_error& error) {
    // Only now, so that a valid file keeps those in its names and paths.
    if (text.find(no_break_space) != std::string_view::npos)
      return parse_toml(with_plain_spaces(std::string(text)), file);
    const std::size_t number = error.source().begin.line;
    const std::string_view line = line_of(text, number);
    const auto says = [&](std::string_view word) { return error.description().find(word) != std::string_view::npos; };
    const std::string_view cause = says("redefine") || says("nested value depth") ? "" : likely_cause(line);
    throw Error(fmt::format("{}:{}: {} is not valid TOML{}{} ({})", file, number, line.empty() ? "this" : excerpt(line),
                            cause.empty() ? "" : "; ", cause, printable(error.description())));
  }
}

Node parse_toml_value(std::string_view text, const Place& place) {
  Node as_text{.kind = Node::Kind::Text, .place = place, .text = std::string(text)};
  if (line_of_endless_key(text) != 0) return as_text;
  try {
    const toml::table table = toml::parse("value = " + as_text.text);
    return table.size() == 1 ? convert(*table.get("value"), place) : as_text;
  } catch (const toml::parse_error&) {
    return as_text;
  }
}

}  // namespace visviva::detail
