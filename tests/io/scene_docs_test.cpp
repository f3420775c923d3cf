// The key tables of docs/scene-file.md come from the schema. To rewrite them, run these tests with
// VISVIVA_UPDATE_DOCS=1 in the environment.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "io/scene/schema.hpp"
#include "io/scratch_folder.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* page_path = VISVIVA_SOURCE_DIR "/docs/scene-file.md";

std::string shown(const Json& value) {
  if (value.is_number() && value.get<double>() == UINT32_MAX) return "0xffffffff";
  if (value.is_number()) return fmt::format("{:g}", value.get<double>());
  if (value.is_array()) return fmt::format("[{:g}]", fmt::join(value.get<std::vector<double>>(), ", "));
  return value.dump();
}

std::string value_cell(const Json& field) {
  if (field.contains("choices"))
    return fmt::format("`{}`", fmt::join(field["choices"].get<std::vector<std::string>>(), "`, `"));
  std::string cell = field["kind"];
  if (field.contains("refers_to")) cell = field["refers_to"].get<std::string>() + " name";
  if (field.contains("list")) cell = fmt::format("list of {}s", cell);
  const std::string unit = field.value("unit", "");
  if (field.contains("angular_unit"))
    return fmt::format("{}, {} or {}", cell, unit, field["angular_unit"].get<std::string>());
  return unit.empty() ? cell : fmt::format("{}, {}", cell, unit);
}

std::string default_cell(const Json& field) {
  if (field["required"].get<bool>()) return "required";
  return field.contains("default") ? fmt::format("`{}`", shown(field["default"])) : "";
}

std::string limits_cell(const Json& field) {
  if (field.contains("above")) return fmt::format("above {}", shown(field["above"]));
  if (!field.contains("minimum")) return "";
  if (!field.contains("maximum")) return fmt::format("{} or more", shown(field["minimum"]));
  if (field["minimum"] == -field["maximum"].get<double>()) return fmt::format("±{}", shown(field["maximum"]));
  return fmt::format("{} to {}", shown(field["minimum"]), shown(field["maximum"]));
}

std::string rows(const Json& table, const std::string& prefix = "") {
  std::string text;
  for (const Json& field : table["fields"]) {
    const std::string key = prefix + field["name"].get<std::string>();
    if (key == "name" && table.value("header", "").ends_with(".NAME]")) continue;
    text += fmt::format("| `{}` | {} | {} | {} | {} |\n", key, value_cell(field), default_cell(field),
                        limits_cell(field), field["help"].get<std::string>());
    if (field.contains("fields")) text += rows(field, key + ".");
  }
  return text;
}

TEST(SceneDocs, KeyTablesAreCurrent) {
  const std::string page = contents_of(page_path);
  std::string current = page;
  const Json schema = Json::parse(scene_schema_json());
  for (const auto& [name, table] : schema["tables"].items()) {
    if (table["fields"].empty()) continue;
    const std::string marker = fmt::format("<!-- keys: {} -->\n", name);
    ASSERT_NE(current.find(marker), std::string::npos) << "the page lacks " << marker;
    const std::size_t start = current.find(marker) + marker.size();
    current.replace(start, current.find("<!-- end -->", start) - start,
                    "| Key | Value | Default | Limits | Meaning |\n|---|---|---|---|---|\n" + rows(table));
  }
  if (std::getenv("VISVIVA_UPDATE_DOCS") != nullptr) {  // NOLINT(concurrency-mt-unsafe): nothing sets it
    std::ofstream(page_path, std::ios::binary) << current;
  }
  EXPECT_EQ(contents_of(page_path), current) << "run this test with VISVIVA_UPDATE_DOCS=1";
}

TEST(SceneDocs, TheExampleLoads) {
  const std::string page = contents_of(page_path);
  constexpr std::string_view fence = "```toml\n";
  const std::size_t start = page.find(fence) + fence.size();
  const Scene scene = parse_scene(page.substr(start, page.find("```", start) - start));
  EXPECT_EQ(make_world(scene).bodies().size(), 17);
  EXPECT_TRUE(scene.warnings.empty());
}

}  // namespace
}  // namespace visviva::detail
