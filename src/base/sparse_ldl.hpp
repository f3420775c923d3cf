#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace visviva::detail {

/// Solves A x = b for a sparse, symmetric matrix that is positive definite or nearly so, as L D Lᵀ.
/// Rows are eliminated least connected first, which on a tree adds no entries and so takes linear time.
class SparseLdl {
 public:
  struct Entry {
    std::uint32_t row, column;
  };

  /// `neighbors[i]` holds the other rows that row i has an entry with.
  /// Gives nothing if a factorization would take more than `max_work` multiplications.
  static std::optional<SparseLdl> plan(std::vector<std::set<std::uint32_t>> neighbors, std::size_t max_work);

  /// Where an entry is in `values`. The diagonal comes first, in order.
  [[nodiscard]] std::uint32_t index_of(std::uint32_t row, std::uint32_t column) const;
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  /// Replaces `values` with the factors. A row that merely repeats others is left out, and solves to zero.
  void factor();
  void solve(std::span<double> b) const;

  std::vector<double> values;

 private:
  std::vector<Entry> entries_;
  /// In order of elimination: the row, and where its column's entries begin.
  std::vector<std::uint32_t> order_, first_entry_;
  /// By row, its place in `order_`.
  std::vector<std::uint32_t> rank_;
  /// The entry that each product of a factorization goes to.
  std::vector<std::uint32_t> targets_;
};

}  // namespace visviva::detail
