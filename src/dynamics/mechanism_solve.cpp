// The equations of a mechanism's rows for half a substep, and their solution.
#include <algorithm>

#include "dynamics/mechanism.hpp"

namespace visviva::detail {
namespace {

/// In m/s or rad/s.
constexpr double rate_tolerance = 1e-7;

/// An error from a teleport or a blow is undone no faster than this, in m/s or rad/s.
double max_correction(Measure measure) { return is_angle(measure) ? 20 : 5; }

}  // namespace

void Mechanism::pose_equation(Row& row, bool moving) const {
  const JointRow& law = row.law;
  row.target = row.softness = row.impulse = 0;
  row.high = law.bound * h_ / 2;
  row.low = -row.high;
  switch (law.law) {
    case Law::Lock:
      if (moving) {
        // An angular lock measures a sine, which hardly answers to turning when it is nearly 90° off.
        const Sensor& sensor = sensors_[row.first_sensor];
        const double answer =
            sensor.locked && is_angle(law.measure) ? dot(sensor.gauge.angular_b, sensor.gauge.angular_b) : 1;
        const double fastest = max_correction(law.measure) * answer;
        row.target = std::clamp(-row.value / h_, -fastest, fastest);
      }
      break;
    case Law::Limit: pose_limit(row, moving); break;
    case Law::Motor:
      row.target = law.a;
      // Nothing could stop a motor without a bound, so it stops itself at the limits.
      if (law.bound == unbounded)
        row.target = std::clamp(law.a, std::min((row.stops[0] - row.value) / h_, 0.0),
                                std::max((row.stops[1] - row.value) / h_, 0.0));
      break;
    case Law::Spring:
    case Law::Servo: pose_spring(row); break;
    case Law::Rotor:
      row.target = row.last_rate;
      row.softness = 1 / law.a;
      break;
  }
  // A row that was at a bound most likely still is.
  const double last = law.force * h_ / 2;
  row.hold = Hold::Free;
  if (row.low == row.high || last <= row.low * (1 - 1e-9)) row.hold = Hold::AtLow;
  if (last >= row.high * (1 - 1e-9)) row.hold = Hold::AtHigh;
}

void Mechanism::pose_limit(Row& row, bool moving) const {
  const JointRow& law = row.law;
  const double ahead = row.value + (moving ? rate_of(row) * h_ : 0);
  const bool at_low = ahead - law.a < law.b - ahead;
  if (moving) {
    const double fastest = max_correction(law.measure);
    row.target = at_low ? std::min((law.a - row.value) / h_, fastest) : std::max((law.b - row.value) / h_, -fastest);
    if (law.a != law.b) (at_low ? row.low : row.high) = 0;
  } else if (row.first_impulse == 0 && law.a != law.b) {
    row.low = row.high = 0;
  } else if (law.a != law.b) {
    // It may take back the push that undid an error, but never pull.
    (row.first_impulse > 0 ? row.low : row.high) = -row.first_impulse;
  }
}

// Over half a substep the impulse is −(h/2) (k (x − target) + d × rate). Taking x as it is makes that velocity Verlet.
// A spring too stiff for that takes x one substep on, which adds k h to the damping.
void Mechanism::pose_spring(Row& row) const {
  const JointRow& law = row.law;
  const double stiffness = law.law == Law::Servo ? row.mass * law.b * law.b : law.b;
  double damping = law.law == Law::Servo ? 2 * row.mass * law.b * law.c : law.c;
  if (stiffness * h_ * h_ > 0.25 * row.mass) damping += stiffness * h_;
  const double force = -stiffness * (row.value - law.a);
  // As in an electric motor, the pull is whole at rest and falls to nothing at the top speed.
  damping = std::max(damping, std::abs(force) / row.top_speed);
  if (damping > 0) {
    row.target = force / damping;
    row.softness = 2 / (damping * h_);
  } else {
    row.low = row.high = std::clamp(force * h_ / 2, row.low, row.high);
  }
}

/// The mass that a spring's row moves is the inverse of its rate under a unit impulse, with the locks holding.
void Mechanism::find_driven_masses() {
  const auto driven = [](const Row& row) { return row.law.law == Law::Spring || row.law.law == Law::Servo; };
  if (std::ranges::none_of(rows_, driven)) return;
  for (Row& row : rows_) {
    row.hold = row.law.law == Law::Lock || row.law.law == Law::Rotor ? Hold::Free : Hold::AtLow;
    row.softness = row.law.law == Law::Rotor ? 1 / row.law.a : 0;
  }
  factor();
  for (std::uint32_t i = 0; i < size_of(rows_); ++i) {
    if (!driven(rows_[i])) continue;
    std::ranges::fill(residuals_, 0);
    const std::span<const SparseLdl::Entry> entries = ldl_->entries();
    for (std::size_t k = rows_.size(); k < entries.size(); ++k) {
      const std::uint32_t other = entries[k].row == i ? entries[k].column : entries[k].row;
      if ((entries[k].row == i || entries[k].column == i) && rows_[other].hold == Hold::Free)
        residuals_[other] = matrix_[k];
    }
    curvature_ = residuals_;
    ldl_->solve(residuals_);
    double compliance = matrix_[i];
    for (std::size_t k = 0; k < rows_.size(); ++k) compliance -= curvature_[k] * residuals_[k];
    rows_[i].mass = exact::reciprocal_or_zero(std::max(compliance, 1e-10 * matrix_[i]));
  }
}

/// Rows that are not locks may repeat each other, as friction and a limit on one hinge do.
double Mechanism::slack_of(const Row& row) const { return row.law.law == Law::Lock ? slack_ : std::max(slack_, 1e-8); }

void Mechanism::factor() {
  const std::span<const SparseLdl::Entry> entries = ldl_->entries();
  for (std::size_t k = 0; k < entries.size(); ++k) {
    const bool free = rows_[entries[k].row].hold == Hold::Free && rows_[entries[k].column].hold == Hold::Free;
    const double on_diagonal = k < rows_.size() ? matrix_[k] * slack_of(rows_[k]) + rows_[k].softness : 0;
    ldl_->values[k] = free ? matrix_[k] + on_diagonal : 0;
  }
  ldl_->factor();
}

/// Returns the largest of a free row.
double Mechanism::find_residuals() {
  double largest = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Row& row = rows_[i];
    row.last_rate = rate_of(row);
    residuals_[i] = row.target - (row.last_rate + curvature_[i]) - row.softness * row.impulse;
    if (row.hold == Hold::Free && matrix_[i] > 0) largest = std::max(largest, std::abs(residuals_[i]));
  }
  return largest;
}

/// Frees the rows that want to leave their bound. Returns whether there were any.
bool Mechanism::release_rows() {
  bool any = false;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Row& row = rows_[i];
    const double inward = row.hold == Hold::AtLow ? residuals_[i] : -residuals_[i];
    if (row.hold == Hold::Free || row.low == row.high || inward <= 10 * rate_tolerance) continue;
    row.hold = Hold::Free;
    any = true;
  }
  return any;
}

/// Puts the rows that are held, or have passed a bound, on it. Returns whether any had passed one.
bool Mechanism::hold_rows() {
  bool any = false;
  for (Row& row : rows_) {
    if (row.hold == Hold::Free) {
      if (row.impulse >= row.low && row.impulse <= row.high) continue;
      row.hold = row.impulse < row.low ? Hold::AtLow : Hold::AtHigh;
      any = true;
    }
    const double bound = row.hold == Hold::AtLow ? row.low : row.high;
    if (bound != row.impulse) apply(row, bound - std::exchange(row.impulse, bound));
  }
  return any;
}

/// Searches for which rows are at their bounds. After a few releases it only holds more, and so comes to an end.
void Mechanism::solve_linear() {
  constexpr int max_releases = 6;
  constexpr int max_rounds = 40;
  for (int round = 0, releases = 0, refinements = 0; round < max_rounds; ++round) {
    if (find_residuals() <= rate_tolerance || refinements == 2) {
      if (releases++ == max_releases || !release_rows()) return;
      factored_ = false;
      refinements = 0;
    }
    if (!std::exchange(factored_, true)) factor();
    ldl_->solve(residuals_);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (rows_[i].hold != Hold::Free) continue;
      apply(rows_[i], residuals_[i]);
      rows_[i].impulse += residuals_[i];
    }
    factored_ = !hold_rows();
    refinements = factored_ ? refinements + 1 : 0;
  }
}

// Over a move, a row changes by its rate and by a part that comes of the bodies' turning. That curvature is measured,
// taken as fixed for another linear solve, and so on until it settles.
void Mechanism::solve(bool moving) {
  constexpr int max_corrections = 8;
  lending_ = false;
  last_answer_.reset();
  for (Row& row : rows_) pose_equation(row, moving);
  std::ignore = hold_rows();
  std::ranges::fill(curvature_, 0);
  factored_ = false;
  solve_linear();
  if (!moving) return;

  double previous = unbounded;
  for (int correction = 0;; ++correction) {
    find_rates_ahead();
    double change = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      residuals_[i] -= rate_of(rows_[i]);
      change = std::max(change, std::abs(residuals_[i] - curvature_[i]));
    }
    if (change <= rate_tolerance || correction == max_corrections) return;
    // If it grows, the bodies turn too far in a substep, or the joints cannot all hold. Go back to the best.
    const bool grows = !(change < previous);
    curvature_.swap(last_curvature_);
    if (!grows) curvature_ = residuals_;
    previous = change;
    solve_linear();
    if (grows) correction = max_corrections - 1;
  }
}

/// For impulses that are lent, which stand for both halves.
void Mechanism::pose_whole_substep() {
  for (Row& row : rows_) {
    pose_equation(row, true);
    row.low *= 2;
    row.high *= 2;
    if (row.law.law != Law::Rotor) row.softness /= 2;
    row.impulse = row.law.force * h_;
  }
  factored_ = false;
}

// A contact sees only its own link, so a turn takes up as little of a blow as that link has of the mass behind it.
// Conjugate directions need only the square root of as many turns (Silcowitz-Hansen, Niebe and Erleben, 2010).
void Mechanism::follow_trend() {
  double size = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const double change = rows_[i].impulse - rows_[i].earlier_impulse;
    size += change * change * matrix_[i];
  }
  const double share = size < last_answer_.value_or(0) ? size / *last_answer_ : 0;
  last_answer_ = size;
  for (Row& row : rows_) {
    const double further =
        row.hold == Hold::Free ? std::clamp(share * row.trend, row.low - row.impulse, row.high - row.impulse) : 0;
    apply(row, further);
    row.impulse += further;
    row.trend = row.impulse - row.earlier_impulse;
  }
}

void Mechanism::answer_contacts(bool last) {
  if (!lending_) account(-1);
  if (lending_ && !last_answer_) pose_whole_substep();
  std::ranges::fill(curvature_, 0);
  if (hold_rows()) factored_ = false;
  for (Row& row : rows_) row.earlier_impulse = row.impulse;
  solve_linear();
  if (!last) follow_trend();
  for (Row& row : rows_) {
    if (!lending_) row.law.force = (row.first_impulse + row.impulse) / h_;
    // What is lent will be taken back, so a rotor must go on from the rate that it had.
    if (row.law.law == Law::Rotor) row.last_rate = lending_ ? row.target : rate_of(row);
  }
  if (!lending_) account(1);
}

}  // namespace visviva::detail
