#include "soft/body_solver.hpp"

namespace visviva::detail::soft {

void BodySolver::begin(std::span<Node> nodes, std::span<Backing> backings) {
  nodes_ = nodes;
  backings_ = backings;
  rows_.clear();
}

void BodySolver::prepare(const Touch& touch, std::vector<Row>& rows) const {
  Row row{touch, {}, 0, 0, false, {}};
  for (int i = 0; i < 3; ++i) {
    // A light point between a body and the ground would pass the load on only bit by bit, so it counts as ground.
    if (row.partner->dynamic && dot(backings_[row.nodes[i]].normal, row.normal) < -0.9F) {
      const float least = backings_[row.nodes[i]].friction;
      row.friction = {std::min(row.friction.sticking, least), std::min(row.friction.sliding, least)};
      row.backed = true;
    } else {
      row.yields[i] = nodes_[row.nodes[i]].velocity.w * row.weights[i];
      row.mobility += row.yields[i] * row.weights[i];
    }
  }
  const float both = row.mobility + row.partner->mobility(row.place, row.normal);
  if (!(both > 0)) return;
  row.mass = 1 / both;
  rows.push_back(row);
}

void BodySolver::add(std::span<Row> rows) {
  for (Row& row : rows) rows_.push_back(&row);
}

void BodySolver::push(Row& row, const Vec3f& impulse) {
  if (is_zero(impulse)) return;
  row.impulse += impulse;
  row.partner->push(row.place, -impulse);
  for (int i = 0; i < 3; ++i) nodes_[row.nodes[i]].velocity.value += impulse * row.yields[i];
}

Vec3f BodySolver::velocity_of(const Row& row) const {
  Vec3f velocity = -row.partner->velocity_at(row.place);
  for (int i = 0; i < 3; ++i) {
    const Vec3f& own = nodes_[row.nodes[i]].velocity.value;
    velocity += (row.yields[i] == 0 ? reject(own, row.normal) : own) * row.weights[i];
  }
  return velocity;
}

void BodySolver::solve(Row& row) {
  const float before = dot(row.impulse, row.normal);
  const float pressing = before + (row.least - dot(velocity_of(row), row.normal)) * row.mass;
  if (pressing <= 0) {
    push(row, -row.impulse);
    return;
  }
  push(row, row.normal * (pressing - before));

  const Vec3f drag = reject(row.impulse, row.normal);
  const Vec3f slip = reject(velocity_of(row) - row.partner->turn_from_local(row.partner->belt), row.normal);
  const float speed = length(slip);
  const float mobility = speed > 1e-9F ? row.mobility + row.partner->mobility(row.place, slip * (1 / speed)) : 0;
  push(row, row.friction.limit(mobility > 0 ? drag - slip * (1 / mobility) : drag, pressing) - drag);
  // A light body would run ahead of the next points, and leave them unstopped.
  if (row.mobility > 0 && row.mobility * row.mass < 0.95F) row.partner->steady();
}

void BodySolver::solve_still(Row& row) {
  Vec3f velocity = -row.partner->belt;
  for (int i = 0; i < 3; ++i) velocity += nodes_[row.nodes[i]].velocity.value * row.weights[i];
  const Vec3f stopping = row.impulse - velocity * row.mass;
  const float along = dot(stopping, row.normal);
  const float pressing = along + (row.least - dot(row.partner->belt, row.normal)) * row.mass;
  if (pressing <= 0 && is_zero(row.impulse)) return;
  const Vec3f total =
      pressing > 0 ? row.normal * pressing + row.friction.limit(stopping - row.normal * along, pressing) : Vec3f{};
  const Vec3f change = total - std::exchange(row.impulse, total);
  for (int i = 0; i < 3; ++i) nodes_[row.nodes[i]].velocity.value += change * row.yields[i];
}

// Impulses add up, and a later pass may take back what an earlier one gave. Otherwise friction would drive things on.
void BodySolver::solve(double top_speed) {
  if (rows_.empty()) return;
  passes_.begin(nodes_.size(), top_speed);
  do {
    for (Row* next : rows_) {
      Row& row = *next;
      const bool dynamic = row.partner->dynamic;
      if (!dynamic && !passes_.is_due(row.nodes)) continue;
      const Vec3f before = row.impulse;
      if (row.partner->moves) {
        solve(row);
      } else {
        solve_still(row);
      }
      const Vec3f change = (row.impulse - before) * (1 / row.mass);
      // A light body is passed back and forth between the points that press on it.
      const bool light = dynamic && row.mobility * row.mass < 0.9F;
      passes_.report(row.nodes, dot(change, change), light ? 1e-3F : Aabb::infinity);
    }
  } while (passes_.next());
  for (const Row* next : rows_) {
    const Row& row = *next;
    row.load->add(row.place, row.normal, row.impulse);
    for (int i = 0; row.backed && i < 3; ++i)
      if (row.yields[i] == 0) backings_[row.nodes[i]].load += dot(row.impulse, row.normal) * row.weights[i];
  }
}

}  // namespace visviva::detail::soft
