#include "world/schema.hpp"

#include "environment/environment_fields.hpp"
#include "world/features.hpp"
#include "world/world_fields.hpp"

namespace visviva::detail {

std::vector<TableInfo> world_schema() {
  std::vector<TableInfo> tables{table_info<WorldDef>(), table_info<AirDef>(), table_info<WaterDef>()};
  const Features features{SimdTarget()};
  for (const Feature* feature : features.all) feature->schema(tables);
  return tables;
}

}  // namespace visviva::detail
