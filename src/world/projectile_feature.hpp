#pragma once

#include "ballistics/projectile_step.hpp"
#include "dynamics/body_queries.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

class ProjectileFeature final : public Feature {
 public:
  ProjectileFeature(RigidSystem& rigid, const BodyQueries& queries)
      : rigid_(rigid), stand_ins_(queries.stand_ins), obstacles_(rigid) {}

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Projectile; }
  [[nodiscard]] SlotPool& slots() override { return state_.slots; }
  void configure(const WorldDef& def) override;
  [[nodiscard]] std::size_t workload() const override { return state_.slots.live().count(); }
  void prepare_step() override;
  void step(double dt, Team& team, std::vector<Event>& events) override;
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t index, const Vec3d& about) const override;
  void draw(std::vector<DebugLine>& lines) const override;
  void depict(Drawing& drawing) const override;

  /// These two check their input first, and throw `Error` before they have changed anything.
  ProjectileId add(const ProjectileDef& def, std::uint64_t serial);
  void redefine(std::uint32_t index, const ProjectileDef& def);
  void remove(std::uint32_t index);

  const ProjectileState& operator[](std::uint32_t index) const { return state_.projectiles[index]; }
  /// All but the name, which is the world's business.
  [[nodiscard]] ProjectileDef definition(std::uint32_t index) const;
  [[nodiscard]] std::optional<ObjectId> lodged_in(std::uint32_t index) const;

 private:
  friend struct Archivist;

  struct State {
    SlotPool slots;
    std::vector<ProjectileState> projectiles;
  };

  [[nodiscard]] ProjectileId id(std::uint32_t index) const { return {index, state_.slots.generation(index)}; }
  [[nodiscard]] ProjectileState resolve(const ProjectileDef& def) const;
  void confine(ProjectileState& projectile) const;

  RigidSystem& rigid_;
  const StandIns& stand_ins_;
  State state_;
  Obstacles obstacles_;
  PerWorker<PieceSearch> searches_;
  std::vector<std::uint32_t> flying_;
  /// By index.
  std::vector<Stretch> stretches_;
};

}  // namespace visviva::detail
