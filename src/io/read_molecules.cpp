#include "io/read_molecules.hpp"

#include "io/read_fields.hpp"
#include "molecules/molecules_fields.hpp"

namespace visviva::detail {

Colored<MoleculesDef> read_molecules(const Entry& entry, const ShapeLibrary& library,
                                     std::vector<std::string>& /*warnings*/) {
  Colored<MoleculesDef> read;
  read_fields(entry, library, read.def, read.keys);
  return read;
}

std::vector<TableInfo> molecules_file_keys() { return {table_info<ColorKeys<MoleculesDef>>()}; }

}  // namespace visviva::detail
