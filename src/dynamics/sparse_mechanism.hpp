#pragma once

#include <memory>
#include <vector>

#include "base/sparse_ldl.hpp"
#include "dynamics/direct_row.hpp"
#include "dynamics/joint_reading.hpp"
#include "dynamics/mechanism.hpp"

namespace visviva::detail {

/// Any joints, as one sparse system with an equation for each row.
class SparseMechanism final : public Mechanism {
 public:
  /// Null if solving these joints directly would take more than `max_work` multiplications.
  static std::unique_ptr<Mechanism> plan(const RigidState& state, std::span<const std::uint32_t> joints,
                                         std::size_t max_work);

  void begin(const RigidState& state, double substep) override;
  void measure_anew() override;
  void repeat_last_impulses() override;
  void move() override;
  void settle() override;
  void answer_contacts(bool last) override;
  void end(RigidState& state) const override;

 private:
  struct Sensor {
    exact::Probe probe;
    /// For a pin, the world axis that it measures along. Otherwise −1.
    int pin_axis;
    bool locked;
    /// It has the linkage of the sensor before it.
    bool shares_frames;
    std::uint32_t row;
    std::uint32_t member[2];
    exact::Gauge gauge;
    Vec3d arm[2];
  };

  using Hold = DirectRow::Hold;

  struct Row : DirectRow {
    std::uint32_t joint;
    /// Among the joint's rows, or among its pin's.
    std::uint32_t index;
    bool pin;
    std::uint32_t first_sensor, end_sensor;
    double zero;
    /// The locks of its bodies leave it nothing to move.
    bool inert;
    /// On b over the step.
    Vec3d linear_total, angular_total;
  };

  /// Two sensors at one member, and the entry of the matrix that they add to.
  struct Product {
    std::uint32_t sensor[2];
    std::uint8_t side[2];
    std::uint32_t entry;
  };

  SparseMechanism() = default;
  void add_rows(const RigidState& state, std::uint32_t joint);
  void add_row(const RigidState& state, std::uint32_t joint, std::uint32_t index, bool pin);
  std::uint32_t member_for(std::uint32_t body);
  [[nodiscard]] static exact::Probes probes_of(const RigidState& state, const Row& row);

  [[nodiscard]] exact::Gauge sense(const Sensor& sensor, exact::JointFrames& frames, bool ahead) const;
  [[nodiscard]] double rate_of(const Row& row) const;
  void find_rates_ahead();
  void find_responses();
  void assemble();
  [[nodiscard]] bool can_move(const Sensor& sensor, int side) const;
  void drop_inert_rows();
  void find_driven_masses();
  void apply(const Row& row, double impulse);

  void pose_equations(bool moving);
  void solve(bool moving);
  void solve_linear();
  void factor();
  [[nodiscard]] double find_residuals();
  [[nodiscard]] double slack_of(const Row& row) const;
  [[nodiscard]] bool hold_rows();
  void follow_trend();
  void account(double sign);

  std::vector<Sensor> sensors_;
  std::vector<Row> rows_;
  std::vector<Product> products_;
  std::optional<SparseLdl> ldl_;
  std::vector<double> matrix_, residuals_, curvature_, last_curvature_;
  /// Added to the diagonal, as a share of it.
  double slack_ = 0;
  /// `ldl_` goes with the rows that are free.
  bool factored_ = false;
  /// In a closed loop, locks may repeat each other.
  bool looped_ = false;
  /// Some member has an axis locked, which they may repeat too.
  bool axes_locked_ = false;
};

}  // namespace visviva::detail
