#pragma once

#include <span>
#include <vector>

#include "particles/ball_collider.hpp"
#include "world/spring_stepper.hpp"

namespace visviva::detail {

/// Gives the points that spring networks move all that is not a spring: drag, interactions and collisions.
/// Nothing here lasts from one step to the next.
class TetheredPoints final : public NetworkWatcher {
 public:
  /// A point's acceleration by interactions.
  using Pull = FunctionRef<Vec3d(std::uint32_t point)>;

  TetheredPoints(Points& points, const Scenery& scenery) : points_(points), scenery_(scenery) {}
  TetheredPoints(const TetheredPoints&) = delete;
  TetheredPoints& operator=(const TetheredPoints&) = delete;
  virtual ~TetheredPoints() = default;

  /// Before bodies step.
  void begin(std::span<SpringNetwork> networks, PointContacts& contacts, Pull pull);
  void before_substep(std::uint32_t network, double substep) override;
  void after_substep(std::uint32_t network, double substep) override;
  /// After the networks have stepped: gives the points their new state.
  void end(PointContacts& contacts);
  /// Trades half of the opening pull for half of the present one, which makes velocity Verlet of it.
  void close(Pull pull);

 private:
  struct Member {
    std::uint32_t point = 0;
    Motion* motion = nullptr;
    Drag drag;
    /// Its accelerations by interactions, and by the loads of static bodies.
    Vec3d pull{};
    Vec3d support{};
    /// As the step and the substep began.
    PointMotion start;
    PointMotion last;
    /// The part of its group's `fixtures` that it may meet.
    std::uint32_t first_fixture = 0;
    std::uint32_t fixture_count = 0;
  };

  /// The points of a network. Each may be on another thread.
  struct Group {
    std::vector<Member> members;
    /// Static bodies, which unlike others can be met while bodies are being solved.
    std::vector<std::uint32_t> fixtures;
    std::vector<PointStrike> strikes;
    BallCollider collider;

    [[nodiscard]] std::span<const std::uint32_t> fixtures_of(const Member& member) const {
      return std::span(fixtures).subspan(member.first_fixture, member.fixture_count);
    }
  };

  void find_fixtures(Group& group, Member& member, const Vec3d& acceleration);
  void meet_other_bodies(Group& group, const Member& member, Leg& leg, PointContacts& contacts);

  Points& points_;
  const Scenery& scenery_;
  Breeze breeze_;
  /// The first `group_count_` are in use.
  std::vector<Group> groups_;
  std::size_t group_count_ = 0;
  std::vector<std::uint32_t> near_;
};

}  // namespace visviva::detail
