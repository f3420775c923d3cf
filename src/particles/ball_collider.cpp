#include "particles/ball_collider.hpp"

#include <limits>

namespace visviva::detail {
namespace {

/// A ball that is not through after so many changes of course stays where it is for the rest of the leg.
constexpr int most_rounds = 32;
/// A ball touches what is within this share of its radius.
constexpr double touching_share = 1e-3;
/// A wall is trusted while it turns by this angle.
constexpr double trusted_turn = 0.1;
/// Of the overlap of a body and a ball that it pins down, in each step.
constexpr double recovery_share = 0.05;
constexpr double never = std::numeric_limits<double>::infinity();

/// When gap + speed t + acceleration t² / 2 next falls to zero.
double time_to_close(double gap, double speed, double acceleration) {
  const double square = speed * speed - 2 * acceleration * gap;
  if (speed >= 0) return acceleration < 0 ? (speed + std::sqrt(square)) / -acceleration : never;
  return square < 0 ? never : 2 * gap / (std::sqrt(square) - speed);
}

}  // namespace

/// One ball on one leg.
class BallCollider::Passage {
 public:
  Passage(BallCollider& room, const Scenery& scenery, const Ball& ball, const Leg& leg, const Ledger* ledger)
      : room_(room),
        scenery_(scenery),
        settings_(scenery.state().settings),
        ball_(ball),
        leg_(leg),
        ledger_(ledger),
        duration_((leg.interval.to - leg.interval.from) * settings_.step),
        slop_(touching_share * ball.radius + 1e-14 * length(leg.from.position)),
        acceleration_((leg.to.velocity - leg.from.velocity) * (1 / duration_)),
        now_(leg.from),
        left_(duration_),
        way_(leg.to.position - leg.from.position),
        lead_(way_ * (1 / duration_) - (leg.from.velocity + leg.to.velocity) * 0.5) {}

  /// Nothing if the leg stands as it is.
  std::optional<PointMotion> run(std::optional<std::span<const std::uint32_t>> only) {
    for (int round = 0; round < most_rounds && left_ > 0; ++round) {
      const double margin = length(acceleration_) * left_ * left_ / 2 + 2 * slop_;
      const BallCourse course{now_, {leg_.interval.to - left_ / settings_.step, leg_.interval.to}, way_, margin};
      if (!only)
        scenery_.find_near(Zone::along(now_.position, now_.position + way_, ball_.radius + margin), room_.near_);
      walls_ = room_.finder_.find(scenery_, ball_, course, only.value_or(room_.near_));
      if (std::ranges::any_of(walls_, [&](const Wall& wall) { return touches(wall); })) {
        touched_ = true;
        lead_ = {};
        take_impacts();
      }
      const Vec3d acceleration = acceleration_ + find_support();
      const Vec3d pace = confined(now_.velocity + lead_, acceleration);
      way_ = (pace + acceleration * (left_ / 2)) * left_;
      if (length(way_ - course.way) <= margin) advance(pace, acceleration);
    }
    return touched_ || left_ > 0 ? std::optional(now_) : std::nullopt;
  }

 private:
  [[nodiscard]] bool touches(const Wall& wall) const { return wall.gap <= slop_; }

  [[nodiscard]] WallGrip grip_on(const Wall& wall, bool prop = false) const {
    WallGrip grip{.wall = &wall,
                  .prop = prop,
                  .slip = (prop ? Vec3d{} : now_.velocity) - wall.motion.velocity,
                  .friction = wall.surface.kinetic_friction};
    const Bodies& bodies = scenery_.state().bodies;
    if (ledger_ != nullptr && bodies.traits[wall.body].dynamic()) {
      grip.inertia = &bodies.inertia[wall.body];
      grip.inverse_tensor = grip.inertia->inverse_tensor(bodies.motion[wall.body].pose.rotation);
      grip.slip -= grip.give(ledger_->recoils[wall.body]);
    }
    return grip;
  }

  /// What the grip was in the last step, if it bore a load.
  [[nodiscard]] PointContact* forerunner_of(const WallGrip& grip) const {
    if (grip.inertia == nullptr) return nullptr;
    const BodyId body = scenery_.state().bodies.id(grip.wall->body);
    const auto found = std::ranges::find_if(ledger_->last, [&](const PointContact& contact) {
      return contact.body == body && !is_zero(contact.load) && contact.continues_as(body.index, grip.wall->normal);
    });
    return found == ledger_->last.end() ? nullptr : &*found;
  }

  /// The body has had `lent` of the impulse already.
  void enter(const WallGrip& grip, PointStrike strike, const Vec3d& lent = {}) const {
    if (ledger_ == nullptr || (is_zero(strike.impulse) && is_zero(lent))) return;
    const Wall& wall = *grip.wall;
    strike.point = leg_.index;
    strike.body = wall.body;
    strike.place = wall.place;
    strike.arm = wall.motion.arm;
    strike.normal = wall.normal;
    if (!grip.prop) ledger_->strikes.push_back(strike);
    if (grip.inertia == nullptr) return;
    Screw& recoil = ledger_->recoils[wall.body];
    recoil = recoil - grip.screw_of(strike.impulse - lent);
  }

  /// Solves the grips along with the props of their bodies, and returns what they add to the ball's velocity.
  Vec3d solve() {
    std::vector<WallGrip>& grips = room_.grips_;
    room_.props_.clear();
    for (const WallGrip& grip : grips)
      if (grip.inertia != nullptr && std::ranges::count(room_.props_, grip.wall->body, &Wall::body) == 0)
        add_props(scenery_.state(), grip.wall->body, room_.props_);
    for (const Wall& prop : room_.props_) grips.push_back(grip_on(prop, true));
    solve_grips(grips, ball_.mass, settings_.locks.position, 1e-4 * slop_ / settings_.step);
    Vec3d impulse{};
    for (const WallGrip& grip : grips)
      if (!grip.prop) impulse += grip.impulse;
    return settings_.locks.position.drop(impulse) * (1 / ball_.mass);
  }

  void take_impacts() {
    std::vector<WallGrip>& grips = room_.grips_;
    grips.clear();
    bool closing = false;
    for (const Wall& wall : walls_) {
      if (!touches(wall)) continue;
      WallGrip& grip = grips.emplace_back(grip_on(wall));
      const double approach = -dot(grip.slip, wall.normal);
      closing |= approach > 0;
      const bool bounces = approach > settings_.bounce_threshold && forerunner_of(grip) == nullptr;
      if (bounces) grip.rebound = wall.surface.restitution * approach;
    }
    if (!closing) return;
    const Vec3d before = now_.velocity;
    now_.velocity += solve();
    for (const WallGrip& grip : grips) {
      const double approach = dot(grip.wall->motion.velocity - before, grip.wall->normal);
      enter(grip, {.impulse = grip.impulse, .approach_speed = std::max(approach, 0.0)});
    }
  }

  /// Solves the grips of the walls that hold the ball for the rest of the leg, and returns their acceleration of it.
  Vec3d find_support() {
    std::vector<WallGrip>& grips = room_.grips_;
    std::vector<PointContact*>& lenders = room_.lenders_;
    grips.clear();
    lenders.clear();
    Vec3d gain = acceleration_ * left_;
    for (const Wall& wall : walls_) {
      if (!touches(wall)) continue;
      WallGrip grip = grip_on(wall);
      if (dot(grip.slip, wall.normal) * left_ > std::max(slop_, -wall.gap)) continue;
      const bool sticking = length(reject(grip.slip, wall.normal)) * settings_.step <= 0.01 * slop_;
      if (sticking) grip.friction = wall.surface.static_friction;
      PointContact* lender = forerunner_of(grip);
      if (std::ranges::count(lenders, lender) != 0) lender = nullptr;
      if (lender != nullptr) grip.impulse = lender->load * left_;
      // An overlap that has outlasted a step is one that the ball cannot leave, so the body must.
      if (lender != nullptr && wall.gap < -slop_) grip.rebound = recovery_share * -wall.gap / settings_.step;
      gain += grip.impulse * (1 / ball_.mass);
      grips.push_back(grip);
      lenders.push_back(lender);
    }
    for (WallGrip& grip : grips) grip.slip += gain - grip.wall->motion.acceleration * left_;
    return grips.empty() ? Vec3d{} : solve() * (1 / left_);
  }

  [[nodiscard]] bool holds(const Wall& wall, const Vec3d& pace) const {
    if (!touches(wall)) return false;
    return wall.gap < -slop_ || dot(pace - wall.motion.drift, wall.normal) * left_ <= slop_;
  }

  /// What the pace lacks along the normal for the ball to end the leg on the wall.
  [[nodiscard]] double lack_for(const Wall& wall, const Vec3d& pace, const Vec3d& acceleration) const {
    const Vec3d mean = pace - wall.motion.drift + (acceleration - wall.motion.acceleration) * (left_ / 2);
    return -wall.gap / left_ - dot(mean, wall.normal);
  }

  // A body has gone its way already, whatever the ball gave it, and an overlap has to go. So the ball moves at a pace
  // that may differ from its velocity. Static walls come last, and so have the last word.
  [[nodiscard]] Vec3d confined(Vec3d pace, const Vec3d& acceleration) const {
    constexpr int most_passes = 16;
    // A body sinks a little under a load, with no velocity to show for it.
    for (const WallGrip& grip : room_.grips_)
      if (grip.inertia != nullptr && !grip.prop && !is_zero(grip.impulse))
        pace += grip.wall->normal * std::min(lack_for(*grip.wall, pace, acceleration), 0.0);
    bool pushed = true;
    for (int pass = 0; pass < most_passes && pushed; ++pass) {
      pushed = false;
      for (const Wall& wall : walls_) {
        if (!holds(wall, pace)) continue;
        const double lack = lack_for(wall, pace, acceleration);
        if (lack > 0) pace += wall.normal * lack;
        pushed |= lack * left_ > 1e-6 * slop_;
      }
    }
    return pace;
  }

  [[nodiscard]] double time_to_next_wall(const Vec3d& pace, const Vec3d& acceleration) const {
    double time = left_;
    for (const Wall& wall : walls_) {
      if (scenery_.sweep(wall.body) > 0) {
        const double turn = length(scenery_.turn(wall.body));
        if (turn > trusted_turn) time = std::min(time, settings_.step * std::max(trusted_turn / turn, 0.125));
      }
      if (wall.gap < -slop_) continue;
      const double speed = dot(pace - wall.motion.drift, wall.normal);
      const double gain = dot(acceleration - wall.motion.acceleration, wall.normal);
      const bool held = touches(wall) && wall.gap + (speed + gain * left_ / 2) * left_ > -slop_ / 2;
      if (!held) time = std::min(time, time_to_close(std::max(wall.gap, 0.0), speed, gain));
    }
    return time;
  }

  /// No more of an impulse is steady than the ball's own forces press it on with, and walls that do not give way.
  [[nodiscard]] double steady_share(const WallGrip& grip) const {
    Vec3d behind = acceleration_ * (ball_.mass * left_);
    for (const WallGrip& other : room_.grips_)
      if (grip.inertia != nullptr && other.inertia == nullptr) behind += other.impulse;
    const double pressed = dot(grip.impulse, grip.wall->normal);
    return pressed > 0 ? std::clamp(-dot(behind, grip.wall->normal) / pressed, 0.0, 1.0) : 0;
  }

  void advance(const Vec3d& pace, const Vec3d& acceleration) {
    const double time = time_to_next_wall(pace, acceleration);
    for (std::size_t i = 0; i < room_.grips_.size(); ++i) {
      const WallGrip& grip = room_.grips_[i];
      const Vec3d impulse = grip.impulse * (time / left_);
      PointContact* lender = grip.prop ? nullptr : room_.lenders_[i];
      if (lender != nullptr) lender->advance -= time;
      enter(grip, {.impulse = impulse, .steady_impulse = impulse * steady_share(grip)},
            lender ? lender->load * time : Vec3d{});
    }
    const Vec3d shift = (pace + acceleration * (time / 2)) * time;
    now_.position += shift;
    now_.velocity += acceleration * time;
    way_ -= shift;
    left_ -= time;
    if (left_ < 1e-9 * duration_) left_ = 0;
  }

  BallCollider& room_;
  const Scenery& scenery_;
  const RigidSettings& settings_;
  const Ball& ball_;
  const Leg& leg_;
  const Ledger* ledger_;
  const double duration_;
  const double slop_;
  const Vec3d acceleration_;

  PointMotion now_;
  /// The time that the leg still lasts, and where the ball means to go in it.
  double left_;
  Vec3d way_;
  /// What makes the parabola end where the leg does.
  Vec3d lead_;
  std::span<const Wall> walls_;
  bool touched_ = false;
};

bool BallCollider::move(const Scenery& scenery, const Ball& ball, Leg& leg, const Ledger* ledger,
                        std::optional<std::span<const std::uint32_t>> only) {
  if (!is_sane(leg.to.position, leg.to.velocity)) return false;
  const std::optional<PointMotion> end = Passage(*this, scenery, ball, leg, ledger).run(only);
  if (end) leg.to = *end;
  return end.has_value();
}

}  // namespace visviva::detail
