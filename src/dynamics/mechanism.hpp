#pragma once

#include <memory>
#include <vector>

#include "base/sparse_ldl.hpp"
#include "dynamics/joint_reading.hpp"

namespace visviva::detail {

/// Joints that are solved all at once, exactly and in double precision, so that neither load nor time wears on them.
///
/// This is Andersen's RATTLE. After half a kick, `move` finds the impulses with which the joints hold *after* the
/// bodies have moved. After the other half, `settle` finds those with which the velocities fit the joints. The two
/// mirror each other in time, which is what keeps the energy. All that it holds is scratch: the state stays in
/// `RigidState`.
class Mechanism {
 public:
  struct Member {
    /// `no_index` for the world.
    std::uint32_t body;
    /// With the true angular velocity for its present orientation.
    Motion motion;
    /// Null unless it is dynamic.
    const Inertia* inertia = nullptr;
    /// The inverse mass along each axis.
    Vec3d mobility{};
    Sym3<double> response{};
    /// Σ |force| |arm| and the longest arm, over its joints.
    double tension = 0;
    double reach = 0;
    /// Where it would be after the substep at its present velocity.
    Transform next;
  };

  /// Null if solving these joints directly would take more than `max_work` multiplications.
  static std::unique_ptr<Mechanism> plan(const RigidState& state, std::span<const std::uint32_t> joints,
                                         std::size_t max_work);

  /// The caller may change the velocities of dynamic members between any two calls.
  [[nodiscard]] std::span<Member> members() { return members_; }

  void begin(const RigidState& state, double substep);
  /// Call after changing a pose.
  void measure_anew();
  /// Adds what the joints did in the last substep to the velocities.
  void repeat_last_impulses();
  void move();
  void settle();
  /// Answers what contacts have done to the velocities since `repeat_last_impulses`, `settle` or this, in one of a
  /// series of turns. Unless it is the last, it overshoots, toward where the turns so far are leading.
  void answer_contacts(bool last);
  void end(RigidState& state) const;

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

  enum class Hold : std::uint8_t { Free, AtLow, AtHigh };

  /// While free, it obeys rate + softness × impulse = target.
  struct Row {
    std::uint32_t joint;
    /// Among the joint's rows, or among its pin's.
    std::uint32_t index;
    bool pin;
    std::uint32_t first_sensor, end_sensor;
    JointRow law;
    double zero, value, last_rate;
    /// The limits on the same measure.
    double stops[2];
    /// The joint's `max_velocity`, for a row that pulls to a target.
    double top_speed;
    /// What it moves, given the locks.
    double mass;
    double target, softness, low, high, impulse, first_impulse;
    /// The impulse before this answer to contacts, and how the answers have been changing it.
    double earlier_impulse, trend;
    Hold hold;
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

  Mechanism() = default;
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

  void pose_equation(Row& row, bool moving) const;
  void pose_limit(Row& row, bool moving) const;
  void pose_spring(Row& row) const;
  void solve(bool moving);
  void solve_linear();
  void factor();
  [[nodiscard]] double find_residuals();
  [[nodiscard]] double slack_of(const Row& row) const;
  [[nodiscard]] bool release_rows();
  [[nodiscard]] bool hold_rows();
  void pose_whole_substep();
  void follow_trend();
  void account(double sign);

  std::vector<Member> members_;
  std::vector<Sensor> sensors_;
  std::vector<Row> rows_;
  std::vector<Product> products_;
  std::optional<SparseLdl> ldl_;
  std::vector<double> matrix_, residuals_, curvature_, last_curvature_;
  double h_ = 0;
  double step_ = 0;
  /// Added to the diagonal, as a share of it.
  double slack_ = 0;
  /// The last impulses have been repeated, and the move has not come yet.
  bool lending_ = false;
  /// The size of the last answer to contacts, if there has been one in this half of the substep.
  std::optional<double> last_answer_;
  /// `ldl_` goes with the rows that are free.
  bool factored_ = false;
  /// In a closed loop, locks may repeat each other.
  bool looped_ = false;
  /// Some member has an axis locked, which they may repeat too.
  bool axes_locked_ = false;
};

}  // namespace visviva::detail
