#pragma once

#include "character/character_step.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

class CharacterFeature final : public Feature {
 public:
  CharacterFeature(RigidSystem& rigid, BodyQueries& queries) : rigid_(rigid), queries_(queries) {}

  void schema(std::vector<TableInfo>& tables) const override;
  [[nodiscard]] ObjectKind kind() const override { return ObjectKind::Character; }
  [[nodiscard]] SlotPool& slots() override { return state_.slots; }
  void configure(const WorldDef& def) override;
  [[nodiscard]] std::size_t workload() const override { return 0; }
  void prepare_step() override;
  void step(double dt, Team& team, std::vector<Event>& events) override;
  [[nodiscard]] std::shared_ptr<const void> save() const override;
  void restore(const void* saved) override;
  void hash(Hasher& hasher) const override;
  [[nodiscard]] Totals totals(std::uint32_t /*index*/, const Vec3d& /*about*/) const override { return {}; }
  /// Its stand-in is drawn with the bodies.
  void draw(std::vector<DebugLine>& /*lines*/) const override {}
  void depict(Drawing& drawing) const override;

  /// These check their input first, and throw `Error` before they have changed anything.
  CharacterId add(const CharacterDef& def, std::uint64_t serial);
  void redefine(std::uint32_t index, const CharacterDef& def);
  bool jump(std::uint32_t index, double speed);
  void remove(std::uint32_t index);

  const CharacterState& operator[](std::uint32_t index) const { return state_.characters[index]; }
  /// All but the name, which is the world's business.
  [[nodiscard]] CharacterDef definition(std::uint32_t index) const;

 private:
  friend struct Archivist;

  struct State {
    SlotPool slots;
    std::vector<CharacterState> characters;
  };

  [[nodiscard]] CharacterId id(std::uint32_t index) const { return {index, state_.slots.generation(index)}; }
  [[nodiscard]] CharacterStep step_of(std::uint32_t index);
  [[nodiscard]] BodyDef stand_in_for(const CharacterDef& def) const;
  void adopt(std::uint32_t index, const CharacterDef& def);

  RigidSystem& rigid_;
  BodyQueries& queries_;
  State state_;
  Surroundings::Memory memory_;
  std::vector<Journey> journeys_;
  std::vector<std::uint32_t> racers_;
};

}  // namespace visviva::detail
