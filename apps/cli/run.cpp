#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/divergence.hpp"
#include "cli/molecule_report.hpp"
#include "cli/molecule_times.hpp"
#include "cli/outputs.hpp"
#include "cli/progress_bar.hpp"
#include "cli/signals.hpp"
#include "cli/sweep.hpp"
#include "io/input_file.hpp"
#include "io/platform.hpp"
#include "io/records/event_writer.hpp"
#include "io/records/recorder.hpp"
#include "io/records/state_writers.hpp"
#include "io/records/telemetry_writer.hpp"
#include "io/replay/viewer_page.hpp"
#include "io/scene/changes.hpp"
#include "io/sensors/writer.hpp"
#include "io/snapshot/file.hpp"
#include "io/text/text.hpp"
#include "visviva/animation.hpp"
#include "visviva/molecule_files.hpp"
#include "visviva/replay.hpp"

namespace visviva::detail::cli {
namespace {

using Clock = std::chrono::steady_clock;

// The nearest whole number, but a duration above zero takes at least one.
std::uint64_t count_steps(const Scene& scene, const World& world, std::vector<std::string>& warnings) {
  if (scene.duration == Time{}) return 0;
  const StepGrid grid = final_step_grid(scene, StepGrid::of(world));
  const auto earlier = static_cast<double>(world.step_count());
  const double exact = grid.steps_at(world.time() + scene.duration) - earlier;
  const double whole = std::max(1.0, std::round(exact));
  if (std::abs(whole - exact) > 0.01) {
    warnings.push_back(fmt::format("the duration of {} is not a whole number of steps of {}, so the run ends at {}",
                                   rounded(to_si(scene.duration), "s"), rounded(to_si(grid.step), "s"),
                                   rounded(to_si(grid.time_at(earlier + whole)), "s")));
  }
  return static_cast<std::uint64_t>(whole);
}

Recorder make_recorder(const World& world, std::span<const Change> changes, const Options& options) {
  try {
    return {world, options.only, changes};
  } catch (const Error& error) {
    throw Error(fmt::format("{}: --only: {}", printable(options.file), error.what()));
  }
}

std::optional<Replay> make_replay(const Scene& scene, const Options& options) {
  if (!options.html) return std::nullopt;
  if (viewer_page().empty()) throw Failure(fmt::format("--html: {}", no_viewer_complaint));
  ReplayDef def{.colors = scene.colors, .visuals = scene.visuals};
  if (scene.world.name.empty()) def.name = path_text(std::filesystem::path(options.file).stem());
  def.max_bytes = options.html_bytes.value_or(def.max_bytes);
  return Replay(def);
}

Json components(const Vec3& v) { return {v.x, v.y, v.z}; }

Json joint_report(const World& world) {
  Json report = Json::object();
  for (const Joint& joint : world.joints()) {
    report[joint.name()] = {{"position", to_si(joint.position())},
                            {"velocity", to_si(joint.velocity())},
                            {"force_n", components(to_si(joint.force()))},
                            {"torque_nm", components(to_si(joint.torque()))}};
  }
  return report;
}

Json molecule_reports(const World& world) {
  Json report = Json::object();
  for (const Molecules& set : world.molecule_sets()) report[set.name()] = molecule_report(set);
  return report;
}

std::string objects_in(const World& world) {
  const std::vector<Body> bodies = world.bodies();
  std::string text =
      fmt::format("{} ({} asleep), {}", counted(bodies.size(), "body", "bodies"),
                  std::ranges::count_if(bodies, &Body::asleep), counted(world.points().size(), "point", "points"));
  const auto add = [&](std::size_t count, std::string_view one, std::string_view many) {
    if (count > 0) text += ", " + counted(count, one, many);
  };
  add(world.characters().size(), "character", "characters");
  add(world.cars().size(), "car", "cars");
  add(world.emitters().size(), "emitter", "emitters");
  add(world.projectiles().size(), "projectile", "projectiles");
  add(world.cloths().size(), "cloth", "cloths");
  add(world.soft_bodies().size(), "soft body", "soft bodies");
  add(world.sensors().size(), "sensor", "sensors");
  add(count_atoms(world), "atom", "atoms");
  return text;
}

class Run {
 public:
  Run(const Options& options, OpenedWorld loaded)
      : options_(options),
        scene_(std::move(loaded.scene)),
        warnings_(scene_.warnings),
        world_(std::move(loaded.world)),
        start_time_(world_.time()),
        first_step_(world_.step_count()),
        steps_(count_steps(scene_, world_, warnings_)),
        names_(object_names(world_)),
        advice_(world_),
        recorder_(make_recorder(world_, scene_.changes, options)),
        replay_(make_replay(scene_, options)) {
    check_times_suit_atoms(scene_, world_, options.file);
    names_.merge(loaded.former_names);
    if (options.gltf) animation_.emplace(AnimationDef{.colors = scene_.colors, .visuals = scene_.visuals});
    if (options.xyz && world_.molecule_sets().empty())
      throw Error(printable(options.file) + ": --xyz: the scene has no [molecules]");
    if (options.telemetry && world_.cars().empty())
      throw Error(printable(options.file) + ": --telemetry: the scene has no [[car]]");
    if (options.out && world_.sensors().empty())
      throw Error(printable(options.file) + ": --out: the scene has no [[sensor]]");
    if (options.save && !is_snapshot_file(*options.save) && *options.save != "-")
      warnings_.emplace_back("--save: only a file whose name ends in .vvs is taken for a snapshot");
    for (const std::string& name : recorder_.immovable()) {
      warnings_.push_back(fmt::format("--only: {} cannot move, so it has no rows", in_double_quotes(name)));
    }
  }

  void execute() {
    print_warnings(warnings_);
    defer_interruptions();
    if (prints_table()) {
      simulate_into_table();
    } else {
      simulate_and_report();
    }
    if (diverged_ > 0) throw Failure(divergence());
  }

 private:
  void simulate_and_report() {
    Outputs outputs(options_);
    simulate_into(outputs);
    if (diverged_ > 0) warnings_.push_back(divergence());
    if (options_.json) {
      print_json(report());
    } else if (!outputs.take_standard_output()) {
      print(summary());
    }
  }

  [[nodiscard]] bool prints_table() const {
    constexpr std::size_t most_objects = 10;
    constexpr std::uint64_t most_rows = 10'000;
    const std::size_t objects = recorder_.names().size();
    return !options_.csv && !options_.out && !options_.events && !options_.xyz && !options_.telemetry &&
           !options_.html && !options_.gltf && !options_.save && !options_.json && objects > 0 &&
           objects <= most_objects && objects * (steps_ / options_.every) <= most_rows;
  }

  void simulate_into_table() {
    OutputFile out(stdout, "standard output");
    StateTableWriter table(out, recorder_.names());
    simulate(!platform::is_terminal(stdout), [&] {
      if (is_recorded_step()) table.write(time(), recorder_.read());
    });
    out.commit();
  }

  void simulate_into(Outputs& outputs) {
    std::optional<StateCsvWriter> states;
    std::optional<EventCsvWriter> events;
    std::optional<SensorWriter> sensors;
    if (options_.out) sensors.emplace(world_, names_, path_from_text(*options_.out));
    std::optional<TelemetryWriter> telemetry;
    if (outputs.telemetry()) telemetry.emplace(*outputs.telemetry(), recorder_.cars());
    if (outputs.csv()) states.emplace(*outputs.csv(), recorder_.names());
    if (outputs.events()) events.emplace(*outputs.events(), names_);
    simulate(!outputs.take_standard_output(), [&] {
      if (states && is_recorded_step()) states->write(time(), recorder_.read());
      // Those of the step before a snapshot belong to the run that took it.
      if (events && steps_taken() > 0) events->write(time(), world_.events());
      if (outputs.xyz() && is_recorded_step()) write_atoms(*outputs.xyz());
      if (telemetry && is_recorded_step()) telemetry->write(time());
      if (sensors) sensors->write();
      if (replay_ && is_recorded_step()) replay_->record(world_);
      if (animation_ && is_recorded_step()) animation_->record(world_);
    });
    if (replay_) write_replay(*outputs.html());
    if (animation_) write_animation(*outputs.gltf());
    // It may be meant to replace the only one that still holds what was lost.
    if (diverged_ > 0) outputs.drop_snapshot();
    if (outputs.snapshot()) write_snapshot(*outputs.snapshot());
    if (sensors) sensors->commit();
    outputs.commit();
  }

  void write_atoms(OutputFile& file) const {
    for (const Molecules& set : world_.molecule_sets()) file.write(xyz_frame(set, time()));
  }

  void write_replay(OutputFile& file) {
    const ReplayPage page = replay_->page();
    file.write(page.html);
    for (const std::string& notice : page.warnings) print_warnings({warnings_.emplace_back("--html: " + notice)});
  }

  void write_animation(OutputFile& file) {
    const AnimationFile made = extension_of(*options_.gltf) == ".glb" ? animation_->glb() : animation_->gltf();
    file.write(made.bytes);
    for (const std::string& warning : made.warnings) print_warnings({warnings_.emplace_back("--gltf: " + warning)});
  }

  /// One that was interrupted is meant to run for the time that was left.
  void write_snapshot(OutputFile& file) {
    if (steps_taken() < steps_) scene_.duration = std::max(start_time_ + scene_.duration - time(), Time{});
    ObjectNames gone = names_;
    std::erase_if(gone, [&](const auto& entry) { return world_.contains(entry.first); });
    file.write(encode_snapshot(world_, scene_, gone));
  }

  /// Calls `record` at the start and after every step. An interruption makes the step in hand the last.
  template <class Record>
  void simulate(bool shows_progress, const Record& record) {
    ProgressBar progress(steps_);
    is_over_ = steps_ == 0;
    record();
    while (!is_over_) {
      const Clock::time_point start = Clock::now();
      world_.step();
      stepping_ += Clock::now() - start;
      is_over_ = steps_taken() == steps_ || interrupted();
      note_divergence();
      record();
      if (shows_progress) progress.update(steps_taken());
    }
  }

  void note_divergence() {
    for (const Event& event : world_.events()) {
      if (event.type == EventType::Diverge && diverged_++ == 0)
        first_divergence_ = advice_.explain(event.a, names_.at(event.a), world_);
    }
  }

  [[nodiscard]] std::string divergence() const {
    const std::string others = diverged_ > 1 ? " and " + counted(diverged_ - 1, "other", "others") : "";
    return fmt::format("{}: {}. The run went on without it{}{}", printable(options_.file), first_divergence_, others,
                       options_.save ? ", and no snapshot was saved" : "");
  }

  [[nodiscard]] bool is_recorded_step() const {
    return world_.step_count() % options_.every == 0 || steps_taken() == 0 || is_over_;
  }
  [[nodiscard]] std::uint64_t steps_taken() const { return world_.step_count() - first_step_; }
  [[nodiscard]] Time time() const { return world_.time(); }
  [[nodiscard]] std::string hash() const { return fmt::format("{:016x}", world_.state_hash()); }
  [[nodiscard]] double ms_per_step() const {
    const auto steps = static_cast<double>(steps_taken());
    return steps == 0 ? 0 : std::chrono::duration<double, std::milli>(stepping_).count() / steps;
  }

  [[nodiscard]] Json report() const {
    return {{"steps", steps_taken()},
            {"time_s", to_si(time())},
            {"ms_per_step", ms_per_step()},
            {"threads", world_.threads()},
            {"simd", world_.simd()},
            {"state_hash", hash()},
            {"bodies", world_.bodies().size()},
            {"points", world_.points().size()},
            {"cars", world_.cars().size()},
            {"emitters", world_.emitters().size()},
            {"projectiles", world_.projectiles().size()},
            {"cloths", world_.cloths().size()},
            {"soft_bodies", world_.soft_bodies().size()},
            {"sensors", world_.sensors().size()},
            {"atoms", count_atoms(world_)},
            {"kinetic_energy_j", to_si(world_.kinetic_energy())},
            {"potential_energy_j", to_si(world_.potential_energy())},
            {"joints", joint_report(world_)},
            {"molecules", molecule_reports(world_)},
            {"warnings", warnings_}};
  }

  [[nodiscard]] std::string summary() const {
    std::string text = fmt::format("Objects:          {}\n", objects_in(world_));
    text += fmt::format("Simulated:        {} in {}\n", rounded(to_si(time() - start_time_), "s"),
                        counted(steps_taken(), "step", "steps"));
    if (first_step_ != 0) text += fmt::format("Ended at:         {}\n", rounded(to_si(time()), "s"));
    text += fmt::format("Speed:            {:.3g} ms a step, with {} and {}\n", ms_per_step(),
                        counted(world_.threads(), "thread", "threads"), world_.simd());
    text += fmt::format("Kinetic energy:   {}\n", rounded(to_si(world_.kinetic_energy()), "J"));
    text += fmt::format("Potential energy: {}\n", rounded(to_si(world_.potential_energy()), "J"));
    for (const Molecules& set : world_.molecule_sets()) text += molecule_summary(set);
    return text + fmt::format("State hash:       {}\n", hash());
  }

  const Options& options_;
  Scene scene_;
  std::vector<std::string> warnings_;
  World world_;
  Time start_time_;
  std::uint64_t first_step_;
  /// How many it is meant to take.
  std::uint64_t steps_;
  bool is_over_ = false;
  ObjectNames names_;
  DivergenceAdvice advice_;
  std::size_t diverged_ = 0;
  std::string first_divergence_;
  Recorder recorder_;
  std::optional<Replay> replay_;
  std::optional<Animation> animation_;
  Clock::duration stepping_{};
};

}  // namespace

void run(const Options& options) {
  if (options.map_inputs) die_with_parent();
  const InputRedirect inputs(input_locator(options));
  Run run(options, load_world(options.file, options.settings, options.execution));
  run.execute();
}

}  // namespace visviva::detail::cli
