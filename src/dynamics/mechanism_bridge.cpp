#include "dynamics/mechanism_bridge.hpp"

namespace visviva::detail {

using Member = Mechanism::Member;

template <class Visit>
void MechanismBridge::for_members(Mechanism& mechanism, const Visit& visit) const {
  for (Member& member : mechanism.members())
    if (member.inertia) visit(member, schedule_.slot_of(member.body));
}

// A slot is given a member's true velocities. Others change them by the inertia as it was turned when the step began,
// which tells what impulse they meant. That acts on the member as those of its joints do, or else it would do work.
void MechanismBridge::read(Member& member, const Vec3d& velocity, const Vec3d& angular_velocity) {
  const Vec3d change = angular_velocity - to_double(to_float(member.motion.angular_velocity));
  member.motion.velocity = velocity;
  member.motion.angular_velocity += member.response * (member.first_tensor * change);
}

void MechanismBridge::read(Mechanism& mechanism) const {
  for_members(mechanism, [&](Member& member, std::uint32_t slot) {
    read(member, to_double(context_.bodies[slot].velocity.value),
         to_double(context_.bodies[slot].angular_velocity.value));
  });
}

void MechanismBridge::write(const Member& member, std::uint32_t slot) const {
  context_.bodies[slot].velocity.value = to_float(member.motion.velocity);
  context_.bodies[slot].angular_velocity.value = to_float(member.motion.angular_velocity);
}

/// Called with −1 before the joints act and with 1 after, it adds what they did to the loans.
void MechanismBridge::book_loans(Mechanism& mechanism, float sign) const {
  for_members(mechanism, [&](const Member& member, std::uint32_t slot) {
    loans_[slot].velocity.value += to_float(member.motion.velocity) * sign;
    loans_[slot].angular_velocity.value += to_float(member.motion.angular_velocity) * sign;
  });
}

void MechanismBridge::begin(Mechanism& mechanism) const {
  mechanism.begin(state_, state_.settings.step / group_.substeps);
  for_members(mechanism, [&](const Member&, std::uint32_t slot) {
    loans_[slot] = {};
    context_.body_blocks[slot / block_size].steady_share.at[slot % block_size] = 1;
  });
}

void MechanismBridge::lend(Mechanism& mechanism) const {
  if (context_.bounced) {
    for_members(mechanism, [&](Member& member, std::uint32_t slot) {
      Transform& pose = member.motion.pose;
      pose.position += to_double(context_.bodies[slot].shift.value - loans_[slot].shift.value);
      pose.rotation =
          rotation_by(to_double(context_.bodies[slot].turn.value - loans_[slot].turn.value)) * pose.rotation;
    });
    mechanism.measure_anew();
  }
  read(mechanism);
  for_members(mechanism, [&](const Member&, std::uint32_t slot) {
    loans_[slot] = {.shift = context_.bodies[slot].shift, .turn = context_.bodies[slot].turn};
  });
  book_loans(mechanism, -1);
  mechanism.repeat_last_impulses();
  book_loans(mechanism, 1);
  for_members(mechanism, [&](const Member& member, std::uint32_t slot) { write(member, slot); });
}

void MechanismBridge::move(Mechanism& mechanism) const {
  // Half of the steady part of the kick is held back until after the move.
  const auto half_kicks = [&](std::uint32_t slot) {
    const BodyBlock& block = context_.body_blocks[slot / block_size];
    return std::pair(get_lane(block.last_kick, slot % block_size) * 0.5F,
                     get_lane(block.last_angular_kick, slot % block_size) * 0.5F);
  };
  for_members(mechanism, [&](Member& member, std::uint32_t slot) {
    const SolverBody& body = context_.bodies[slot];
    const auto [linear, angular] = half_kicks(slot);
    read(member, to_double(body.velocity.value - loans_[slot].velocity.value) - to_double(linear),
         to_double(body.angular_velocity.value) - to_double(angular));
    member.motion.angular_velocity -= to_double(loans_[slot].angular_velocity.value);
  });
  mechanism.move();
  for_members(mechanism, [&](const Member& member, std::uint32_t slot) {
    SolverBody& body = context_.bodies[slot];
    const Transform& start = state_.bodies.motion[member.body].pose;
    const auto [linear, angular] = half_kicks(slot);
    write(member, slot);
    body.velocity.value += linear;
    body.angular_velocity.value += angular;
    body.shift.value = loans_[slot].shift.value = to_float(member.motion.pose.position - start.position);
    loans_[slot].turn.value += to_float(member.motion.angular_velocity) * context_.substep;
    body.turn = loans_[slot].turn;

    set_lane(context_.body_blocks[slot / block_size].rotation, slot % block_size,
             member.motion.pose.rotation * conjugate(start.rotation));
  });
}

void MechanismBridge::settle(Mechanism& mechanism) const {
  read(mechanism);
  mechanism.settle();
  for_members(mechanism, [&](const Member& member, std::uint32_t slot) { write(member, slot); });
}

bool MechanismBridge::answer_contacts(Mechanism& mechanism, bool last) const {
  // In m/s. Less is left to the next substep.
  constexpr double blow = 0.005;
  bool struck = false;
  for_members(mechanism, [&](const Member& member, std::uint32_t slot) {
    const Vec3d change = to_double(context_.bodies[slot].velocity.value) - member.motion.velocity;
    struck |= dot(change, change) > blow * blow;
  });
  if (!struck) return false;
  read(mechanism);
  book_loans(mechanism, -1);
  mechanism.answer_contacts(last);
  book_loans(mechanism, 1);
  for_members(mechanism, [&](const Member& member, std::uint32_t slot) {
    const SolverBody before = context_.bodies[slot];
    write(member, slot);
    const Vec3f linear = context_.bodies[slot].velocity.value - before.velocity.value;
    const Vec3f angular = context_.bodies[slot].angular_velocity.value - before.angular_velocity.value;
    // The warm start is for the contacts' share alone.
    BodyBlock& block = context_.body_blocks[slot / block_size];
    const std::uint32_t lane = slot % block_size;
    set_lane(block.velocity, lane, get_lane(block.velocity, lane) + linear);
    set_lane(block.angular_velocity, lane, get_lane(block.angular_velocity, lane) + angular);
  });
  return true;
}

void MechanismBridge::end(Mechanism& mechanism, Motion* results) const {
  read(mechanism);
  for_members(mechanism, [&](const Member& member, std::uint32_t slot) { results[slot] = member.motion; });
  mechanism.end(state_);
}

}  // namespace visviva::detail
