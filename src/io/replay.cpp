#include "visviva/replay.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

#include "io/output_file.hpp"
#include "io/replay_page.hpp"
#include "io/scene_tables.hpp"
#include "io/viewer_page.hpp"
#include "units/raw.hpp"
#include "world/handles.hpp"

namespace visviva {

using namespace detail;

namespace {

/// A page holds some 5 % of what its frames take in memory, so there is no use in keeping more.
constexpr std::size_t memory_per_page_byte = 18;

Drawing depict(const WorldState& world) {
  Drawing drawing;
  for (const Feature* feature : world.features.all) feature->depict(drawing);
  const Totals totals = world.totals();
  drawing.series.insert(drawing.series.begin(),
                        {{"kinetic", from_si<Energy>(totals.kinetic_energy), "Energy"},
                         {"potential", from_si<Energy>(totals.potential_energy), "Energy"},
                         {"total", from_si<Energy>(totals.kinetic_energy + totals.potential_energy), "Energy"},
                         {"Momentum", with_unit<Momentum>(totals.momentum)}});
  return drawing;
}

std::string label_of(const WorldState& world, ObjectId object) {
  std::string name = world.contains(object) ? world.common.names.of(object) : "";
  return name.empty() ? fmt::format("{} {}", noun_for(object.kind), object.index) : name;
}

}  // namespace

struct Replay::State {
  ReplayDef def;
  std::map<ObjectId, Color> colors_by_id;
  replay::Heading heading;
  replay::Recording recording{def.max_bytes * memory_per_page_byte};

  [[nodiscard]] std::optional<Color> color_of(ObjectId object, const std::string& name) const {
    if (const auto found = colors_by_id.find(object); found != colors_by_id.end()) return found->second;
    if (def.colors.empty()) return std::nullopt;
    auto found = def.colors.find(name);
    if (found == def.colors.end()) found = def.colors.find(std::string(without_copy_index(name)));
    return found == def.colors.end() ? std::nullopt : std::optional(found->second);
  }

  /// Gives a thing the name and color of its object.
  void identify(replay::Thing& thing, const WorldState& world) const {
    if (thing.object == ObjectId{}) return;
    const std::string label = label_of(world, thing.object);
    std::optional<Color>& color = thing.style.look.color;
    if (!color) color = color_of(thing.object, label);
    std::string& name = thing.style.plot.empty() ? thing.name : thing.style.plot;
    name = name.empty() ? label : label + "." + name;
  }
};

Replay::Replay(const ReplayDef& def) {
  if (viewer_page().empty()) throw Error(std::string(no_viewer_complaint));
  constexpr std::size_t least = 1'000'000;
  // A browser's strings cannot be much longer.
  constexpr std::size_t most = 200'000'000;
  if (def.max_bytes < least || def.max_bytes > most)
    throw Error(fmt::format("max_bytes = {} must be from {} to {}", def.max_bytes, least, most), "max_bytes");
  state_ = std::make_unique<State>(State{.def = def});
}

Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

Replay::State& Replay::state() {
  if (!state_) throw Error("this replay has been moved from");
  return *state_;
}

void Replay::set_color(const ObjectRef& object, Color color) {
  if (object.id != ObjectId{}) {
    state().colors_by_id[object.id] = color;
  } else {
    state().def.colors[object.name] = color;
  }
}

void Replay::record(const World& world, const Drawing& extra) {
  const DefaultFloatMode mode;
  State& self = state();
  const WorldState& source = Access::state(world);
  // A new sensor takes its first reading when it is asked for one.
  for (const Sensor& sensor : world.sensors()) std::ignore = sensor.reading_count();
  replay::Frame frame{.time = source.time()};
  frame.add(depict(source));
  frame.add(extra);
  for (replay::Thing& thing : frame.things) self.identify(thing, source);
  self.heading.title = self.def.name.empty() ? source.common.def.name : self.def.name;
  self.heading.flat = source.common.def.plane.has_value();
  self.recording.add(std::move(frame));
}

ReplayPage Replay::page() {
  const DefaultFloatMode mode;
  State& self = state();
  self.recording.flush();
  if (self.recording.times().empty()) throw Error("the replay has no frames; call record first");
  return replay::make_page(self.recording, self.heading, self.def.max_bytes);
}

std::vector<std::string> Replay::write(const std::filesystem::path& file) {
  ReplayPage made = page();
  OutputFile out(file);
  out.write(made.html);
  out.commit();
  return std::move(made.notices);
}

}  // namespace visviva
