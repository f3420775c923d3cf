#include "dynamics/contacts.hpp"

#include <bit>

namespace visviva::detail {

std::uint32_t Contacts::add(std::uint32_t a, std::uint32_t b, bool a_dynamic) {
  grow_to(colors_, std::max(a, b));
  const std::uint32_t taken = colors_[b] | (a_dynamic ? colors_[a] : 0);
  std::uint8_t color = overflow_color;
  if (taken != ~std::uint32_t{0}) {
    // What cannot give way is solved last, so that it has the last word.
    color = static_cast<std::uint8_t>(a_dynamic ? std::countr_one(taken) : color_count - 1 - std::countl_one(taken));
    colors_[b] |= 1U << color;
    if (a_dynamic) colors_[a] |= 1U << color;
  }
  const std::uint32_t index = indices_.take();
  grow_to(manifolds, index) = {};
  grow_to(belts, index) = {};
  grow_to(chains, index) = {};
  grow_to(links, index) = {.a = a, .b = b, .color = color, .a_dynamic = a_dynamic};
  active.insert(index);
  return index;
}

void Contacts::remove(std::uint32_t index) {
  const Link& link = links[index];
  if (link.color != overflow_color) {
    colors_[link.b] &= ~(1U << link.color);
    if (link.a_dynamic) colors_[link.a] &= ~(1U << link.color);
  }
  active.erase(index);
  indices_.give_back(index);
}

}  // namespace visviva::detail
