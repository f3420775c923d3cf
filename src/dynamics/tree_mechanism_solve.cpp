// The equations of a tree's joints for half a substep, and their solution.
//
// A solve starts from a motion that fits the locks. The joints then change it as little as the members' momenta allow:
// a pass inward gathers the inertia and the lack of momentum behind each joint, and a pass outward hands down the
// change.
#include <algorithm>
#include <tuple>

#include "dynamics/tree_mechanism.hpp"

namespace visviva::detail {
namespace {

using Hold = DirectRow::Hold;

/// A row with no softness resists this many times as much as the mass behind it, so that two may repeat each other.
constexpr double rigidity = 1e9;

double resistance_of(const DirectRow& row, double stride_mass) {
  return row.softness > 0 ? 1 / row.softness : rigidity * stride_mass;
}

}  // namespace

void TreeMechanism::pose_equations(bool moving) {
  const double per_substep = moving ? 1 / h_ : 0;
  for (std::uint32_t i = 1; i < size_of(links_); ++i) {
    Link& link = links_[i];
    const auto undoing = [&](const Vec3d& error, double fastest) {
      return lower(upper(error * -per_substep, uniform(-fastest)), uniform(fastest));
    };
    // The measure of an angle hardly answers to turning when it is nearly half a turn off.
    link.wanted = {undoing(link.now.offset.linear, max_correction(false)),
                   undoing(link.now.offset.angular, max_correction(true) * std::max(link.now.answer, 0.1))};
    link.rate = rate_of(i);
    link.impulse = {};
    for (DirectRow& row : rows_of(link)) row.pose(h_, moving, link.rate);
  }
}

void TreeMechanism::note_free_motion() {
  for (std::uint32_t i = 0; i < size_of(links_); ++i) {
    Link& link = links_[i];
    link.free = {members_[i].motion.velocity, members_[i].motion.angular_velocity};
    link.earlier_effort = 0;
    for (const DirectRow& row : rows_of(link)) link.earlier_effort += row.impulse;
  }
}

void TreeMechanism::fit_to_locks(bool curved) {
  Link& root = links_.front();
  root.fitting = {root.free.linear + cross(root.center, root.free.angular), root.free.angular};
  for (std::uint32_t i = 1; i < size_of(links_); ++i) {
    Link& link = links_[i];
    Screw rates = curved ? link.wanted - link.curvature : link.wanted;
    link.set_along(rates, link.rate);
    const Vec3d turning = link.axes.rotate(rates.angular);
    link.fitting = links_[link.parent].fitting +
                   Screw{link.axes.rotate(rates.linear) + cross(link.anchor, turning), turning} * link.sign;
    const Vec3d& spin = link.fitting.angular;
    const Vec3d linear =
        (link.fitting.linear + cross(spin, link.center) - link.free.linear) * members_[i].inertia->mass;
    link.lack = {linear, members_[i].tensor * (spin - link.free.angular) + cross(link.center, linear)};
  }
}

/// Does nothing if the last factors still hold, as those of a `settle` mostly do for the next `move`.
void TreeMechanism::factor() {
  for (Link& link : links_) {
    double resistance = 0;
    int rigid_rows = 0;
    for (const DirectRow& row : rows_of(link)) {
      if (row.hold != Hold::Free) continue;
      resistance += resistance_of(row, 0);
      rigid_rows += row.softness > 0 ? 0 : 1;
    }
    factored_ &= std::exchange(link.resistance, resistance) == resistance;
    factored_ &= std::exchange(link.rigid_rows, rigid_rows) == rigid_rows;
  }
  if (std::exchange(factored_, true)) return;

  for (std::uint32_t i = 0; i < size_of(links_); ++i) {
    const Member& member = members_[i];
    links_[i].inertia = ScrewInertia(member.inertia ? member.inertia->mass : 0, links_[i].center, member.tensor);
  }
  for (std::uint32_t i = size_of(links_) - 1; i > 0; --i) {
    Link& link = links_[i];
    if (link.freedom != Measure::None) {
      link.stride_momentum = link.inertia * link.stride;
      link.stride_mass = dot(link.stride, link.stride_momentum);
      link.yield = 1 / (link.stride_mass * (1 + rigidity * link.rigid_rows) + link.resistance);
    }
    links_[link.parent].inertia.add_less(link.inertia, link.stride_momentum, link.yield);
  }
  if (members_.front().inertia) links_.front().inertia.factor();
}

/// The mass that a spring's row moves is the inverse of its rate under a unit impulse, with the locks holding.
void TreeMechanism::find_driven_masses() {
  if (std::ranges::none_of(rows_, &DirectRow::pulls)) return;
  for (DirectRow& row : rows_) row.pose_for_mass();
  factor();
  for (const Link& driven : links_) {
    if (std::ranges::none_of(rows_of(driven), &DirectRow::pulls)) continue;
    double compliance = driven.yield;
    Screw passed = driven.stride_momentum * driven.yield;
    for (std::uint32_t i = driven.parent; i != 0; i = links_[i].parent) {
      const double effort = dot(links_[i].stride, passed);
      compliance += effort * effort * links_[i].yield;
      passed = passed - links_[i].stride_momentum * (effort * links_[i].yield);
    }
    if (members_.front().inertia) compliance += dot(passed, links_.front().inertia.solve(passed));
    for (DirectRow& row : rows_of(driven)) row.mass = 1 / compliance;
  }
}

/// Leaves the change to `fitting` in each link's `sum`, and that to its `rate` in `rate_change`.
void TreeMechanism::solve_free_rows(bool curved) {
  for (Link& link : links_) link.sum = link.lack;
  for (std::uint32_t i = size_of(links_) - 1; i > 0; --i) {
    Link& link = links_[i];
    const double rate = link.rate + (curved ? link.along(link.curvature) : 0);
    double effort = -link.earlier_effort;
    for (const DirectRow& row : rows_of(link))
      effort += row.hold == Hold::Free ? resistance_of(row, link.stride_mass) * (row.target - rate) : row.bound();
    link.needed_effort = dot(link.stride, link.sum);
    link.rate_change = (effort - link.needed_effort) * link.yield;
    Screw& passed = links_[link.parent].sum;
    passed = passed + (link.sum + link.stride_momentum * link.rate_change);
  }
  Link& root = links_.front();
  root.sum = members_.front().inertia ? root.inertia.solve(root.sum * -1) : Screw{};
  for (Link& link : std::span(links_).subspan(1)) {
    const Screw& of_parent = links_[link.parent].sum;
    const double dragged = dot(link.stride_momentum, of_parent);
    link.rate_change -= dragged * link.yield;
    link.sum = of_parent + link.stride * link.rate_change;
    share_effort(link, link.earlier_effort + link.needed_effort + dragged + link.stride_mass * link.rate_change);
  }
}

// The impulse of a rigid row is a huge resistance times a tiny difference, so it is found from what all rows give.
void TreeMechanism::share_effort(Link& link, double effort) {
  const DirectRow* stiffest = nullptr;
  for (DirectRow& row : rows_of(link)) {
    if (row.hold != Hold::Free) {
      row.impulse = row.bound();
      effort -= row.impulse;
    } else if (stiffest == nullptr || row.softness < stiffest->softness) {
      stiffest = &row;
    }
  }
  if (stiffest == nullptr) return;
  const auto excess_of = [&](const DirectRow& row) { return row.target - stiffest->target; };
  double resistance = 0;
  for (const DirectRow& row : rows_of(link)) {
    if (row.hold != Hold::Free) continue;
    resistance += resistance_of(row, link.stride_mass);
    effort -= resistance_of(row, link.stride_mass) * excess_of(row);
  }
  const double shortfall = effort / resistance;
  for (DirectRow& row : rows_of(link))
    if (row.hold == Hold::Free) row.impulse = resistance_of(row, link.stride_mass) * (excess_of(row) + shortfall);
}

/// Searches for which rows are at their bounds, and gives the members their velocities.
void TreeMechanism::solve_linear(bool curved) {
  fit_to_locks(curved);
  for (int round = 0, releases = 0; round < DirectRow::max_rounds; ++round) {
    factor();
    solve_free_rows(curved);
    bool changed = false;
    for (DirectRow& row : rows_) changed |= row.restrain();
    if (changed) continue;
    if (releases++ == DirectRow::max_releases) break;
    for (const Link& link : links_) {
      const double rate = link.rate + link.rate_change + (curved ? link.along(link.curvature) : 0);
      for (DirectRow& row : rows_of(link)) changed |= row.release(row.target - rate - row.softness * row.impulse);
    }
    if (!changed) break;
  }
  for (std::uint32_t i = members_.front().inertia ? 0 : 1; i < size_of(links_); ++i) {
    Link& link = links_[i];
    const Screw motion = link.fitting + link.sum;
    members_[i].motion.velocity = motion.linear + cross(motion.angular, link.center);
    members_[i].motion.angular_velocity = motion.angular;
    link.rate += link.rate_change;
    for (DirectRow& row : rows_of(link)) row.last_rate = link.rate;
  }
}

/// Adds to each joint's impulse the momentum that all behind it has gained in the solve. Returns twice the energy that
/// those gains alone would have.
double TreeMechanism::find_impulses() {
  double size = 0;
  for (std::uint32_t i = members_.front().inertia ? 0 : 1; i < size_of(links_); ++i) {
    Link& link = links_[i];
    const Member& member = members_[i];
    const Screw gain = Screw{member.motion.velocity, member.motion.angular_velocity} - link.free;
    const Screw momentum{gain.linear * member.inertia->mass, member.tensor * gain.angular};
    size += dot(gain, momentum);
    link.sum = {momentum.linear, momentum.angular + cross(link.center, momentum.linear)};
  }
  for (std::uint32_t i = size_of(links_) - 1; i > 0; --i) {
    Link& link = links_[i];
    const auto [linear, angular] = link.sum * link.sign;
    link.impulse =
        link.impulse + Screw{link.axes.unrotate(linear), link.axes.unrotate(angular - cross(link.anchor, linear))};
    links_[link.parent].sum = links_[link.parent].sum + link.sum;
  }
  return size;
}

void TreeMechanism::follow_trend(double size) {
  const double share = share_of_trend(size);
  for (std::uint32_t i = 1; i < size_of(links_); ++i) {
    Link& link = links_[i];
    double effort = 0;
    for (DirectRow& row : rows_of(link)) effort += row.follow_trend(share);
    if (share != 0) {
      Screw further = link.trend * share;
      link.set_along(further, effort);
      apply(i, further);
      link.impulse = link.impulse + further;
    }
    link.trend = link.impulse - link.earlier_impulse;
  }
}

void TreeMechanism::answer_contacts(bool last) {
  if (!lending_) account(-1);
  if (lending_ && !last_answer_) {
    pose_equations(true);
    for (DirectRow& row : rows_) row.extend_to_whole(h_);
    for (Link& link : links_) link.impulse = link.load * h_;
  }
  for (Link& link : links_) link.earlier_impulse = link.impulse;
  for (DirectRow& row : rows_) row.earlier_impulse = row.impulse;
  note_free_motion();
  solve_linear(false);
  const double size = find_impulses();
  if (!last) follow_trend(size);
  for (std::uint32_t i = 1; i < size_of(links_); ++i) {
    // What is lent will be taken back, so a rotor must go on from the rate that it had.
    for (DirectRow& row : rows_of(links_[i]))
      if (row.law.law == Law::Rotor) row.last_rate = lending_ ? row.target : rate_of(i);
  }
  if (lending_) return;
  account(1);
  find_loads();
}

}  // namespace visviva::detail
