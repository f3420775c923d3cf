#include "base/sparse_ldl.hpp"

#include <algorithm>

#include "base/pool.hpp"

namespace visviva::detail {

std::optional<SparseLdl> SparseLdl::plan(std::vector<std::set<std::uint32_t>> neighbors, std::size_t max_work) {
  SparseLdl ldl;
  const std::uint32_t count = size_of(neighbors);
  std::set<std::pair<std::size_t, std::uint32_t>> by_degree;
  for (std::uint32_t row = 0; row < count; ++row) {
    by_degree.emplace(neighbors[row].size(), row);
    ldl.entries_.push_back({row, row});
  }
  ldl.rank_.resize(count);
  std::size_t work = 0;
  while (!by_degree.empty()) {
    const auto [degree, pivot] = by_degree.extract(by_degree.begin()).value();
    work += degree * (degree + 1) / 2;
    if (work > max_work) return std::nullopt;
    ldl.rank_[pivot] = size_of(ldl.order_);
    ldl.order_.push_back(pivot);
    ldl.first_entry_.push_back(size_of(ldl.entries_));
    for (const std::uint32_t row : neighbors[pivot]) {
      ldl.entries_.push_back({row, pivot});
      by_degree.erase({neighbors[row].size(), row});
      neighbors[row].insert(neighbors[pivot].begin(), neighbors[pivot].end());
      neighbors[row].erase(row);
      neighbors[row].erase(pivot);
      by_degree.emplace(neighbors[row].size(), row);
    }
  }
  ldl.first_entry_.push_back(size_of(ldl.entries_));
  for (std::uint32_t k = 0; k < count; ++k)
    for (std::uint32_t i = ldl.first_entry_[k]; i < ldl.first_entry_[k + 1]; ++i)
      for (std::uint32_t j = i; j < ldl.first_entry_[k + 1]; ++j)
        ldl.targets_.push_back(ldl.index_of(ldl.entries_[i].row, ldl.entries_[j].row));
  ldl.values.resize(ldl.entries_.size());
  return ldl;
}

std::uint32_t SparseLdl::index_of(std::uint32_t row, std::uint32_t column) const {
  if (row == column) return row;
  if (rank_[row] < rank_[column]) std::swap(row, column);
  const auto found = std::partition_point(entries_.begin() + first_entry_[rank_[column]],
                                          entries_.begin() + first_entry_[rank_[column] + 1],
                                          [row](const Entry& entry) { return entry.row < row; });
  return static_cast<std::uint32_t>(found - entries_.begin());
}

void SparseLdl::factor() {
  const std::uint32_t* target = targets_.data();
  for (std::size_t k = 0; k < order_.size(); ++k) {
    double& pivot = values[order_[k]];
    pivot = pivot > 0 ? 1 / pivot : 0;
    const std::uint32_t end = first_entry_[k + 1];
    for (std::uint32_t i = first_entry_[k]; i < end; ++i) {
      const double share = values[i] * pivot;
      for (std::uint32_t j = i; j < end; ++j) values[*target++] -= share * values[j];
      values[i] = share;
    }
  }
}

void SparseLdl::solve(std::span<double> b) const {
  const std::size_t count = order_.size();
  for (std::size_t i = count; i < entries_.size(); ++i) b[entries_[i].row] -= values[i] * b[entries_[i].column];
  for (std::size_t row = 0; row < count; ++row) b[row] *= values[row];
  for (std::size_t i = entries_.size(); i-- > count;) b[entries_[i].column] -= values[i] * b[entries_[i].row];
}

}  // namespace visviva::detail
