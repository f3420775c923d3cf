#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "io/mesh_file.hpp"
#include "io/output_file.hpp"
#include "io/scene_file.hpp"
#include "io/scene_reader.hpp"
#include "io/text.hpp"

namespace visviva::detail::cli {

void convert(const Options& options) {
  if (is_same_file(options.converted, options.file))
    throw Error(printable(options.converted) + " would replace the file that it is made from");
  const Scene scene = is_mesh_file(options.file) ? read_model_as_scene(options.file, options.settings)
                                                 : read_scene_file(options.file, options.settings);
  std::vector<std::string> warnings = scene.warnings;
  for (const std::string& warning : write_scene(scene, options.converted)) warnings.push_back(warning);
  print_warnings(warnings);
  if (options.json)
    print_json({{"bodies", scene.bodies.size()}, {"joints", scene.joints.size()}, {"warnings", warnings}});
}

}  // namespace visviva::detail::cli
