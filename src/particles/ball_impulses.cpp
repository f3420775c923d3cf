// Projected Gauss-Seidel over the few walls of one ball.
#include "particles/ball_impulses.hpp"

namespace visviva::detail {
namespace {

constexpr int usual_passes = 24;
constexpr int most_passes = 1000;

int passes_for(std::span<const WallGrip> grips, double ball_mass) {
  if (grips.size() == 1 && grips[0].inertia == nullptr) return 1;
  // Through a light body that is propped up, each pass hands on only as much as that body's mass takes.
  double ratio = 0;
  for (const WallGrip& grip : grips)
    if (grip.prop) ratio = std::max(ratio, ball_mass / grip.inertia->mass);
  return static_cast<int>(std::min<double>(usual_passes * (1 + ratio), most_passes));
}

class GripSolver {
 public:
  GripSolver(std::span<WallGrip> grips, double ball_mass, Axes locked)
      : grips_(grips), inverse_mass_(1 / ball_mass), locked_(locked) {}

  /// Returns the greatest change of an impulse.
  double pass() {
    double change = 0;
    for (WallGrip& grip : grips_) {
      const Vec3d before = grip.impulse;
      press(grip);
      rub(grip);
      change = std::max(change, length(grip.impulse - before));
    }
    return change;
  }

 private:
  /// The mass that the two show to an impulse along a unit vector.
  [[nodiscard]] double mass_along(const WallGrip& grip, const Vec3d& direction) const {
    const double mobility = dot(direction, grip.give(grip.screw_of(direction)));
    if (!grip.prop) return 1 / (inverse_mass_ + mobility);
    return mobility * grip.inertia->mass > least_freedom ? 1 / mobility : 0;
  }

  void apply(WallGrip& grip, const Vec3d& impulse) {
    grip.impulse += impulse;
    const Screw screw = grip.screw_of(impulse);
    for (WallGrip& other : grips_) {
      if (!grip.prop && !other.prop) other.slip += impulse * inverse_mass_;
      if (other.wall->body == grip.wall->body) other.slip += other.give(screw);
    }
  }

  void press(WallGrip& grip) {
    const Vec3d& normal = grip.wall->normal;
    const double wanted = (grip.rebound - dot(grip.slip, normal)) * mass_along(grip, normal);
    apply(grip, normal * std::max(wanted, -dot(grip.impulse, normal)));
  }

  void rub(WallGrip& grip) {
    const Vec3d& normal = grip.wall->normal;
    const Vec3d slide = locked_.drop(reject(grip.slip, normal));
    const Vec3d held = reject(grip.impulse, normal);
    const double speed = length(slide);
    const Vec3d wanted = speed > 0 ? held - slide * mass_along(grip, slide * (1 / speed)) : held;
    const double most = grip.friction * dot(grip.impulse, normal);
    const double size = length(wanted);
    apply(grip, (size > most && size > 0 ? wanted * (std::max(most, 0.0) / size) : wanted) - held);
  }

  std::span<WallGrip> grips_;
  double inverse_mass_;
  Axes locked_;
};

}  // namespace

void solve_grips(std::span<WallGrip> grips, double ball_mass, Axes locked, double negligible_speed) {
  GripSolver solver(grips, ball_mass, locked);
  for (int left = passes_for(grips, ball_mass); left > 0; --left)
    if (solver.pass() <= ball_mass * negligible_speed) return;
}

}  // namespace visviva::detail
