#pragma once

namespace visviva::detail {

/// The friend through which snapshot files reach private state.
struct Archivist {
  static auto& state(auto& feature) { return feature.state_; }
  static auto& stepper(auto& points) { return *points.stepper_; }
  static auto& systems(auto& molecule_sets) { return molecule_sets.systems_; }
  static auto& mutex(auto& sensors) { return sensors.mutex_; }
  static auto& store(auto& soft) { return soft.store_; }
  static auto& indices(auto& table) { return table.indices_; }
  static auto& free(auto& indices) { return indices.free_; }
  static auto& end(auto& indices) { return indices.end_; }
  static auto& generations(auto& slots) { return slots.generations_; }
  static auto& pairs(auto& table) { return table.pairs_; }
  static auto& first(auto& table) { return table.first_; }
  static auto& colors(auto& contacts) { return contacts.colors_; }
};

}  // namespace visviva::detail
