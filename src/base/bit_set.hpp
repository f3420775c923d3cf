#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace visviva::detail {

/// A set of indices that is always visited in rising order, whatever the order of insertion.
class BitSet {
 public:
  static constexpr std::uint32_t word_size = 64;

  [[nodiscard]] bool contains(std::uint32_t index) const {
    return index / word_size < words_.size() && (words_[index / word_size] & bit(index)) != 0;
  }

  void insert(std::uint32_t index) {
    if (index / word_size >= words_.size()) words_.resize(index / word_size + 1);
    count_ += contains(index) ? 0 : 1;
    words_[index / word_size] |= bit(index);
  }

  void erase(std::uint32_t index) {
    if (!contains(index)) return;
    --count_;
    words_[index / word_size] &= ~bit(index);
  }

  void clear() {
    if (count_ != 0) std::ranges::fill(words_, 0);
    count_ = 0;
  }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::uint32_t word_count() const { return static_cast<std::uint32_t>(words_.size()); }

  /// `visit` may erase the index that it is given.
  template <class Visit>
  void for_each_in_words(std::uint32_t first, std::uint32_t end, Visit&& visit) const {
    for (std::uint32_t word = first; word < end; ++word)
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
        visit(word * word_size + static_cast<std::uint32_t>(std::countr_zero(bits)));
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    if (count_ != 0) for_each_in_words(0, word_count(), visit);
  }

 private:
  static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << (index % word_size); }

  std::vector<std::uint64_t> words_;
  std::uint32_t count_ = 0;
};

}  // namespace visviva::detail
