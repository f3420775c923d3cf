// (C + J M⁻¹ Jᵀ) P = offset + J v, with C = 1 / gain, by conjugate gradients with the diagonal as preconditioner.
// That solves a chain in about as many iterations as it has links, whatever their masses.
#include "springs/implicit_rows.hpp"

namespace visviva::detail {
namespace {

constexpr std::size_t max_iterations = 400;
/// Of the residual's energy, against that of the impulses.
constexpr double tolerance = 1e-20;
/// Against the row's own response. It keeps redundant rows solvable.
constexpr double least_compliance = 1e-12;

double own_response(const ImplicitRow& row, const Mover& a, const Mover& b) {
  const auto& [linear, angular_a, angular_b] = row.gradient;
  return dot(linear, scale(a.mobility + b.mobility, linear)) + dot(angular_a, a.inverse_inertia * angular_a) +
         dot(angular_b, b.inverse_inertia * angular_b);
}

/// Sets each `response` to the matrix times `search`, and returns the product of the two.
double respond(std::span<ImplicitRow> rows, std::span<Mover> movers) {
  for (const ImplicitRow& row : rows) movers[row.a].trial = movers[row.b].trial = {};
  for (const ImplicitRow& row : rows) {
    Mover& a = movers[row.a];
    Mover& b = movers[row.b];
    a.trial.linear += scale(row.gradient.linear, a.mobility) * -row.search;
    b.trial.linear += scale(row.gradient.linear, b.mobility) * row.search;
    a.trial.angular += a.inverse_inertia * (row.gradient.angular_a * -row.search);
    b.trial.angular += b.inverse_inertia * (row.gradient.angular_b * row.search);
  }
  double product = 0;
  for (ImplicitRow& row : rows) {
    const Screw& a = movers[row.a].trial;
    const Screw& b = movers[row.b].trial;
    row.response = row.compliance * row.search + dot(row.gradient.linear, b.linear - a.linear) +
                   dot(row.gradient.angular_b, b.angular) - dot(row.gradient.angular_a, a.angular);
    product += row.response * row.search;
  }
  return product;
}

}  // namespace

void pull(Mover& a, Mover& b, const Gradient& gradient, double impulse) {
  const auto give = [](Mover& mover, const Screw& given) {
    mover.impulse.linear += given.linear;
    mover.impulse.angular += given.angular;
    mover.add_velocity(given, 1);
  };
  give(a, {gradient.linear * impulse, gradient.angular_a * impulse});
  give(b, {gradient.linear * -impulse, gradient.angular_b * -impulse});
}

void solve_rows(std::span<ImplicitRow> rows, std::span<Mover> movers) {
  double error = 0;
  double scale = 0;
  for (ImplicitRow& row : rows) {
    const double own = own_response(row, movers[row.a], movers[row.b]);
    row.compliance = std::max(1 / row.gain, least_compliance * own);
    row.diagonal = own + row.compliance;
    row.residual =
        row.offset + row.gradient.rate(movers[row.a].motion, movers[row.b].motion) - row.compliance * row.impulse;
    row.search = row.residual / row.diagonal;
    row.correction = 0;
    error += row.residual * row.search;
    scale += row.impulse * row.impulse * row.diagonal;
  }
  const double good_enough = tolerance * (error + scale);
  for (std::size_t left = std::min(4 * rows.size(), max_iterations); left > 0 && error > good_enough; --left) {
    const double curvature = respond(rows, movers);
    if (!(curvature > 0)) break;
    const double amount = error / curvature;
    double next_error = 0;
    for (ImplicitRow& row : rows) {
      row.correction += amount * row.search;
      row.residual -= amount * row.response;
      next_error += row.residual * row.residual / row.diagonal;
    }
    for (ImplicitRow& row : rows) row.search = row.residual / row.diagonal + row.search * (next_error / error);
    error = next_error;
  }
  for (ImplicitRow& row : rows) {
    pull(movers[row.a], movers[row.b], row.gradient, row.correction);
    row.impulse += row.correction;
  }
}

}  // namespace visviva::detail
