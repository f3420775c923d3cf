// What touches what in a step, as users are told.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/linear.hpp"
#include "visviva/events.hpp"

namespace visviva::detail::soft {

/// The sum of the impulses that something has given a member.
struct Load {
  Vec3f impulse{};
  /// The sums of their normal parts, as vectors and as sizes, and of their places weighted by those.
  Vec3f pressed{};
  float pressing = 0;
  Vec3f moment{};

  void add(const Vec3f& place, const Vec3f& normal, const Vec3f& given) {
    const float size = std::max(dot(given, normal), 0.0F);
    *this += {given, normal * size, size, place * size};
  }
  void operator+=(const Load& other) {
    impulse += other.impulse;
    pressed += other.pressed;
    pressing += other.pressing;
    moment += other.moment;
  }
};

/// By a partner, or by an earlier member.
struct MemberLoad {
  std::uint32_t member;
  bool by_member;
  std::uint32_t giver;
  Load load;
};

/// Sums the loads between the same two.
class Ledger {
 public:
  void clear() { loads_.clear(); }
  Load& between(std::uint32_t member, bool by_member, std::uint32_t giver);
  /// In order of the member, and then of the giver.
  [[nodiscard]] const std::vector<MemberLoad>& loads() const { return loads_; }

 private:
  std::vector<MemberLoad> loads_;
};

/// The contact's a gives the load to its b, which has the higher id.
struct Encounter {
  Contact contact;
  double approach_speed;
};

/// Makes an object's `contacts` those of `now`, and raises the events of the difference. Both are in order of a.
void renew_contacts(std::vector<Contact>& contacts, std::span<const Encounter> now, std::vector<Event>& events);

}  // namespace visviva::detail::soft
