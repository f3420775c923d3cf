#include "cli/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <string_view>
#include <system_error>

#include "io/text/text.hpp"
#include "visviva/error.hpp"
#include "visviva/version.hpp"

namespace visviva::detail::cli {
namespace {

/// Options that are checked after parsing, as they were typed.
struct Typed {
  std::vector<std::string> settings;
  std::optional<std::string> duration;
  std::optional<std::string> step;
  std::optional<std::string> threads;
  std::optional<std::string> simd;
  std::optional<std::string> every;
  std::optional<std::string> html_size;
  std::optional<std::string> units;
};

// Binding the optional itself would take an empty value for none.
void add_text(CLI::App& command, const char* name, const char* type, std::optional<std::string>& value,
              const char* help) {
  command.add_option_function<std::string>(
             name, [&value](const std::string& text) { value = text; }, help)
      ->type_name(type);
}

void add_repeatable(CLI::App& command, const char* name, const char* type, std::vector<std::string>& values,
                    const char* help) {
  command.add_option(name)
      ->description(help)
      ->type_name(type)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each([&values](const std::string& text) { values.push_back(text); });
}

void add_scene_options(CLI::App& command, Options& options, Typed& typed) {
  command.add_option("FILE", options.file, "A scene (.toml), a model (.gltf, .glb, .urdf) or a snapshot (.vvs)")
      ->type_name("");
  add_repeatable(command, "--set", "KEY=VALUE", typed.settings,
                 "Override a key of the file, such as 'body.ball.mass=2 kg' (repeatable)");
}

void add_run_options(CLI::App& run, Options& options, Typed& typed) {
  add_text(run, "--duration", "TIME", typed.duration, "How long to run, such as '5 s'");
  add_text(run, "--step", "TIME", typed.step, "The length of a step, such as '1/240 s'");
  add_text(run, "--threads", "N", typed.threads, "Threads to use; by default one for each core");
  add_text(run, "--simd", "NAME", typed.simd, "An instruction set from 'visviva info'; by default the best");
  add_text(run, "--csv", "FILE", options.csv, "Write the states of moving objects; - is standard output");
  add_text(run, "--every", "N", typed.every, "Steps between records; the last step is always recorded");
  add_repeatable(run, "--only", "NAME", options.only, "Record only this object, or all its copies (repeatable)");
  add_text(run, "--events", "FILE", options.events, "Write contacts, sleep and waking; - is standard output");
  add_text(run, "--xyz", "FILE", options.xyz, "Write the molecules' trajectory, as extended XYZ; - is standard output");
  add_text(run, "--telemetry", "FILE", options.telemetry,
           "Write the state of cars' wheels and engines; - is standard output");
  add_text(run, "--out", "DIR", options.out, "Write the readings of sensors into this folder");
  add_text(run, "--save", "FILE.vvs", options.save, "Write a snapshot of the end, which run goes on from");
  add_text(run, "--html", "FILE", options.html, "Write a replay in 3D, with plots; - is standard output");
  add_text(run, "--html-size", "MB", typed.html_size, "The size that a replay is thinned to; by default 10");
  add_text(run, "--gltf", "FILE", options.gltf, "Write an animation for Blender: .glb or .gltf; - is standard output");
  run.add_option("--list-inputs", options.list_inputs)->group("");
  run.add_option("--map-inputs", options.map_inputs)->group("");
}

void add_aim_options(CLI::App& aim, Options& options) {
  add_text(aim, "--target", "VECTOR", options.target, "The place to hit, such as '(100, 0, 0) m'");
  add_text(aim, "--target-velocity", "VECTOR", options.target_velocity, "How the target moves from there");
}

void add_car_options(CLI::App& car, Options& options, Typed& typed) {
  add_text(car, "--units", "si|us", typed.units, "The units of the tables and plots; by default si");
  add_text(car, "--cycle", "FILE", options.cycle, "Also drive a cycle: a CSV file of time and speed");
  add_text(car, "--html", "FILE", options.html, "Write the tables and plots as a page; - is standard output");
}

std::uint64_t whole_number(std::string_view option, const std::string& text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
    throw Error(fmt::format("{} {} must be a whole number from {} to {}", option, in_double_quotes(text), least, most));
  }
  return value;
}

std::string usable_simd(const std::string& name) {
  const std::vector<std::string> names = simd_names();
  if (std::ranges::find(names, name) != names.end()) return name;
  throw Error(fmt::format("--simd {} is not an instruction set of this machine, which has: {}", in_double_quotes(name),
                          fmt::join(names, ", ")));
}

void interpret(const Typed& typed, Options& options) {
  for (const std::string& text : typed.settings)
    options.settings.push_back({text, fmt::format("--set '{}'", excerpt(text))});
  if (typed.step) options.settings.push_back({"world.step=" + *typed.step, "--step"});
  if (typed.duration) options.settings.push_back({"world.duration=" + *typed.duration, "--duration"});
  if (typed.threads) options.execution.threads = static_cast<int>(whole_number("--threads", *typed.threads, 0, 1024));
  if (typed.simd) options.execution.simd = usable_simd(*typed.simd);
  if (typed.every) options.every = whole_number("--every", *typed.every, 1, 1'000'000'000'000'000);
  if (typed.units && typed.units != "si" && typed.units != "us")
    throw Error(fmt::format("--units {} must be si or us", in_double_quotes(*typed.units)));
  options.us_units = typed.units == "us";
  if (options.out && (options.out->empty() || *options.out == "-" || options.out->starts_with("--")))
    throw Error("--out needs the name of a folder");
  if (typed.html_size) {
    if (!options.html) throw Error("--html-size needs --html");
    options.html_bytes = whole_number("--html-size", *typed.html_size, 1, 200) * 1'000'000;
  }
}

void reject_leftovers(const CLI::App& app, const CLI::App* command) {
  const std::vector<std::string> leftovers = app.remaining(true);
  const auto first = std::ranges::find_if(leftovers, [](const std::string& word) { return word != "--"; });
  if (first == leftovers.end()) return;
  const std::string word = first->substr(0, first->find('='));
  const bool is_option = word.starts_with('-');
  if (!is_option && command != nullptr) {
    throw Error(in_double_quotes(*first) +
                " is one argument too many; a value with a space needs quotes, as in --duration '5 s'");
  }
  if (is_option && command != nullptr && app.remaining_size() > 0) {
    throw Error(in_double_quotes(word) + " is out of place: a command comes before its options; see visviva --help");
  }
  std::vector<std::string> known;
  if (is_option) {
    for (const CLI::Option* option : (command != nullptr ? *command : app).get_options()) {
      if (option->nonpositional() && !option->get_group().empty()) known.push_back(option->get_name());
    }
  } else {
    for (const CLI::App* each : app.get_subcommands({})) known.push_back(each->get_name());
  }
  const std::vector<std::string_view> candidates(known.begin(), known.end());
  throw Error(fmt::format("{} is an unknown {}{}", in_double_quotes(word), is_option ? "option" : "command",
                          suggestion(word, candidates, is_option ? "options" : "commands")));
}

}  // namespace

Options parse_options(int argc, const char* const* argv) {
  Options options;
  Typed typed;
  CLI::App app("Visviva, a real-time 3D physics engine", "visviva");
  app.allow_extras()->allow_windows_style_options(false)->require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("visviva {}", version()), "Print the version");
  app.footer("Exit status: 0 done, 1 the job could not be done, 2 bad input or usage.");

  CLI::App* run = app.add_subcommand("run", "Simulate a scene");
  add_scene_options(*run, options, typed);
  add_run_options(*run, options, typed);
  CLI::App* check = app.add_subcommand("check", "Report what a scene holds, without running it");
  add_scene_options(*check, options, typed);
  CLI::App* convert = app.add_subcommand("convert", "Write a scene or a model in another format");
  add_scene_options(*convert, options, typed);
  convert->add_option("OUT", options.converted, "What to write: .toml, .gltf, .glb, .urdf or .vvs")->type_name("");
  CLI::App* aim = app.add_subcommand("aim", "Find launch angles for a scene's first projectile");
  add_scene_options(*aim, options, typed);
  add_aim_options(*aim, options);
  CLI::App* car = app.add_subcommand("car", "Put a scene's first car through tests on a flat track");
  add_scene_options(*car, options, typed);
  add_car_options(*car, options, typed);
  // Only for the help: main hands it over before any parsing.
  const CLI::App* sweep = app.add_subcommand("sweep", "Run a scene over a grid or a random sample of parameters");
  CLI::App* info = app.add_subcommand("info", "Print the version, threads and instruction sets");
  info->add_flag("--schema", options.schema, "Print every key of a scene file, as JSON");
  for (CLI::App* command : {run, check, convert, aim, car, info}) {
    command->add_flag("--json", options.json, "Print one JSON object and nothing else");
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& answer) {
    return {.text = std::string(answer.what()) + '\n'};
  } catch (const CLI::CallForHelp&) {
    return {.text = app.help()};
  } catch (const CLI::ParseError& error) {
    throw Error(printable(error.what()) + "; see visviva --help");
  }

  const CLI::App* command = app.get_subcommands().empty() ? nullptr : app.get_subcommands().front();
  reject_leftovers(app, command);
  if (command == nullptr) throw Error("a command is needed, as in: visviva run scene.toml; see visviva --help");
  if (command == sweep) throw Error("sweep must be the first argument; see visviva sweep --help");
  if (command == info) return {.command = Command::Info, .json = options.json, .schema = options.schema};
  if (options.file.empty())
    throw Error(fmt::format("a file is needed, as in: visviva {} scene.toml", command->get_name()));
  options.command = command == run ? Command::Run : Command::Check;
  if (command == car) options.command = Command::Car;
  if (command == convert) {
    if (options.converted.empty()) throw Error("two files are needed, as in: visviva convert scene.toml scene.glb");
    options.command = Command::Convert;
  }
  if (command == aim) {
    if (!options.target) throw Error("a target is needed, as in: visviva aim scene.toml --target '(100, 0, 0) m'");
    options.command = Command::Aim;
  }
  interpret(typed, options);
  return options;
}

}  // namespace visviva::detail::cli
