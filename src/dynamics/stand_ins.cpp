#include "dynamics/stand_ins.hpp"

#include <tuple>

namespace visviva::detail {
namespace {

template <class Touch>
void put_lower_first(Touch& touch) {
  if (touch.a < touch.b) return;
  std::swap(touch.a, touch.b);
  touch.normal = Vec3{} - touch.normal;
  touch.force = Vector3<Force>{} - touch.force;
}

}  // namespace

void StandIns::unmask(std::span<Event> events) const {
  if (entries_.empty()) return;
  for (Event& event : events) {
    event.a = unmask(event.a);
    event.b = unmask(event.b);
    if (event.type == EventType::Begin || event.type == EventType::End) put_lower_first(event);
  }
}

std::vector<Contact> StandIns::unmask(std::vector<Contact> contacts, bool keep_sides) const {
  if (entries_.empty()) return contacts;
  for (Contact& contact : contacts) {
    contact.a = unmask(contact.a);
    contact.b = unmask(contact.b);
    if (!keep_sides) put_lower_first(contact);
  }
  std::ranges::sort(contacts, {}, [](const Contact& contact) {
    const Vec3& normal = contact.normal;
    const Vector3<Length>& place = contact.position;
    return std::tie(contact.a, contact.b, normal.x, normal.y, normal.z, place.x, place.y, place.z);
  });
  return contacts;
}

}  // namespace visviva::detail
