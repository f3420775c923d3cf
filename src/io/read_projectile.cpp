#include "io/read_projectile.hpp"

#include "ballistics/projectile_fields.hpp"
#include "io/read_fields.hpp"

namespace visviva::detail {

Colored<ProjectileDef> read_projectile(const Entry& entry, const ShapeLibrary& library) {
  Colored<ProjectileDef> read;
  read_fields(entry, library, read.def, read.keys);
  return read;
}

std::vector<TableInfo> projectile_file_keys() { return {table_info<ColorKeys<ProjectileDef>>()}; }

}  // namespace visviva::detail
