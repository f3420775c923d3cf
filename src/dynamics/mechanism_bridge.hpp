#pragma once

#include <vector>

#include "dynamics/mechanism.hpp"
#include "dynamics/schedule.hpp"

namespace visviva::detail {

/// Runs a group's mechanisms in step with its wide solver. Velocities live in the solver's slots, where forces and
/// contacts reach them. Poses live in the mechanisms, and are copied to the slots for contacts and clients to see.
class MechanismBridge {
 public:
  MechanismBridge(RigidState& state, const Schedule& schedule, const Group& group, const SolverContext& context,
                  SolverBody* loans)
      : state_(state), schedule_(schedule), group_(group), context_(context), loans_(loans) {}

  /// Each of these takes one of the group's mechanisms. Different ones may run at once.
  void begin(Mechanism& mechanism) const;
  /// Before the push. Contacts have had their warm start, so the joints lend theirs, or a foot would seem to fly up.
  void lend(Mechanism& mechanism) const;
  /// After the wide solver has moved the bodies, which this overrules.
  void move(Mechanism& mechanism) const;
  void settle(Mechanism& mechanism) const;
  /// After a pass over contacts. If that struck a member, the joints answer and it returns true.
  [[nodiscard]] bool answer_contacts(Mechanism& mechanism, bool last) const;
  /// Writes the results by slot.
  void end(Mechanism& mechanism, Motion* results) const;

 private:
  template <class Visit>
  void for_members(Mechanism& mechanism, const Visit& visit) const;
  static void read(Mechanism::Member& member, const Vec3d& velocity, const Vec3d& angular_velocity);
  void read(Mechanism& mechanism) const;
  void write(const Mechanism::Member& member, std::uint32_t slot) const;
  void book_loans(Mechanism& mechanism, float sign) const;

  RigidState& state_;
  const Schedule& schedule_;
  const Group& group_;
  const SolverContext& context_;
  /// By slot: the velocities lent, and the displacements as last written.
  SolverBody* loans_;
};

}  // namespace visviva::detail
