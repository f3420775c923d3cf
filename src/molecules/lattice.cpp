#include "molecules/lattice.hpp"

#include <span>
#include <string>

#include "molecules/molecules_fields.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

std::span<const Vec3d> basis_of(LatticeType type) {
  static constexpr Vec3d faces[] = {{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}};
  static constexpr Vec3d body[] = {{0, 0, 0}, {0.5, 0.5, 0.5}};
  if (type == LatticeType::FaceCentered) return faces;
  return std::span(body).first(type == LatticeType::BodyCentered ? 2 : 1);
}

Vec3d as_vector(int x, int y, int z) {
  return {static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
}

Vec3d cell_size(const LatticeDef& lattice, const std::optional<Vector3<Length>>& box) {
  if (lattice.spacing && lattice.number_density)
    throw Error("lattice has both number_density and spacing; give one", "lattice");
  if (lattice.spacing) return uniform(to_si(*lattice.spacing));
  if (lattice.number_density)
    return uniform(portable::cbrt(static_cast<double>(basis_of(lattice.type).size()) / to_si(*lattice.number_density)));
  if (!box) throw Error("lattice needs a number_density or a spacing, or a box to fill", "lattice");
  return {to_si(box->x) / lattice.cells[0], to_si(box->y) / lattice.cells[1], to_si(box->z) / lattice.cells[2]};
}

}  // namespace

void expand_lattice(MoleculesDef& def) {
  if (!def.lattice) return;
  const LatticeDef& lattice = *def.lattice;
  if (!def.atoms.empty()) throw Error("lattice cannot be given to a set that has atoms already", "lattice");
  const std::span<const Vec3d> basis = basis_of(lattice.type);
  const auto [nx, ny, nz] = lattice.cells;
  const double count = static_cast<double>(basis.size()) * nx * ny * nz;
  if (count > most_atoms)
    throw Error("lattice.cells would make more than " + std::to_string(most_atoms) + " atoms", "lattice.cells");
  const Vec3d cell = cell_size(lattice, def.box);
  const Vec3d size = scale(cell, as_vector(nx, ny, nz));
  if (!def.box) def.box = with_unit<Length>(size);
  // A box that was typed to a few digits may fall a little short.
  const Vec3d room = raw(*def.box) + cell * 0.01;
  if (!(lower(size, room) == size))
    throw Error("box is smaller than the lattice; leave it out, or leave out the lattice's density", "box");

  def.atoms.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < nx * ny * nz; ++index) {
    const Vec3d corner = as_vector(index % nx, index / nx % ny, index / nx / ny);
    for (const Vec3d& offset : basis) {
      AtomDef atom{.position = def.origin + with_unit<Length>(scale(corner + offset, cell))};
      if (!lattice.species.empty()) atom.species = lattice.species[def.atoms.size() % lattice.species.size()];
      def.atoms.push_back(std::move(atom));
    }
  }
  def.lattice.reset();
}

}  // namespace visviva::detail
