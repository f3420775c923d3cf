// Pairs and contacts keep their indices, their colors and their order in each list, as the order of work follows those.
// A file holds only lists. The links between their items are made here, so that no file can make a loop of them.
#include <algorithm>

#include "collision/touch_set.hpp"
#include "dynamics/pair_filter.hpp"
#include "dynamics/substeps.hpp"
#include "geometry/shape_data.hpp"
#include "io/snapshot/archivist.hpp"
#include "io/snapshot/contacts.hpp"

namespace visviva::detail::snapshot {
namespace {

struct CachedContact {
  std::uint32_t index = 0;
  Link link{};
  Vec3f belt{};
  Manifold manifold{};
};

struct CachedPair {
  std::uint32_t index = 0;
  bool active = false;
  std::vector<CachedContact> contacts;
  Pair pair;
};

using Indices = std::vector<std::uint32_t>;

}  // namespace

template <>
struct Members<Manifold::Point> {
  static constexpr std::tuple list{cached("arm", &Manifold::Point::arm), cached("weight", &Manifold::Point::weight)};
};

template <>
struct Members<Manifold> {
  using T = Manifold;
  static constexpr std::tuple list{cached("normal", &T::normal),
                                   cached("static_friction", &T::static_friction),
                                   cached("offset", &T::offset),
                                   cached("kinetic_friction", &T::kinetic_friction),
                                   cached("points", &T::points),
                                   cached("restitution", &T::restitution),
                                   cached("rolling_lever", &T::rolling_lever),
                                   cached("size", &T::size),
                                   cached("grip", &T::grip),
                                   cached("separation", &T::separation),
                                   cached("force", &T::force),
                                   cached("friction_force", &T::friction_force),
                                   cached("twist_torque", &T::twist_torque),
                                   cached("rolling_torque", &T::rolling_torque),
                                   cached("slip", &T::slip),
                                   cached("mean_force", &T::mean_force),
                                   cached("approach_speed", &T::approach_speed)};
};

template <>
struct Members<Link> {
  using T = Link;
  static constexpr std::tuple list{cached("strain", &T::strain),
                                   cached("level_for_load", &T::level_for_load),
                                   cached("level_for_size", &T::level_for_size),
                                   cached("color", &T::color),
                                   cached("point_count", &T::point_count),
                                   cached("flags", &T::flags),
                                   cached("touching", &T::touching),
                                   elsewhere(&T::a),
                                   elsewhere(&T::b),
                                   elsewhere(&T::a_dynamic)};
};

template <>
struct Members<ClosestFeatures> {
  using T = ClosestFeatures;
  static constexpr std::tuple list{cached("a", &T::a), cached("b", &T::b), cached("count", &T::count),
                                   cached("cores_touched", &T::cores_touched)};
};

template <>
struct Members<Pair> {
  using T = Pair;
  static constexpr std::tuple list{cached("a", &T::a),
                                   cached("b", &T::b),
                                   cached("axis", &T::axis),
                                   cached("slack", &T::slack),
                                   cached("features", &T::features),
                                   cached("fresh", &T::fresh),
                                   cached("muted", &T::muted),
                                   cached("sensing", &T::sensing),
                                   cached("touching", &T::touching),
                                   elsewhere(&T::manifold),
                                   elsewhere(&T::next),
                                   elsewhere(&T::previous)};
};

template <>
struct Members<CachedContact> {
  using T = CachedContact;
  static constexpr std::tuple list{cached("index", &T::index), cached("link", &T::link), cached("belt", &T::belt),
                                   cached("manifold", &T::manifold)};
};

template <>
struct Members<CachedPair> {
  using T = CachedPair;
  static constexpr std::tuple list{cached("index", &T::index), cached("active", &T::active), cached("pair", &T::pair),
                                   cached("contacts", &T::contacts)};
};

namespace {

/// Of the indices that `ClosestFeatures` may hold for a shape.
std::size_t vertex_limit(const Convex& convex) {
  return convex.polytope ? convex.polytope->vertices.size() : Polytope::max_vertices + 1;
}

class CacheReader {
 public:
  CacheReader(RigidState& rigid, SectionReader& in) : rigid_(rigid), bodies_(rigid.bodies), in_(in) {}

  void read() {
    std::vector<CachedPair> pairs;
    in_.cached("pairs", pairs);
    Indices pair_indices;
    Indices contact_indices;
    for (const CachedPair& pair : pairs) {
      pair_indices.push_back(pair.index);
      for (const CachedContact& contact : pair.contacts) contact_indices.push_back(contact.index);
    }
    Archivist::pairs(rigid_.pairs).resize(read_pool("free_pairs", pair_indices, Archivist::indices(rigid_.pairs)));
    Contacts& contacts = rigid_.contacts;
    const std::size_t slots = read_pool("free_contacts", contact_indices, Archivist::indices(contacts));
    contacts.manifolds.resize(slots);
    contacts.links.resize(slots);
    contacts.belts.resize(slots);
    contacts.chains.resize(slots);
    Archivist::colors(contacts).resize(bodies_.motion.size());

    for (const CachedPair& pair : pairs) take(pair);
    link_pairs(pairs.size());
    for (const CachedPair& pair : pairs) refilter_pair(rigid_, pair.index);
  }

 private:
  void check(bool condition, std::string_view complaint) const {
    if (!condition) in_.cache->item().reject(complaint);
  }

  /// Returns its size.
  std::size_t read_pool(std::string_view key, Indices all, IndexPool& pool) {
    Indices& free = Archivist::free(pool);
    in_.cached(key, free);
    all.insert(all.end(), free.begin(), free.end());
    std::ranges::sort(all);
    for (std::size_t i = 0; i < all.size(); ++i) check(all[i] == i, "has an index twice, or skips one");
    return Archivist::end(pool) = size_of(all);
  }

  void check_features(const Pair& pair) const {
    const Convex* first = &data_of(bodies_.shape[pair.a])->convex;
    const Convex* second = &data_of(bodies_.shape[pair.b])->convex;
    if (first->kind < second->kind) std::swap(first, second);  // as `Meeting` does
    const ClosestFeatures& features = pair.features;
    check(features.count >= 1 && features.count <= 3 && std::ranges::max(features.a) < vertex_limit(*first) &&
              std::ranges::max(features.b) < vertex_limit(*second),
          "has a pair with corners that its shapes lack");
  }

  void take(const CachedPair& cached_pair) {
    Pair& pair = rigid_.pairs[cached_pair.index] = cached_pair.pair;
    const auto is_solid = [&](std::uint32_t body) {
      return bodies_.slots.live().contains(body) && bodies_.traits[body].solid;
    };
    check(pair.a != pair.b && is_solid(pair.a) && is_solid(pair.b), "has a pair without two bodies that collide");
    const Traits& a = bodies_.traits[pair.a];
    const Traits& b = bodies_.traits[pair.b];
    const std::size_t most_contacts = a.composite || b.composite ? TouchSet::max_touches : 1;
    check((b.dynamic() || (!a.dynamic() && a.trigger != b.trigger)) && length(pair.axis) < 2 &&
              cached_pair.contacts.size() <= (pair.muted || !b.dynamic() ? 0 : most_contacts),
          "has a pair that its bodies cannot form");
    check_features(pair);
    if (cached_pair.active || bodies_.moving(pair.a) || bodies_.moving(pair.b))
      rigid_.pairs.active.insert(cached_pair.index);
    for (std::size_t i = cached_pair.contacts.size(); i-- > 0;) {
      const CachedContact& contact = cached_pair.contacts[i];
      rigid_.contacts.chains[contact.index] = {cached_pair.index, std::exchange(pair.manifold, contact.index)};
      take(contact, pair);
    }
  }

  void take(const CachedContact& contact, const Pair& pair) {
    Contacts& contacts = rigid_.contacts;
    contacts.manifolds[contact.index] = contact.manifold;
    contacts.belts[contact.index].velocity = contact.belt;
    Link& link = contacts.links[contact.index] = contact.link;
    link.a = pair.a;
    link.b = pair.b;
    link.a_dynamic = bodies_.traits[pair.a].dynamic();
    check(link.point_count >= 1 && link.point_count <= Patch::max_points && link.color <= overflow_color &&
              std::max(link.level_for_load, link.level_for_size) <= max_level && link.flags < 2 * row_flag::conveys,
          "has a contact with a number out of range");
    if (bodies_.awake.contains(pair.a) || bodies_.awake.contains(pair.b)) contacts.active.insert(contact.index);
    for (const std::uint32_t body : {pair.a, pair.b}) {
      if (link.color == overflow_color || !bodies_.traits[body].dynamic()) continue;
      std::uint32_t& colors = Archivist::colors(contacts)[body];
      check((colors >> link.color & 1U) == 0, "has two contacts of one color on a body");
      colors |= 1U << link.color;
    }
  }

  void link_pairs(std::size_t pair_count) {
    std::vector<Indices> lists;
    in_.cached("pairs_of_bodies", lists);
    constexpr std::string_view complaint = "has lists of pairs that do not fit the pairs";
    check(lists.size() == bodies_.motion.size(), complaint);
    std::vector<Pair>& pairs = Archivist::pairs(rigid_.pairs);
    Indices& first = Archivist::first(rigid_.pairs) = Indices(lists.size(), no_index);
    BitSet listed;
    for (std::uint32_t body = 0; body < size_of(lists); ++body) {
      std::uint32_t previous = no_index;
      for (const std::uint32_t index : lists[body]) {
        check(index < pairs.size() && (pairs[index].a == body || pairs[index].b == body), complaint);
        const int side = pairs[index].side_of(body);
        check(!listed.contains(2 * index + side), complaint);
        listed.insert(2 * index + side);
        (previous == no_index ? first[body] : pairs[previous].next[pairs[previous].side_of(body)]) = index;
        pairs[index].previous[side] = std::exchange(previous, index);
      }
    }
    check(listed.count() == 2 * pair_count, complaint);
  }

  RigidState& rigid_;
  const Bodies& bodies_;
  SectionReader& in_;
};

}  // namespace

void write_contact_cache(const RigidState& rigid, const SectionWriter& out) {
  const Contacts& contacts = rigid.contacts;
  std::vector<CachedPair> pairs;
  std::vector<Indices> lists(rigid.bodies.motion.size());
  rigid.bodies.slots.live().for_each([&](std::uint32_t body) {
    rigid.pairs.for_each_of(body, [&](std::uint32_t index) {
      lists[body].push_back(index);
      if (rigid.pairs[index].b != body) return;
      CachedPair& own =
          pairs.emplace_back(CachedPair{index, rigid.pairs.active.contains(index), {}, rigid.pairs[index]});
      contacts.for_each_from(own.pair.manifold, [&](std::uint32_t i) {
        own.contacts.push_back({i, contacts.links[i], contacts.belts[i].velocity, contacts.manifolds[i]});
      });
    });
  });
  out.cached("pairs", pairs);
  out.cached("free_pairs", Archivist::free(Archivist::indices(rigid.pairs)));
  out.cached("free_contacts", Archivist::free(Archivist::indices(contacts)));
  out.cached("pairs_of_bodies", lists);
}

void read_contact_cache(RigidState& rigid, SectionReader& in) { CacheReader(rigid, in).read(); }

}  // namespace visviva::detail::snapshot
