// A mechanism's structure and geometry. Its equations are in sparse_mechanism_solve.cpp.
#include "dynamics/sparse_mechanism.hpp"

#include <algorithm>

namespace visviva::detail {

using exact::Gauge;

std::unique_ptr<Mechanism> SparseMechanism::plan(const RigidState& state, std::span<const std::uint32_t> joints,
                                                 std::size_t max_work) {
  std::unique_ptr<SparseMechanism> self(new SparseMechanism);
  for (const std::uint32_t joint : joints) self->add_rows(state, joint);

  // Two rows affect each other through each dynamic body that they share.
  std::vector<std::vector<std::pair<std::uint32_t, std::uint8_t>>> at_member(self->members_.size());
  for (std::uint32_t i = 0; i < size_of(self->sensors_); ++i)
    for (const std::uint8_t side : {std::uint8_t{0}, std::uint8_t{1}})
      if (const std::uint32_t member = self->sensors_[i].member[side];
          state.bodies.is_dynamic(self->members_[member].body))
        at_member[member].emplace_back(i, side);
  std::vector<std::set<std::uint32_t>> neighbors(self->rows_.size());
  for (const auto& ends : at_member) {
    if (ends.size() * ends.size() / 2 > max_work) return nullptr;
    for (const auto& [p, side_p] : ends) {
      for (const auto& [q, side_q] : ends) {
        const std::uint32_t row = self->sensors_[p].row;
        const std::uint32_t column = self->sensors_[q].row;
        if (row != column) neighbors[row].insert(column);
        if (row >= column) self->products_.push_back({{p, q}, {side_p, side_q}, 0});
      }
    }
  }
  self->ldl_ = SparseLdl::plan(std::move(neighbors), max_work);
  if (!self->ldl_) return nullptr;
  for (Product& product : self->products_)
    product.entry = self->ldl_->index_of(self->sensors_[product.sensor[0]].row, self->sensors_[product.sensor[1]].row);
  self->residuals_.resize(self->rows_.size());
  self->curvature_ = self->last_curvature_ = self->residuals_;
  const auto dynamic = [&](const Member& member) { return state.bodies.is_dynamic(member.body); };
  const auto nodes =
      std::ranges::count_if(self->members_, dynamic) + (std::ranges::all_of(self->members_, dynamic) ? 0 : 1);
  self->looped_ = std::ssize(joints) >= nodes;
  return self;
}

exact::Probes SparseMechanism::probes_of(const RigidState& state, const Row& row) {
  return exact::probes_for(state.joints, row.joint,
                           row.pin ? Measure::X : state.joints.rows_of(row.joint)[row.index].measure);
}

void SparseMechanism::add_rows(const RigidState& state, std::uint32_t joint) {
  const JointData& data = state.joints.data[joint];
  for (std::uint32_t axis = 0; axis < (data.pinned ? 3U : 0U); ++axis) add_row(state, joint, axis, true);
  for (std::uint32_t index = 0; index < data.row_count; ++index) add_row(state, joint, index, false);
}

void SparseMechanism::add_row(const RigidState& state, std::uint32_t joint, std::uint32_t index, bool pin) {
  Row row{{}, joint, index, pin, size_of(sensors_)};
  const exact::Probes probes = probes_of(state, row);
  const bool locked = !pin && probes.count == 1 && state.joints.rows_of(joint)[index].law == Law::Lock;
  for (const exact::Probe& probe : probes.all())
    sensors_.push_back({.pin_axis = pin ? static_cast<int>(index) : -1,
                        .locked = locked,
                        .shares_frames = probes.count == 1 && !rows_.empty() && rows_.back().joint == joint,
                        .row = size_of(rows_),
                        .member = {member_for(probe.linkage.a), member_for(probe.linkage.b)}});
  row.end_sensor = size_of(sensors_);
  rows_.push_back(row);
}

std::uint32_t SparseMechanism::member_for(std::uint32_t body) {
  for (std::uint32_t i = size_of(members_); i-- > 0;)
    if (members_[i].body == body) return i;
  members_.push_back({.body = body});
  return size_of(members_) - 1;
}

void SparseMechanism::begin(const RigidState& state, double substep) {
  h_ = substep;
  axes_locked_ = false;
  for (Member& member : members_) {
    member.load(state.bodies);
    axes_locked_ |= member.inertia != nullptr && member.inertia->locks.any();
  }
  for (Row& row : rows_) {
    const exact::Probes probes = probes_of(state, row);
    for (std::size_t i = 0; i < probes.count; ++i) sensors_[row.first_sensor + i].probe = probes.terms[i];
    const double pin_force = component(state.joints.data[row.joint].pin_force, static_cast<int>(row.index % 3));
    row.load(state.joints, row.joint,
             row.pin ? JointRow{.measure = Measure::X, .law = Law::Lock, .force = pin_force}
                     : state.joints.rows_of(row.joint)[row.index]);
    row.zero = probes.zero;
    row.inert = false;
    row.linear_total = row.angular_total = {};
  }
  measure_anew();
  find_driven_masses();
  for (Row& row : rows_) row.last_rate = rate_of(row);
}

void SparseMechanism::end(RigidState& state) const {
  for (const Row& row : rows_) state.joints.data[row.joint].force = state.joints.data[row.joint].torque = {};
  for (const Row& row : rows_) {
    JointData& joint = state.joints.data[row.joint];
    joint.force += row.linear_total * (1 / state.settings.step);
    joint.torque += row.angular_total * (1 / state.settings.step);
    constexpr double Vec3d::* axes[] = {&Vec3d::x, &Vec3d::y, &Vec3d::z};
    (row.pin ? joint.pin_force.*axes[row.index] : state.joints.rows_of(row.joint)[row.index].force) = row.law.force;
  }
}

/// `frames` carries over from the sensor before.
Gauge SparseMechanism::sense(const Sensor& sensor, exact::JointFrames& frames, bool ahead) const {
  const Member& a = members_[sensor.member[0]];
  const Member& b = members_[sensor.member[1]];
  if (!sensor.shares_frames)
    frames = exact::frames_of(sensor.probe.linkage, ahead ? a.next : a.motion.pose, ahead ? b.next : b.motion.pose);
  if (sensor.pin_axis >= 0) {
    const Vec3d axis = unit_axis(sensor.pin_axis);
    return {dot(frames.gap, axis), axis, cross(frames.arm_a, axis), cross(frames.arm_b, axis)};
  }
  Gauge gauge = exact::gauge(frames, sensor.probe.measure, sensor.locked);
  if (is_angle(sensor.probe.measure) && !sensor.locked) {
    const double expected = ahead ? exact::rate_of(sensor.gauge, a.motion, b.motion) * h_ : 0;
    gauge.value = exact::unwrap(gauge.value, sensor.probe.near + expected);
  }
  return gauge;
}

void SparseMechanism::measure_anew() {
  exact::JointFrames frames{};
  for (Row& row : rows_) row.value = -row.zero;
  for (Sensor& sensor : sensors_) {
    sensor.gauge = sense(sensor, frames, false);
    sensor.arm[0] = frames.arm_a;
    sensor.arm[1] = frames.arm_b;
    if (sensor.probe.measure != Measure::Twist) sensor.probe.near = sensor.gauge.value;
    rows_[sensor.row].value += sensor.probe.factor * sensor.gauge.value;
  }
  find_responses();
  assemble();
}

double SparseMechanism::rate_of(const Row& row) const {
  double rate = 0;
  for (const Sensor& sensor : std::span(sensors_).subspan(row.first_sensor, row.end_sensor - row.first_sensor))
    rate += sensor.probe.factor *
            exact::rate_of(sensor.gauge, members_[sensor.member[0]].motion, members_[sensor.member[1]].motion);
  return rate;
}

/// Leaves in `residuals_` each row's mean rate over the substep, were the bodies to move as they are going.
void SparseMechanism::find_rates_ahead() {
  for (Member& member : members_) member.look_ahead(h_);
  exact::JointFrames frames{};
  std::ranges::fill(residuals_, 0);
  for (const Sensor& sensor : sensors_)
    residuals_[sensor.row] += sensor.probe.factor * (sense(sensor, frames, true).value - sensor.gauge.value) / h_;
}

void SparseMechanism::find_responses() {
  for (Member& member : members_) member.tension = member.reach = 0;
  for (const Sensor& sensor : sensors_) {
    if (is_zero(sensor.gauge.linear)) continue;
    for (int side = 0; side < 2; ++side) {
      Member& member = members_[sensor.member[side]];
      const double arm = length(sensor.arm[side]);
      member.tension += std::abs(rows_[sensor.row].law.force * sensor.probe.factor) * arm;
      member.reach = std::max(member.reach, arm);
    }
  }
  for (Member& member : members_) member.find_response(h_);
}

void SparseMechanism::assemble() {
  matrix_.assign(ldl_->values.size(), 0);
  for (const Product& product : products_) {
    const Sensor& p = sensors_[product.sensor[0]];
    const Sensor& q = sensors_[product.sensor[1]];
    const Member& member = members_[p.member[product.side[0]]];
    const Vec3d& angular_p = product.side[0] == 0 ? p.gauge.angular_a : p.gauge.angular_b;
    const Vec3d& angular_q = product.side[1] == 0 ? q.gauge.angular_a : q.gauge.angular_b;
    const double sign = product.side[0] == product.side[1] ? 1 : -1;
    matrix_[product.entry] +=
        sign * p.probe.factor * q.probe.factor *
        (dot(p.gauge.linear, scale(member.mobility, q.gauge.linear)) + dot(angular_p, member.response * angular_q));
  }
  if (axes_locked_) drop_inert_rows();
  // Joints that contradict each other leave an error, and call for huge impulses that all but cancel. Damping the solve
  // in step with the error keeps those finite (Levenberg and Marquardt), and costs sound joints nothing.
  double error = 0;
  for (const Row& row : rows_) {
    if (row.inert || (row.law.law != Law::Lock && row.law.law != Law::Limit)) continue;
    const double off =
        row.law.law == Law::Lock ? std::abs(row.value) : std::max(row.law.a - row.value, row.value - row.law.b);
    const Sensor& sensor = sensors_[row.first_sensor];
    const double scale =
        is_zero(sensor.gauge.linear) ? 1 : members_[sensor.member[0]].reach + members_[sensor.member[1]].reach + 0.01;
    error = std::max(error, off / scale);
  }
  slack_ = looped_ || axes_locked_ ? std::clamp(error * error, 1e-8, 0.1) : 1e-12;
}

bool SparseMechanism::can_move(const Sensor& sensor, int side) const {
  const Member& member = members_[sensor.member[side]];
  if (!member.inertia) return false;
  const Vec3d& linear = sensor.gauge.linear;
  const Vec3d& angular = side == 0 ? sensor.gauge.angular_a : sensor.gauge.angular_b;
  if (is_zero(linear)) return member.inertia->locks.rotation.leaves_free(angular);
  const double compliance = dot(linear, scale(member.mobility, linear)) + dot(angular, member.response * angular);
  return compliance * member.inertia->mass > least_freedom;
}

void SparseMechanism::drop_inert_rows() {
  for (Row& row : rows_) row.inert = true;
  for (const Sensor& sensor : sensors_)
    if (can_move(sensor, 0) || can_move(sensor, 1)) rows_[sensor.row].inert = false;
  const std::span<const SparseLdl::Entry> entries = ldl_->entries();
  for (std::size_t k = 0; k < entries.size(); ++k)
    if (rows_[entries[k].row].inert || rows_[entries[k].column].inert) matrix_[k] = 0;
}

void SparseMechanism::apply(const Row& row, double impulse) {
  for (const Sensor& sensor : std::span(sensors_).subspan(row.first_sensor, row.end_sensor - row.first_sensor)) {
    Member& a = members_[sensor.member[0]];
    Member& b = members_[sensor.member[1]];
    const double amount = impulse * sensor.probe.factor;
    a.motion.velocity -= scale(sensor.gauge.linear, a.mobility) * amount;
    b.motion.velocity += scale(sensor.gauge.linear, b.mobility) * amount;
    a.motion.angular_velocity -= a.response * sensor.gauge.angular_a * amount;
    b.motion.angular_velocity += b.response * sensor.gauge.angular_b * amount;
  }
}

void SparseMechanism::repeat_last_impulses() {
  for (const Row& row : rows_) apply(row, row.law.force * h_);
  lending_ = true;
  last_answer_.reset();
}

/// Adds the impulses to the totals, or with a negative sign takes them out again.
void SparseMechanism::account(double sign) {
  for (Row& row : rows_) {
    const Sensor& sensor = sensors_[row.end_sensor - 1];
    const double impulse = sign * row.impulse * sensor.probe.factor;
    row.linear_total += sensor.gauge.linear * impulse;
    row.angular_total += (sensor.gauge.angular_b - cross(sensor.arm[1], sensor.gauge.linear)) * impulse;
  }
}

void SparseMechanism::move() {
  solve(true);
  account(1);
  for (Row& row : rows_) row.first_impulse = row.impulse;
  // Angles must be followed through the move, in case it is more than half a turn.
  for (Sensor& sensor : sensors_)
    if (sensor.probe.measure != Measure::Twist)
      sensor.probe.near +=
          exact::rate_of(sensor.gauge, members_[sensor.member[0]].motion, members_[sensor.member[1]].motion) * h_;
  for (Member& member : members_) member.advance(h_);
  measure_anew();
}

void SparseMechanism::settle() {
  solve(false);
  account(1);
  for (Row& row : rows_) row.find_force(h_);
}

}  // namespace visviva::detail
