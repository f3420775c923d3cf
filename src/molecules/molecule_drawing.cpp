#include "molecules/molecule_drawing.hpp"

#include <utility>
#include <vector>

#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// Small enough to see between the atoms of a solid.
constexpr double radius_per_size = 0.3;

DrawnLines box_edges(const PeriodicBox& box, ObjectId object) {
  DrawnLines edges{.name = "box", .look = {.color = Color{128, 128, 128}, .toggle = "Box"}, .object = object};
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3d second = unit_axis((axis + 1) % 3);
    const Vec3d third = unit_axis((axis + 2) % 3);
    for (const Vec3d& corner : {Vec3d{}, second, third, second + third}) {
      edges.lines.push_back({with_unit<Length>(box.origin() + scale(corner, box.size())),
                             with_unit<Length>(box.origin() + scale(corner + unit_axis(axis), box.size()))});
    }
  }
  return edges;
}

}  // namespace

void draw_molecules(const MoleculeState& state, ObjectId object, Drawing& drawing) {
  const ForceField& field = *state.field;
  std::vector<Vec3d> places(state.atoms.size());
  for (std::uint32_t slot = 0; slot < places.size(); ++slot)
    places[state.atoms.id[slot]] = field.box.wrap(state.atoms.position[slot]);

  const std::size_t first = drawing.points.size();
  for (std::uint32_t kind = 0; kind < field.species_count(); ++kind) {
    const double radius = field.laws.empty() ? 0 : radius_per_size * field.law(kind, kind).size;
    drawing.points.push_back(
        {.name = field.def.species[kind].name, .radius = from_si<Length>(radius), .object = object});
  }
  for (std::uint32_t atom = 0; atom < places.size(); ++atom)
    drawing.points[first + field.species[atom]].points.push_back(with_unit<Length>(places[atom]));

  if (field.box.exists()) drawing.lines.push_back(box_edges(field.box, object));
  if (field.def.bonds.empty()) return;
  DrawnLines bonds{.name = "bonds", .look = {.toggle = "Bonds"}, .object = object};
  bonds.lines.reserve(field.def.bonds.size());
  for (const BondDef& bond : field.def.bonds) {
    const Vec3d& from = places[bond.between[0]];
    bonds.lines.push_back(
        {with_unit<Length>(from), with_unit<Length>(from + field.box.shortest(places[bond.between[1]] - from))});
  }
  drawing.lines.push_back(std::move(bonds));
}

}  // namespace visviva::detail
