#pragma once

#include <memory>
#include <vector>

#include "molecules/molecule_system.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

class MoleculesFeature final : public Feature {
 public:
  explicit MoleculesFeature(const SimdTarget& target) : simd_(target) {}

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Molecules; }
  [[nodiscard]] SlotPool& slots() override { return slots_; }
  void configure(const WorldDef& def) override;
  [[nodiscard]] std::size_t workload() const override;
  void step(double dt, Team& team, std::vector<Event>& events) override;
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t index, const Vec3d& about) const override;
  /// The boxes and the bonds.
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;

  /// These check their input first, and throw `Error` before they have changed anything.
  MoleculesId add(const MoleculesDef& def, std::uint64_t serial);
  void redefine(std::uint32_t index, const MoleculesDef& def);
  void remove(std::uint32_t index);

  MoleculeSystem& operator[](std::uint32_t index) const { return *systems_[index]; }

 private:
  friend struct Archivist;

  [[nodiscard]] MoleculesId id(std::uint32_t index) const { return {index, slots_.generation(index)}; }

  SimdTarget simd_;
  bool flat_ = false;
  SlotPool slots_;
  std::vector<std::unique_ptr<MoleculeSystem>> systems_;
};

}  // namespace visviva::detail
