#include "io/snapshot/world.hpp"

#include <algorithm>
#include <limits>

#include "io/snapshot/kinds.hpp"

namespace visviva::detail {

template <>
struct Choices<EventType> {
  static constexpr std::array<std::string_view, 9> names{"begin", "end",   "sleep", "wake", "diverge",
                                                         "break", "enter", "exit",  "hit"};
};

namespace snapshot {

template <>
struct Members<Event> {
  using T = Event;
  static constexpr std::tuple list{logical("type", &T::type),
                                   logical("time", &T::time),
                                   logical("a", &T::a),
                                   logical("b", &T::b),
                                   logical("position", &T::position),
                                   logical("normal", &T::normal),
                                   logical("force", &T::force),
                                   logical("approach_speed", &T::approach_speed)};
};

template <>
struct Members<Clock> {
  using T = Clock;
  static constexpr std::tuple list{logical("steps", &T::steps), logical("epoch_steps", &T::epoch_steps),
                                   logical("epoch_time", &T::epoch_time), logical("leftover", &T::leftover)};
};

// The script is saved with the scene.
static_assert(has_member_count<CommonState, 5> && has_member_count<Environment, 2>, "see `write_world`");

namespace {

/// Each comes after those that its definitions can name.
constexpr std::array kinds{&body_archive,      &point_archive,      &character_archive,   &car_archive,
                           &joint_archive,     &spring_archive,     &interaction_archive, &emitter_archive,
                           &molecules_archive, &projectile_archive, &cloth_archive,       &soft_body_archive,
                           &sensor_archive};
static_assert(kinds.size() == std::tuple_size_v<decltype(Features::all)>, "each feature needs a KindArchive");

std::string_view key_of(const KindArchive& archive) {
  return Choices<ObjectKind>::names.at(static_cast<std::size_t>(archive.kind));
}

void write_settings(const Saving& saving, const SectionWriter& out) {
  out.definition(saving.state.common.def);
  out.members(saving.state.common.clock);
  const Materials& materials = *saving.rigid().materials;
  std::vector<Defined<MaterialDef>> singles(materials.size());
  for (std::uint32_t i = 0; i < size_of(materials); ++i) singles[i].def = materials[i];
  out.logical("materials", singles);
  std::vector<Defined<MaterialPairDef>> pairs;
  for (const auto& [indices, def] : Archivist::pairs(materials)) pairs.push_back({def});
  out.logical("material_pairs", pairs);
  const std::optional<AirDef> air = saving.world.air();
  out.logical("air", air ? std::optional(Defined<AirDef>{*air}) : std::nullopt);
  std::vector<Defined<WaterDef>> waters;
  for (const WaterDef& def : saving.world.waters()) waters.push_back({def});
  out.logical("waters", waters);
}

void read_materials(Materials& materials, SectionReader& in) {
  const Materials built_in = std::exchange(materials, {});
  std::uint32_t index = 0;
  for (const auto& material : in.logical<std::vector<Defined<MaterialDef>>>("materials")) {
    const std::uint32_t taken =
        blaming(in.logical_part.require("materials"), [&] { return materials.set(material.def); });
    in.check(taken == index++, R"(has materials that are not "default" and then others, each once)");
  }
  // Those that this release has and the file lacks come last, so that ids stay.
  for (std::uint32_t i = 0; i < size_of(built_in); ++i)
    if (!Archivist::indices(materials).contains(built_in[i].name)) materials.set(built_in[i]);
  for (const auto& pair : in.logical<std::vector<Defined<MaterialPairDef>>>("material_pairs"))
    blaming(in.logical_part.require("material_pairs"), [&] { materials.set(pair.def); });
}

void read_settings(const Loading& loading, SectionReader& in) {
  const auto def = in.definition<WorldDef>();
  blaming(in.logical_part.require("definition"), [&] { loading.world.redefine(def); });
  Clock& clock = loading.state.common.clock;
  in.members(clock);
  in.check(clock.epoch_steps <= clock.steps && clock.steps < std::uint64_t{1} << 62U && clock.epoch_time >= 0 &&
               clock.leftover >= 0 && std::isfinite(loading.state.time()),
           "has an impossible time");
  read_materials(loading.rigid().materials.edit(), in);
  if (const auto air = in.logical<std::optional<Defined<AirDef>>>("air"))
    blaming(in.logical_part.require("air"), [&] { loading.world.set_air(air->def); });
  for (const auto& water : in.logical<std::vector<Defined<WaterDef>>>("waters"))
    blaming(in.logical_part.require("waters"), [&] { loading.world.set_water(water.def); });
}

void write_kind(const Saving& saving, const KindArchive& archive, const SectionWriter& out) {
  const SlotPool& slots = *saving.state.slots_of(archive.kind);
  if (Archivist::generations(slots).empty()) return;
  CborWriter& logical_part = out.logical_part.out;
  CborWriter& cache = out.cache.out;
  logical_part.text(key_of(archive));
  logical_part.begin_map();
  out.logical("generations", Archivist::generations(slots));
  out.logical("free", Archivist::free(Archivist::indices(slots)));
  logical_part.text("objects");
  logical_part.list(slots.live().count());
  cache.text(key_of(archive));
  cache.list(slots.live().count());
  slots.live().for_each([&](std::uint32_t index) {
    logical_part.begin_map();
    cache.begin_map();
    out.logical("index", index);
    archive.write(saving, id_of(archive.kind, index, slots), out);
    logical_part.end_map();
    cache.end_map();
  });
  logical_part.end_map();
}

/// Gives the pool its generations and its free slots, and returns a reader for the object in each other slot.
std::vector<ObjectReader> open_kind(const KindArchive& archive, SlotPool& slots, SectionReader& world) {
  const std::optional<Item> item = world.logical_part.find(key_of(archive));
  if (!item) return {};
  SectionReader in(world.from.known, *item, std::nullopt);
  std::vector<std::uint32_t>& generations = Archivist::generations(slots);
  IndexPool& indices = Archivist::indices(slots);
  in.logical("generations", generations);
  in.logical("free", Archivist::free(indices));
  Archivist::end(indices) = size_of(generations);

  BitSet seen;
  const auto claim = [&](std::uint32_t index) {
    in.check(index < generations.size() && generations[index] != 0 && !seen.contains(index),
             "has an index that is out of range or taken twice");
    seen.insert(index);
  };
  constexpr std::uint32_t worn_out = std::numeric_limits<std::uint32_t>::max();
  for (const std::uint32_t index : Archivist::free(indices)) {
    claim(index);
    in.check(generations[index] != worn_out, "has a free slot with no generation left");
  }

  const Item objects = in.logical_part.require("objects");
  in.finish();
  std::vector<Item> caches;
  if (world.cache) {
    const Item list = world.cache->require(key_of(archive));
    list.expect_size(objects.size());
    list.for_each([&](const Item& cache, std::size_t /*place*/) { caches.push_back(cache); });
  }
  std::vector<ObjectReader> readers;
  objects.for_each([&](const Item& object, std::size_t place) {
    ObjectReader& reader =
        readers.emplace_back(world.from.known, object, world.cache ? std::optional(caches[place]) : std::nullopt);
    const auto index = static_cast<std::uint32_t>(reader.logical_part.require("index").whole(no_index));
    claim(index);
    reader.id = id_of(archive.kind, index, slots);
  });
  for (std::uint32_t index = 0; index < size_of(generations); ++index)
    in.check(seen.contains(index) || generations[index] == worn_out, "has a slot that is neither free nor taken");
  return readers;
}

void add_objects(const Loading& loading, const KindArchive& archive, std::vector<ObjectReader>& readers) {
  SlotPool& slots = *loading.state.slots_of(archive.kind);
  const auto add = [&](ObjectReader& in) {
    --Archivist::generations(slots)[in.id.index];
    Archivist::indices(slots).give_back(in.id.index);
    archive.add(loading, in);
  };
  std::vector<ObjectReader*> last;
  for (ObjectReader& in : readers) {
    if (archive.comes_last && archive.comes_last(in)) {
      last.push_back(&in);
    } else {
      add(in);
    }
  }
  for (ObjectReader* in : last) add(*in);
}

}  // namespace

void write_world(const World& world, const SectionWriter& out) {
  const Saving saving{world, Access::state(world)};
  write_settings(saving, out);
  for (const KindArchive* archive : kinds) write_kind(saving, *archive, out);
  out.logical("events", saving.state.common.events);
  out.logical("pending_events", saving.rigid().events);
  write_rigid_relations(saving, out);
  write_point_contacts(saving, out);
}

void read_world(World& world, SectionReader& in, Referents& known, std::vector<std::string>& warnings) {
  WorldState& state = Access::state(world);
  const Loading loading{world, state, warnings};
  RigidState& rigid = loading.rigid();
  read_settings(loading, in);

  std::array<std::vector<ObjectReader>, kinds.size()> readers;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    SlotPool& slots = *state.slots_of(kinds[i]->kind);
    readers[i] = open_kind(*kinds[i], slots, in);
    known.slot_counts.at(static_cast<std::size_t>(kinds[i]->kind)) = Archivist::generations(slots).size();
  }
  // What is left of a body that is gone, such as a wheel's footing, may still look into its slot.
  const std::uint32_t body_slots = size_of(Archivist::generations(rigid.bodies.slots));
  if (body_slots != 0) rigid.bodies.clear(body_slots - 1);
  rigid.proxies.boxes.resize(body_slots);
  rigid.proxies.paired_boxes.resize(body_slots);

  for (std::size_t i = 0; i < kinds.size(); ++i) add_objects(loading, *kinds[i], readers[i]);
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    for (ObjectReader& object : readers[i]) {
      if (kinds[i]->resume) kinds[i]->resume(loading, object);
      object.finish();
    }
  }
  in.logical("events", state.common.events);
  rigid.events = in.logical<std::vector<Event>>("pending_events");
  read_rigid_relations(loading, in);
  read_point_contacts(loading, in);
  in.finish();
  // Trees, plans and schedules are out of date.
  state.restore(state.save());
}

}  // namespace snapshot
}  // namespace visviva::detail
