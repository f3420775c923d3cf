#include "world/tethered_points.hpp"

namespace visviva::detail {

void TetheredPoints::begin(std::span<SpringNetwork> networks, PointContacts& contacts, Pull pull) {
  breeze_ = Breeze(scenery_.state());
  group_count_ = networks.size();
  groups_.resize(std::max(groups_.size(), group_count_));
  for (std::size_t i = 0; i < group_count_; ++i) {
    Group& group = groups_[i];
    group.members.clear();
    group.fixtures.clear();
    group.strikes.clear();
    for (Mover& mover : networks[i].movers) {
      if (!is_free_point(mover)) continue;
      const std::uint32_t point = mover.object.index;
      Member& member =
          group.members.emplace_back(Member{.point = point,
                                            .motion = &mover.motion,
                                            .drag = breeze_.at(points_.position(point), points_.drag(point)),
                                            .pull = points_.locked().drop(pull(point)),
                                            .start = {points_.position(point), points_.velocity(point)}});
      mover.acceleration += member.pull;
      if (!points_.solid().contains(point)) continue;
      find_fixtures(group, member, mover.acceleration);
      member.support = points_.locked().drop(contacts.load_on(points_.id(point), scenery_.state().bodies, true)) *
                       mover.inverse_mass;
      mover.acceleration += member.support;
    }
  }
}

// The reach is a guess. What it misses is met after the step.
void TetheredPoints::find_fixtures(Group& group, Member& member, const Vec3d& acceleration) {
  const double step = scenery_.state().settings.step;
  const Ball& ball = points_.setup(member.point).ball;
  const double reach = 2 * (ball.radius + (length(member.start.velocity) + length(acceleration) * step) * step);
  const Zone zone = Zone::along(member.start.position, member.start.position, reach);
  scenery_.find_near(zone, near_);
  member.first_fixture = size_of(group.fixtures);
  for (const std::uint32_t body : near_)
    if (scenery_.state().bodies.traits[body].type == BodyType::Static && scenery_.may_meet(body, ball.layering, zone))
      group.fixtures.push_back(body);
  member.fixture_count = size_of(group.fixtures) - member.first_fixture;
}

void TetheredPoints::before_substep(std::uint32_t network, double substep) {
  for (Member& member : groups_[network].members) {
    Motion& motion = *member.motion;
    motion.velocity = member.drag.slowed(motion.velocity, breeze_.wind(), substep / 2);
    member.last = {motion.pose.position, motion.velocity};
  }
}

void TetheredPoints::after_substep(std::uint32_t network, double substep) {
  Group& group = groups_[network];
  const Ledger ledger{group.strikes};
  for (const Member& member : group.members) {
    Motion& motion = *member.motion;
    Leg leg{member.point,
            member.last,
            {motion.pose.position, motion.velocity},
            {0, substep / scenery_.state().settings.step}};
    leg.undo(member.support, substep);
    if (member.fixture_count != 0)
      group.collider.move(scenery_, points_.setup(member.point).ball, leg, &ledger, group.fixtures_of(member));
    motion.pose.position = leg.to.position;
    motion.velocity = member.drag.slowed(leg.to.velocity, breeze_.wind(), substep / 2);
  }
}

void TetheredPoints::end(PointContacts& contacts) {
  for (Group& group : std::span(groups_).first(group_count_)) {
    contacts.add(group.strikes);
    for (const Member& member : group.members) {
      Leg leg{member.point, member.start, {member.motion->pose.position, member.motion->velocity}};
      if (points_.solid().contains(member.point)) meet_other_bodies(group, member, leg, contacts);
      points_.set_motion(member.point, leg.to.position, leg.to.velocity);
    }
  }
}

// One parabola is a poor likeness of the substeps' path, so it replaces that only if it runs into something new.
void TetheredPoints::meet_other_bodies(Group& group, const Member& member, Leg& leg, PointContacts& contacts) {
  const Ball& ball = points_.setup(member.point).ball;
  scenery_.find_near(scenery_.zone_of(leg, ball.radius), near_);
  std::erase_if(near_, [&](std::uint32_t body) { return std::ranges::binary_search(group.fixtures_of(member), body); });
  if (Leg trial = leg; near_.empty() || !group.collider.move(scenery_, ball, trial, nullptr, near_)) return;
  const Ledger ledger = contacts.ledger_for(member.point, scenery_.state().bodies);
  group.collider.move(scenery_, ball, leg, &ledger);
}

void TetheredPoints::close(Pull pull) {
  const double half = scenery_.state().settings.step / 2;
  for (const Group& group : std::span(groups_).first(group_count_)) {
    for (const Member& member : group.members) {
      const Vec3d gain = (points_.locked().drop(pull(member.point)) - member.pull) * half;
      points_.set_motion(member.point, points_.position(member.point), points_.velocity(member.point) + gain);
    }
  }
}

}  // namespace visviva::detail
