#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace visviva::detail::unit_text {

/// Reads the numbers, words and signs of one quantity's text, with typographic characters taken as their ASCII kin.
/// Spaces after whatever is taken are skipped.
class Scanner {
 public:
  explicit Scanner(std::string_view text);

  /// What has not been taken yet.
  [[nodiscard]] std::string_view rest() const { return std::string_view(plain_).substr(position_); }
  [[nodiscard]] bool at_end() const { return rest().empty(); }
  [[nodiscard]] bool at_any_of(std::string_view characters) const;
  [[nodiscard]] bool at_digit() const { return at_any_of("0123456789"); }
  /// Whether a digit comes next, or does after one of these characters.
  [[nodiscard]] bool at_digit_after_any_of(std::string_view characters) const;
  /// Whether a space came before what is next.
  [[nodiscard]] bool after_space() const { return position_ > 0 && plain_[position_ - 1] == ' '; }
  /// The word that comes next, or an empty string.
  [[nodiscard]] std::string_view next_word() const;

  /// Takes `sign` if it comes next.
  bool take(std::string_view sign);
  /// Takes the next word if it is `lower_case_word` in any case.
  bool take_word(std::string_view lower_case_word);
  /// Takes a finite decimal number, or fails with `otherwise` if there is none.
  double take_number(const std::string& otherwise);

  /// Throws an Error that is the quoted text followed by `complaint`.
  [[noreturn]] void fail(const std::string& complaint) const;

 private:
  void advance(std::size_t count);

  std::string_view original_;
  std::string plain_;
  std::size_t position_ = 0;
};

/// In double quotes, cut short if long, and with no control characters.
std::string in_quotes(std::string_view text);

}  // namespace visviva::detail::unit_text
