#include "soft/loads.hpp"

#include <tuple>

namespace visviva::detail::soft {

Load& Ledger::between(std::uint32_t member, bool by_member, std::uint32_t giver) {
  const auto key_of = [](const MemberLoad& entry) { return std::tuple(entry.member, entry.by_member, entry.giver); };
  const MemberLoad wanted{member, by_member, giver, {}};
  const auto place = std::ranges::lower_bound(loads_, key_of(wanted), {}, key_of);
  return (place != loads_.end() && key_of(*place) == key_of(wanted) ? place : loads_.insert(place, wanted))->load;
}

void renew_contacts(std::vector<Contact>& contacts, std::span<const Encounter> now, std::vector<Event>& events) {
  for (const Contact& old : contacts)
    if (!std::ranges::binary_search(now, old.a, {}, [](const Encounter& encounter) { return encounter.contact.a; }))
      events.push_back({.type = EventType::End, .a = old.a, .b = old.b});
  for (const auto& [contact, approach_speed] : now)
    if (!std::ranges::binary_search(contacts, contact.a, {}, &Contact::a))
      events.push_back({EventType::Begin,
                        {},
                        contact.a,
                        contact.b,
                        contact.position,
                        contact.normal,
                        contact.force,
                        from_si<Speed>(approach_speed)});
  contacts.resize(now.size());
  std::ranges::transform(now, contacts.begin(), &Encounter::contact);
}

}  // namespace visviva::detail::soft
