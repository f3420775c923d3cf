#pragma once

#include <memory>
#include <vector>

#include "dynamics/mechanism.hpp"
#include "dynamics/substep_client.hpp"

namespace visviva::detail {

/// Decides how each joint is solved. It follows from the state alone, and is kept until the joints change.
///
/// Bodies that joints connect are a mechanism. It is solved directly where iterating would show: if it is anchored,
/// driven, geared or looped, very unequal in mass, or tiny. Other mechanisms, such as ragdolls, and those too dense to
/// factor cheaply, such as nets, are iterated on vector instructions along with the contacts.
class JointPlan {
 public:
  /// Iterated joints of one color share no dynamic body, but for those of the last.
  static constexpr std::uint8_t overflow_color = 64;

  struct Place {
    /// Null for a joint that is iterated.
    Mechanism* mechanism = nullptr;
    std::uint8_t color = 0;
    /// It counts turns or has a motor, so it needs a look after each step.
    bool watched = false;
    /// Joints of one kind have the same rows.
    std::uint32_t kind = 0;
  };

  /// Sets `state.regroup` if anything changes.
  void update(RigidState& state);

  /// Of each joint that has a dynamic body: iterated ones by color and kind, and then mechanism by mechanism.
  [[nodiscard]] std::span<const Coupling> couplings() const { return couplings_; }
  [[nodiscard]] std::size_t iterated_count() const { return iterated_count_; }
  [[nodiscard]] const Place& place_of(std::uint32_t joint) const { return places_[joint]; }

 private:
  void add_iterated(const RigidState& state, std::vector<Coupling>& joints);
  void add_direct(const RigidState& state, std::span<const Coupling> joints, std::unique_ptr<Mechanism> mechanism);

  std::vector<Coupling> couplings_;
  std::size_t iterated_count_ = 0;
  std::vector<Place> places_;
  std::vector<std::unique_ptr<Mechanism>> mechanisms_;
};

}  // namespace visviva::detail
