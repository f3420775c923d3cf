#include "soft/island_solver.hpp"

#include <limits>

#include "soft/gases.hpp"
#include "units/raw.hpp"

namespace visviva::detail::soft {
namespace {

constexpr double most_substeps = 1e6;
/// The force of the air is renewed this often, and contacts with bodies are checked.
constexpr double slow_interval = 1.0 / 240;
/// Mutual contacts are aimed before any point has gone half a thickness, within these bounds.
constexpr double shortest_interval = 1.0 / 1000;
constexpr double longest_interval = 1.0 / 480;

/// The fastest bending's angular frequency times the longest that its forces are held.
constexpr double bend_phase = 0.4;

int substeps_in(double time, double substep) {
  return static_cast<int>(std::clamp(time / substep + 0.01, 1.0, most_substeps));
}

/// A fixed flaw of about a millionth of an edge. A sheet that was perfectly flat could not buckle, and would be crushed
/// within its plane.
Vec3f flaw_at(std::uint32_t point, const Model& model) {
  const std::uint32_t bits = (point + 1) * (point + 7) * 2654435761U;
  const auto part = [&](std::uint32_t shift) { return static_cast<float>((bits >> shift) & 255U) - 127.5F; };
  return Vec3f{part(24), part(16), part(8)} * static_cast<float>(model.form() == Form::Solid ? 0 : 3e-8 * model.edge);
}

}  // namespace

template <class Visit>
void IslandSolver::run(const std::vector<Task>& tasks, Team& team, const Visit& visit) {
  team.for_ranges(size_of(tasks), 1, [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (std::uint32_t i = first; i < end; ++i) visit(tasks[i], i);
  });
}

int IslandSolver::count_substeps(const Island& island, const RigidState& state) {
  const double step = state.settings.step;
  double count = 1;
  for (const Object* object : island.objects) {
    const Model& model = *object->model;
    count = std::max<double>(count, model.substeps(step));
    if (!model.pressure) continue;
    const double own = model.frequency * model.frequency * model.stiffness_share(step);
    const double gas = Gas(model, *state.environment).squared_frequency(*object, gradient_);
    count = std::max(count, std::ceil(step * std::sqrt(own + gas) / substep_phase));
  }
  return static_cast<int>(std::min(count, most_substeps));
}

void IslandSolver::lay_out(const Island& island, const RigidState& state) {
  std::uint32_t nodes = 0;
  Extent all;
  for (const Object* object : island.objects) {
    nodes += object->model->elements.point_blocks() * block_size;
    all.add(object->extent);
  }
  swarm_.origin = (all.low + all.high) * 0.5;
  swarm_.top_speed = std::sqrt(all.speed_squared);
  swarm_.nodes.resize(nodes);
  grow_to(memories_, size_of(island.objects) - 1);
  bearings_.resize(nodes);
  const auto clear = [](auto&... lists) { (lists.clear(), ...); };
  clear(swarm_.members, swarm_.ledger, swarm_.sites, strain_tasks_, bend_tasks_, point_tasks_);

  nodes = 0;
  has_mutual_ = island.objects.size() > 1 || island.objects[0]->model->self_collision;
  edge_ = thickness_ = std::numeric_limits<double>::infinity();
  for (Object* object : island.objects) {
    const Model& model = *object->model;
    const Elements& elements = model.elements;
    const std::uint32_t member = size_of(swarm_.members);
    ElasticJob job = memories_[member].job_for(elements, model.pressure.has_value());
    job.nodes = &swarm_.nodes[nodes];
    job.rotations = object->rotations.data();
    job.substep = static_cast<float>(swarm_.substep);
    job.stiffness_share = static_cast<float>(model.stiffness_share(state.settings.step));
    job.freedom_z = state.settings.locks.position.any() ? 0.0F : 1.0F;
    const double bend_time = std::min(bend_phase / (model.bend_frequency + 1e-9), slow_interval);
    swarm_.members.push_back({object, &model, nodes, job, substeps_in(bend_time, swarm_.substep)});
    for (const Patch& patch : model.patches) swarm_.sites.push_back({&patch, &model, member, nodes});
    const auto divide = [&](std::vector<Task>& tasks, std::uint32_t blocks, std::uint32_t grain, ElasticPass pass) {
      for (std::uint32_t first = 0; first < blocks; first += grain)
        tasks.push_back({member, first, std::min(first + grain, blocks), pass});
    };
    const bool solid = model.form() == Form::Solid;
    divide(strain_tasks_, elements.strain.block_count, solid ? 8 : 32, kernels_.strain);
    divide(strain_tasks_, elements.bands.empty() ? 0 : elements.point_blocks(), 32, kernels_.bands);
    divide(bend_tasks_, elements.bending.block_count, 32, kernels_.bend);
    divide(point_tasks_, elements.point_blocks(), solid ? 8 : 32, nullptr);
    nodes += elements.point_blocks() * block_size;
    edge_ = std::min(edge_, model.edge);
    thickness_ = std::min(thickness_, 2 * model.mutual_radius);
  }
  extents_.resize(point_tasks_.size());
  lookouts_.resize(point_tasks_.size());
}

void IslandSolver::load(const Task& task, const Vec3f& gravity) {
  const Member& member = swarm_.members[task.member];
  const Object& object = *member.object;
  for (std::uint32_t i = task.first * block_size; i < task.end * block_size; ++i) {
    Node& node = member.job.nodes[i] = {};
    if (i < object.positions.size()) {
      node.start.value = to_float(object.positions[i] - swarm_.origin) + flaw_at(i, *member.model);
      node.velocity = {to_float(object.velocities[i]), member.model->inverse_masses[i]};
      if (node.velocity.w > 0) node.push.value = gravity;
    }
    member.job.set_probes(i, node.start.value, node.velocity.value * member.job.substep);
    bearings_[member.first + i] = {{}, node.velocity.value};
  }
}

float IslandSolver::store(const Task& task, Axes locked, Extent& extent) const {
  const Member& member = swarm_.members[task.member];
  Object& object = *member.object;
  Extent own;
  float farthest = 0;
  for (std::uint32_t i = task.first * block_size; i < std::min(task.end * block_size, size_of(object.positions)); ++i) {
    const Node& node = member.job.nodes[i];
    const Vec3d velocity = locked.drop(to_double(node.velocity.value));
    object.positions[i] += to_double(node.shift.value);
    // A point at rest would otherwise decay into subnormal numbers, which are slow.
    object.velocities[i] = dot(velocity, velocity) < 1e-24 ? Vec3d{} : velocity;
    own.add(object.positions[i], velocity);
    farthest = std::max(farthest, dot(node.shift.value, node.shift.value));
  }
  extent = own;
  return std::sqrt(farthest);
}

void IslandSolver::list_encounters(Island& island, const RigidState& state) const {
  island.encounters.clear();
  for (const auto& [member, by_member, giver, load] : swarm_.ledger.loads()) {
    if (!(load.pressing > 0)) continue;
    const Vec3d place = to_double(load.moment) * (1.0 / load.pressing);
    const Vec3d normal = is_zero(load.pressed) ? unit_axis(1) : normalized(to_double(load.pressed));
    const Object& object = *island.objects[member];
    const Contact contact{by_member ? island.ids[giver] : state.bodies.id(bodies_.partners()[giver].body),
                          island.ids[member], with_unit<Length>(place + swarm_.origin), with_unit<double>(normal),
                          with_unit<Force>(to_double(load.impulse) * (1 / state.settings.step))};
    Vec3d approach{};
    if (!std::ranges::binary_search(object.contacts, contact.a, {}, &Contact::a)) {
      approach = by_member ? island.objects[giver]->velocity_near(place + swarm_.origin)
                           : bodies_.partners()[giver].first_velocity_at(place);
      approach -= object.velocity_near(place + swarm_.origin);
    }
    island.encounters.push_back({contact, std::max(dot(approach, normal), 0.0)});
  }
}

/// Finds how far any point will have strayed from its course after `ahead`, and the top speed.
IslandSolver::Lookout IslandSolver::look(double elapsed, double ahead, Team& team) {
  run(point_tasks_, team, [&](const Task& task, std::uint32_t index) {
    const std::uint32_t first = swarm_.members[task.member].first;
    Lookout squares;
    for (std::uint32_t i = first + task.first * block_size; i < first + task.end * block_size; ++i) {
      const Node& node = swarm_.nodes[i];
      const Vec3f stray = node.shift.value + node.velocity.value * static_cast<float>(ahead) - bearings_[i].shift -
                          bearings_[i].velocity * static_cast<float>(elapsed + ahead);
      squares = {std::max(squares.stray, dot(stray, stray)),
                 std::max(squares.speed, dot(node.velocity.value, node.velocity.value))};
      if (!(dot(stray, stray) < 1e24F)) squares.speed = Aabb::infinity;
    }
    lookouts_[index] = squares;
  });
  Lookout all;
  for (const Lookout& part : lookouts_) all = {std::max(all.stray, part.stray), std::max(all.speed, part.speed)};
  return {std::sqrt(all.stray), std::sqrt(all.speed)};
}

int IslandSolver::refresh_mutual(const RigidState& state, double time, Team& team) {
  const double wanted = std::clamp(0.5 * thickness_ / (swarm_.top_speed + 1e-9), shortest_interval, longest_interval);
  const int count = substeps_in(wanted, swarm_.substep);
  swarm_.top_speed = mutual_.look(state, time, count * swarm_.substep, team);
  return count;
}

int IslandSolver::refresh_bodies(const RigidState& state, double time, Team& team) {
  const int count = substeps_in(slow_interval, swarm_.substep);
  const double interval = count * swarm_.substep;
  bool search = time == 0;
  if (!search && bodies_.needs_search()) {
    const Lookout found = look(time - search_time_, interval, team);
    swarm_.top_speed = found.speed;
    if (!std::isfinite(swarm_.top_speed)) return count;
    double straying = 0;
    for (const Partner& partner : bodies_.partners()) straying = std::max(straying, partner.straying());
    body_stray_ += straying * interval;
    search = std::max<double>(found.stray, body_stray_) > allowance_;
    if (search)
      for (std::size_t i = 0; i < bearings_.size(); ++i)
        bearings_[i] = {swarm_.nodes[i].shift.value, swarm_.nodes[i].velocity.value};
  }
  if (search) {
    // A wider allowance makes searches rarer, but longer lists.
    const double left = state.settings.step - time;
    const double way = (swarm_.top_speed + length(state.settings.gravity) * left) * std::min(left, 1.0 / 60);
    allowance_ = 0.5 * std::max(edge_, way);
    search_time_ = time;
    body_stray_ = 0;
    bodies_.search({left, allowance_}, team);
    if (std::ranges::any_of(bodies_.partners(), &Partner::dynamic)) bodies_.solve_fixed(team);
  }
  if (state.environment->air)
    for (const Member& member : swarm_.members) blow(member, state, std::max(interval, slow_interval));
  return count;
}

void IslandSolver::plan_bending(int index, int count) {
  for (Member& member : swarm_.members) {
    if (member.job.foreseen == nullptr) continue;
    member.job.renews_bending = index % member.bend_period == 0;
    const auto held = static_cast<float>(std::min(member.bend_period, count - index - 1));
    member.job.foresight = (index + 1) % member.bend_period == 0 && held > 0 ? (held - 1) / 2 + force_lead * held : 0;
  }
}

void IslandSolver::substep(const RigidState& state, Team& team) {
  const auto for_points = [&](ElasticPass pass) {
    run(point_tasks_, team, [&](const Task& task, std::uint32_t /*index*/) {
      pass(swarm_.members[task.member].job, task.first, task.end);
    });
  };
  const auto strain = [&](const Task& task, std::uint32_t /*index*/) {
    const ElasticJob& job = swarm_.members[task.member].job;
    if (task.pass != kernels_.bend || job.renews_bending) task.pass(job, task.first, task.end);
  };
  if (std::ranges::any_of(swarm_.members, &ElasticJob::renews_bending, &Member::job)) run(bend_tasks_, team, strain);
  run(strain_tasks_, team, strain);
  const auto has_gas = [](const Member& member) { return member.model->pressure.has_value(); };
  if (bodies_.idle() && (!has_mutual_ || mutual_.idle()) && std::ranges::none_of(swarm_.members, has_gas)) {
    for_points(kernels_.kick_and_move);
    bodies_.solve_shared(team);
    return;
  }
  for_points(kernels_.kick);
  for (const Member& member : swarm_.members)
    if (member.model->pressure) Gas(*member.model, *state.environment).press(member, gradient_);
  if (has_mutual_) mutual_.solve();
  bodies_.solve_shared(team);
  bodies_.solve_fixed(team);
  for_points(kernels_.move);
}

void IslandSolver::step(Island& island, const RigidState& state, Team& team) {
  const int count = count_substeps(island, state);
  swarm_.substep = state.settings.step / count;
  lay_out(island, state);
  plan_bending(-1, count);
  const Axes locked = state.settings.locks.position;
  run(point_tasks_, team,
      [&](const Task& task, std::uint32_t /*index*/) { load(task, to_float(locked.drop(state.settings.gravity))); });
  bodies_.begin_step(state, island.bodies);

  for (int i = 0, bodies_due = 0, mutual_due = 0; i < count; ++i) {
    const double time = i * swarm_.substep;
    bodies_.begin_substep(time);
    if (i == bodies_due) bodies_due += refresh_bodies(state, time, team);
    if (has_mutual_ && i == mutual_due) mutual_due += refresh_mutual(state, time, team);
    if (!std::isfinite(swarm_.top_speed)) break;  // Something has diverged, and must not reach the searches.
    plan_bending(i, count);
    substep(state, team);
  }
  bodies_.end_step();
  list_encounters(island, state);

  run(point_tasks_, team,
      [&](const Task& task, std::uint32_t index) { lookouts_[index].stray = store(task, locked, extents_[index]); });
  island.travel = std::ranges::max(lookouts_, {}, &Lookout::stray).stray;
  for (Object* object : island.objects) object->extent = {};
  for (std::size_t i = 0; i < point_tasks_.size(); ++i) island.objects[point_tasks_[i].member]->extent.add(extents_[i]);
  const auto is_static = [&](const Tie& tie) { return state.bodies.traits[tie.body.index].type == BodyType::Static; };
  for (std::uint32_t member = 0; member < size_of(island.objects); ++member) {
    Object& object = *island.objects[member];
    object.damp(state.settings.step, object.model->pinned || std::ranges::any_of(object.ties, is_static),
                object.model->form() == Form::Solid ? bodies_.support_of(member) : Vec3d{});
  }
  island.partners.assign(bodies_.partners().begin(), bodies_.partners().end());
}

}  // namespace visviva::detail::soft
