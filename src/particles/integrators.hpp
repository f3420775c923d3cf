#pragma once

#include <array>

#include "particles/pace.hpp"
#include "particles/point_system.hpp"

namespace visviva::detail {

/// Takes a system through a step. It holds only memory.
class Integration {
 public:
  using Vectors = PointSystem::Vectors;
  /// Called before and after each substep. The second may change the state, and returns whether it did.
  struct Hooks {
    FunctionRef<void()> before;
    FunctionRef<bool(const Interval&)> after;
  };

  void run(PointSystem& system, const WorldDef& world, double start_time, int substeps, const Hooks& hooks, Team& team);

 private:
  struct Tableau;
  struct Error {
    double ratio = 0;
    std::uint32_t node = 0;
  };
  static constexpr std::size_t most_stages = 7;

  void accelerate(double time, const Vectors& x, const Vectors& v, Vectors& a) {
    system_->accelerate(time, x, v, a, *team_);
  }
  void add(Vectors& sum, const Vectors& rate, double duration) const;
  void know_acceleration(double time);

  void euler(double time, double h);
  void verlet(double time, double h);
  void runge_kutta(double time, double h);
  void symplectic(double time, double h);
  void kick(double time, double h);
  void take_stages(const Tableau& tableau, double time, double h, bool drifting);
  void adapt(const WorldDef& world, double start_time, double first_share, const Hooks& hooks);
  [[nodiscard]] Error error_of(double h, double tolerance) const;

  PointSystem* system_ = nullptr;
  Team* team_ = nullptr;
  /// Whether the first of `accelerations_` is that of the system as it is.
  bool known_ = false;
  /// Of each stage. The last positions and velocities that a tableau makes are its result.
  Vectors trial_positions_;
  std::array<Vectors, most_stages> velocities_;
  std::array<Vectors, most_stages> accelerations_;
};

}  // namespace visviva::detail
