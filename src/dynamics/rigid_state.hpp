#pragma once

#include <set>
#include <vector>

#include "base/copy_on_write.hpp"
#include "collision/broad_phase.hpp"
#include "collision/pair_table.hpp"
#include "dynamics/bodies.hpp"
#include "dynamics/contacts.hpp"
#include "dynamics/joints.hpp"
#include "dynamics/materials.hpp"
#include "environment/environment.hpp"
#include "visviva/events.hpp"

namespace visviva::detail {

struct RigidSettings {
  Vec3d gravity{};
  double step = 0;
  /// Zero lets each island choose.
  int substeps = 0;
  bool sleep = true;
  double bounce_threshold = 0;
  /// Those that every body has.
  Locks locks;

  /// The free fall in one step.
  [[nodiscard]] double sag() const { return 0.5 * length(gravity) * step * step; }
};

/// Where a kinematic body is bound.
struct Destination {
  std::uint32_t body;
  /// Zero once it has arrived.
  std::uint64_t steps_left;
  /// As `Motion::pose`.
  Transform pose;
};

/// Bodies closer than this share of the smaller one's size get a contact before they touch.
inline constexpr double contact_margin = 0.02;

/// Bodies that are not to meet, each two in both orders.
using Exclusions = std::set<std::pair<std::uint32_t, std::uint32_t>>;

/// All that steers the future of the rigid bodies. It is flat arrays, so a copy is a snapshot.
struct RigidState {
  RigidSettings settings;
  CopyOnWrite<Materials> materials;
  CopyOnWrite<Environment> environment;
  Bodies bodies;
  /// In order of body.
  std::vector<Destination> destinations;
  Proxies proxies;
  PairTable pairs;
  Contacts contacts;
  CopyOnWrite<Exclusions> exclusions;
  Joints joints;
  /// Raised since the world last took them.
  std::vector<Event> events;
  /// The graph of awake bodies and contacts has changed since it was last scheduled.
  bool regroup = true;

  void raise(EventType type, std::uint32_t body) { events.push_back({.type = type, .a = bodies.id(body)}); }
};

}  // namespace visviva::detail
