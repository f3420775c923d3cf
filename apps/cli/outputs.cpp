#include "cli/outputs.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "io/file_ledger.hpp"
#include "io/platform.hpp"
#include "io/snapshot/file.hpp"
#include "io/text/text.hpp"

namespace visviva::detail::cli {
namespace {

struct Destination {
  std::string_view option;
  std::string path;
  std::unique_ptr<OutputFile>* file = nullptr;
  /// Set if the path is a name for standard output or error. To replace their file would cut them off from it.
  std::FILE* stream = nullptr;

  [[nodiscard]] std::string text() const { return fmt::format("{} {}", option, printable(path)); }
};

std::FILE* standard_stream(const std::string& path) {
  if (path == "-") return stdout;
  if (platform::is_null_device(path)) return nullptr;
  if (platform::leads_to(path, stdout)) return stdout;
  return platform::leads_to(path, stderr) ? stderr : nullptr;
}

bool collide(const Destination& a, const Destination& b) {
  if (a.stream != nullptr || b.stream != nullptr) return a.stream == b.stream;
  return is_same_file(a.path, b.path) && !platform::is_null_device(a.path);
}

void check_destinations(const std::vector<Destination>& destinations, const Options& options) {
  for (std::size_t i = 0; i < destinations.size(); ++i) {
    const Destination& one = destinations[i];
    // In `--csv --json` the name has been forgotten.
    if (one.path.empty() || one.path.starts_with("--"))
      throw Error(fmt::format("{} needs a file name, or - for standard output", one.option));
    if (one.stream == stdout && options.json) throw Error(one.text() + " and --json cannot both use standard output");
    const bool renews_snapshot = one.option == "--save" && is_snapshot_file(options.file);
    if (one.path != "-" && !renews_snapshot && is_same_file(one.path, options.file))
      throw Error(one.text() + " would replace the scene file");
    for (std::size_t j = 0; j < i; ++j) {
      if (collide(one, destinations[j]))
        throw Error(fmt::format("{} and {} are the same file", destinations[j].text(), one.text()));
    }
  }
}

}  // namespace

Outputs::Outputs(const Options& options) {
  std::vector<Destination> destinations;
  if (options.csv) destinations.push_back({"--csv", *options.csv, &csv_, standard_stream(*options.csv)});
  if (options.events) destinations.push_back({"--events", *options.events, &events_, standard_stream(*options.events)});
  if (options.xyz) destinations.push_back({"--xyz", *options.xyz, &xyz_, standard_stream(*options.xyz)});
  if (options.telemetry)
    destinations.push_back({"--telemetry", *options.telemetry, &telemetry_, standard_stream(*options.telemetry)});
  if (options.html) destinations.push_back({"--html", *options.html, &html_, standard_stream(*options.html)});
  if (options.gltf) destinations.push_back({"--gltf", *options.gltf, &gltf_, standard_stream(*options.gltf)});
  if (options.save) destinations.push_back({"--save", *options.save, &snapshot_, standard_stream(*options.save)});
  check_destinations(destinations, options);
  if (is_snapshot_file(options.file)) FileLedger::allow_replacing(options.file);

  // Streams come first: were one closed, the next file to be opened would take its place.
  for (const Destination& to : destinations) {
    if (to.stream == nullptr) continue;
    *to.file = std::make_unique<OutputFile>(to.stream, to.stream == stdout ? "standard output" : "standard error");
    take_standard_output_ |= to.stream == stdout;
  }
  for (const Destination& to : destinations) {
    if (to.stream == nullptr) *to.file = std::make_unique<OutputFile>(to.path);
  }
}

void Outputs::commit() const {
  for (OutputFile* file : {csv(), events(), xyz(), telemetry(), html(), gltf(), snapshot()}) {
    if (file != nullptr) file->finish();
  }
  for (OutputFile* file : {csv(), events(), xyz(), telemetry(), html(), gltf(), snapshot()}) {
    if (file != nullptr) file->commit();
  }
}

}  // namespace visviva::detail::cli
