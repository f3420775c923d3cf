#include "collision/pair_table.hpp"

namespace visviva::detail {

std::uint32_t PairTable::add(std::uint32_t a, std::uint32_t b) {
  const std::uint32_t index = indices_.take();
  Pair& pair = grow_to(pairs_, index) = {.a = a, .b = b};
  if (std::max(a, b) >= first_.size()) first_.resize(std::max(a, b) + 1, no_index);
  for (const std::uint32_t body : {a, b}) {
    const std::uint32_t next = first_[body];
    pair.next[pair.side_of(body)] = next;
    if (next != no_index) pairs_[next].previous[pairs_[next].side_of(body)] = index;
    first_[body] = index;
  }
  active.insert(index);
  return index;
}

void PairTable::remove(std::uint32_t index) {
  const Pair& pair = pairs_[index];
  for (const std::uint32_t body : {pair.a, pair.b}) {
    const std::uint32_t next = pair.next[pair.side_of(body)];
    const std::uint32_t previous = pair.previous[pair.side_of(body)];
    if (next != no_index) pairs_[next].previous[pairs_[next].side_of(body)] = previous;
    (previous == no_index ? first_[body] : pairs_[previous].next[pairs_[previous].side_of(body)]) = next;
  }
  active.erase(index);
  indices_.give_back(index);
}

}  // namespace visviva::detail
