#include "particles/point_system.hpp"

#include <array>
#include <numeric>
#include <utility>

namespace visviva::detail {
namespace {

constexpr std::uint32_t batch_size = 128;

}  // namespace

void LawFailure::rethrow() {
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void PointSystem::clear() {
  const auto clear_all = [](auto&... lists) { (lists.clear(), ...); };
  clear_all(nodes_, links_, fields_, laws_, subjects_, ids_, masses_, charges_);
}

std::uint32_t PointSystem::add_node(const Node& node) {
  nodes_.push_back(node);
  return size() - 1;
}

void PointSystem::complete(const Points& points, const Interactions& interactions, const SimdTarget& simd) {
  for (Vectors* vectors : {&positions, &velocities, &steady_}) vectors->assign(size(), {});
  blame.assign(size(), Blame::Unknown);
  locked_ = points.locked();
  index_links();
  interactions.for_each([&](const InteractionData& interaction) {
    if (!interaction.is_law()) add_field(points, interaction, simd);
    if (interaction.is_law() && interaction.law) laws_.push_back(interaction.law);
  });
  for (std::uint32_t node = 0; node < size() && !laws_.empty(); ++node) {
    const std::uint32_t point = nodes_[node].point;
    if (point == no_index || points.setup(point).fixed) continue;
    subjects_.push_back(node);
    ids_.push_back(points.id(point));
    masses_.push_back(from_si<Mass>(points.setup(point).ball.mass));
    charges_.push_back(from_si<Charge>(points.setup(point).charge));
  }
  has_drag_ = std::ranges::any_of(nodes_, &Drag::any, &Node::drag);
  depends_on_velocity_ =
      has_drag_ || !laws_.empty() || std::ranges::any_of(links_, [](const Link& link) { return link.damping > 0; });
}

void PointSystem::index_links() {
  pulls_.resize(links_.size());
  ends_.resize(2 * links_.size());
  first_ends_.assign(nodes_.size() + 1, 0);
  for (const Link& link : links_) {
    ++first_ends_[link.a];
    ++first_ends_[link.b];
  }
  std::partial_sum(first_ends_.begin(), first_ends_.end(), first_ends_.begin());
  for (std::uint32_t link = size_of(links_); link-- > 0;) {
    ends_[--first_ends_[links_[link].a]] = 2 * link;
    ends_[--first_ends_[links_[link].b]] = 2 * link + 1;
  }
}

void PointSystem::add_field(const Points& points, const InteractionData& interaction, const SimdTarget& simd) {
  Field& field = fields_.emplace_back(Field{PairField(simd)});
  for (std::uint32_t node = 0; node < size(); ++node) {
    if (nodes_[node].point == no_index) continue;
    const Points::Setup& setup = points.setup(nodes_[node].point);
    if (interaction.strength(setup) == 0) continue;
    field.nodes.push_back(node);
    field.strengths.push_back(interaction.strength(setup));
    field.responses.push_back(setup.fixed ? 0 : interaction.response(setup));
  }
  field.sum.resize(size_of(field.nodes), to_si(interaction.def.softening));
}

std::size_t PointSystem::workload() const {
  std::size_t items = nodes_.size() + links_.size();
  for (const Field& field : fields_) items += field.nodes.size() * field.nodes.size() / 8;
  return items;
}

void PointSystem::load(const Points& points, const Breeze& breeze, Team& team) {
  breeze_ = breeze;
  for_each_node(team, [&](std::uint32_t node) {
    const std::uint32_t point = nodes_[node].point;
    if (point == no_index) return;
    positions[node] = points.position(point);
    velocities[node] = points.velocity(point);
    steady_[node] = points.acceleration(point);
  });
}

double PointSystem::drag_decay(double step) const {
  double fastest = 0;
  for (std::uint32_t node = 0; node < size() && has_drag_; ++node) {
    if (!nodes_[node].drag.any()) continue;
    const double speed = length(velocities[node] - breeze_.wind()) + length(steady_[node]) * step;
    fastest = std::max(fastest, breeze_.at(positions[node], nodes_[node].drag).decay(speed));
  }
  return fastest;
}

void PointSystem::accelerate(double time, const Vectors& x, const Vectors& v, Vectors& a, Team& team) {
  const bool interacting = !fields_.empty() || !laws_.empty();
  if (interacting) accelerate_by_interactions(time, x, v, a, team);
  measure_links(x, v, team);
  team.for_ranges(size(), 256, [&](std::uint32_t first, std::uint32_t end, std::uint32_t) {
    for (std::uint32_t index = first; index < end; ++index) {
      const Node& node = nodes_[index];
      Vec3d pull{};
      for (std::uint32_t i = first_ends_[index]; i < first_ends_[index + 1]; ++i)
        pull += pulls_[ends_[i] / 2] * (1 - 2.0 * (ends_[i] % 2));
      Vec3d sum = steady_[index] + pull * node.inverse_mass;
      if (interacting) sum += a[index];
      if (node.drag.any()) sum = with_drag(node.drag, x[index], v[index], sum);
      a[index] = node.inverse_mass > 0 ? locked_.drop(sum) : Vec3d{};
    }
  });
}

void PointSystem::accelerate_by_interactions(double time, const Vectors& x, const Vectors& v, Vectors& a, Team& team) {
  a.assign(size(), {});
  for (Field& field : fields_) add_pair_forces(field, x, a, team);
  const std::uint32_t batches = (size_of(subjects_) + batch_size - 1) / batch_size;
  team.for_ranges(batches, 2, [&](std::uint32_t first, std::uint32_t end, std::uint32_t) {
    for (std::uint32_t batch = first; batch < end; ++batch)
      for (const auto& law : laws_) add_law(*law, time, batch, x, v, a);
  });
}

void PointSystem::add_pair_forces(Field& field, const Vectors& x, Vectors& a, Team& team) {
  for (std::uint32_t i = 0; i < size_of(field.nodes); ++i) field.sum.set(i, x[field.nodes[i]], field.strengths[i]);
  field.sum.update(team);
  for (std::uint32_t i = 0; i < size_of(field.nodes); ++i) {
    if (field.responses[i] == 0) continue;
    const std::uint32_t node = field.nodes[i];
    a[node] += field.sum.at(i) * field.responses[i];
    if (!is_sane(a[node]) && is_sane(x[node])) blame[node] = Blame::Coincidence;
  }
}

void PointSystem::add_law(const ForceLaw& law, double time, std::uint32_t batch, const Vectors& x, const Vectors& v,
                          Vectors& a) {
  const std::uint32_t first = batch * batch_size;
  const std::uint32_t count = std::min(batch_size, size_of(subjects_) - first);
  std::array<Vector3<Length>, batch_size> places;
  std::array<Vector3<Speed>, batch_size> speeds;
  std::array<Vector3<Force>, batch_size> forces;
  for (std::uint32_t i = 0; i < count; ++i) {
    places[i] = with_unit<Length>(x[subjects_[first + i]]);
    speeds[i] = with_unit<Speed>(v[subjects_[first + i]]);
  }
  try {
    law({from_si<Time>(time),
         {&ids_[first], count},
         {&masses_[first], count},
         {&charges_[first], count},
         {places.data(), count},
         {speeds.data(), count}},
        {forces.data(), count});
  } catch (...) {
    failure->record();
    return;
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t node = subjects_[first + i];
    const Vec3d given = raw(forces[i] / masses_[first + i]);
    a[node] += given;
    if (!is_sane(given) && is_sane(x[node], v[node])) blame[node] = Blame::Law;
  }
}

void PointSystem::measure_links(const Vectors& x, const Vectors& v, Team& team) {
  team.for_ranges(size_of(links_), 1024, [&](std::uint32_t first, std::uint32_t end, std::uint32_t) {
    for (std::uint32_t i = first; i < end; ++i) {
      const Link& link = links_[i];
      const Vec3d gap = x[link.b] - x[link.a];
      const double distance = length(gap);
      const Vec3d along = distance > 0 ? gap * (1 / distance) : Vec3d{0, 1, 0};
      pulls_[i] = along * (link.stiffness * (distance - link.rest) + link.damping * dot(along, v[link.b] - v[link.a]));
    }
  });
}

Vec3d PointSystem::with_drag(const Drag& drag, const Vec3d& position, const Vec3d& velocity, const Vec3d& other) const {
  const Drag here = breeze_.at(position, drag);
  const Vec3d slip = velocity - breeze_.wind();
  const double speed = length(slip);
  const Vec3d sum = other - slip * here.rate(speed);
  return here.decay(speed) > most_decay_ ? sum * (most_decay_ / here.decay(speed)) : sum;
}

}  // namespace visviva::detail
