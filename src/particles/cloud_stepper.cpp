#include "particles/cloud_stepper.hpp"

#include "particles/emitter_fields.hpp"

namespace visviva::detail {

void CloudStepper::step(ParticleCloud& cloud, double start_time, Team& team) {
  const RigidSettings& settings = scenery_.state().settings;
  const Axes locked = settings.locks.position;
  const Breeze breeze(scenery_.state());
  cloud_ = &cloud;
  flight_ = {locked.drop(settings.gravity * cloud.def.gravity_scale),
             breeze.at(raw(cloud.def.position), Drag::of(cloud.def)), breeze.wind(), settings.step};
  deadline_ = start_time + settings.step * (1 + 1e-6);
  rooms_.fit(team);

  const std::uint32_t old_size = cloud.size();
  const std::uint32_t grain = cloud.def.collides ? 4 : 64;
  team.for_ranges(runs_for(old_size), grain, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (std::uint32_t run = first; run < end; ++run) {
      const std::uint32_t base = run * run_size;
      fly({cloud.positions, cloud.velocities, run, std::min(run_size, old_size - base)}, rooms_[worker]);
      if (!kernels_.any_up_to(&cloud.deaths[base], deadline_)) continue;
      for (std::uint32_t i = base; i < base + run_size; ++i)
        if (cloud.deaths[i] <= deadline_) rooms_[worker].dead.push_back(i);
    }
  });
  rooms_.drain_sorted(&Room::dead, holes_);

  // The new take the places of the dead, so that a steady stream moves no others.
  const Volley volley(cloud, start_time, settings.step, locked, most_particles - old_size + size_of(holes_));
  const std::uint32_t refilled = std::min(volley.size(), size_of(holes_));
  cloud.resize(old_size + volley.size() - refilled);
  team.for_ranges(runs_for(volley.size()), 4, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (std::uint32_t batch = first; batch < end; ++batch) launch(volley, batch, old_size, rooms_[worker]);
  });
  rooms_[0].dead.insert(rooms_[0].dead.end(), holes_.begin() + refilled, holes_.end());
  rooms_.drain_sorted(&Room::dead, holes_);
  close_holes();
}

void CloudStepper::fly(const Run& run, Room& room) const {
  const bool collides = cloud_->def.collides && !scenery_.empty();
  if (collides) {
    room.legs.clear();
    for (std::uint32_t i = 0; i < run.count; ++i) {
      const std::uint32_t index = run.index * run_size + i;
      const double start = run.durations ? 1 - run.durations[i] / flight_.duration : 0;
      if (start < 1) room.legs.push_back({index, {run.positions[index], run.velocities[index]}, {}, {start, 1}});
    }
  }
  if (flight_.drag.any() || run.durations != nullptr) {
    FlightForces flight = flight_;
    flight.durations = run.durations;
    kernels_.fly(run.positions, run.velocities, run.index, flight);
  } else {
    kernels_.fall(run.positions, run.velocities, run.index,
                  {.acceleration = flight_.acceleration, .duration = flight_.duration, .lead = flight_.duration / 2});
  }
  if (collides) bounce(run, room);
}

// Drag turns round in a bounce, so it can be no part of a leg's acceleration. A leg has the mean velocity of the
// flight, which holds half of the drag, and the other half follows.
void CloudStepper::bounce(const Run& run, Room& room) const {
  const auto duration_of = [&](const Leg& leg) { return (1 - leg.interval.from) * flight_.duration; };
  const auto rate_at = [&](const Vec3d& velocity) { return flight_.drag.rate(length(velocity - flight_.wind)); };
  for (Leg& leg : room.legs) {
    leg.to = {run.positions[leg.index], run.velocities[leg.index]};
    if (!flight_.drag.any()) continue;
    const double duration = duration_of(leg);
    const Vec3d mean = (leg.to.position - leg.from.position) * (1 / duration);
    const Vec3d half_gain = flight_.acceleration * (duration / 2 / (1 + rate_at(mean) * duration));
    leg.from.velocity = mean - half_gain;
    leg.to.velocity = mean + half_gain;
  }
  const auto ball_of = [&](std::uint32_t /*index*/) { return cloud_->ball; };
  scenery_.keep_threatened(room.legs, ball_of, room.near);
  for (Leg& leg : room.legs) {
    if (!room.collider.move(scenery_, cloud_->ball, leg, nullptr)) continue;
    run.positions.set(leg.index, leg.to.position);
    run.velocities.set(leg.index, flight_.drag.slowed(leg.to.velocity, flight_.wind, duration_of(leg) / 2));
  }
}

void CloudStepper::launch(const Volley& volley, std::uint32_t batch, std::uint32_t old_size, Room& room) const {
  const std::uint32_t first = batch * run_size;
  const std::uint32_t count = std::min(run_size, volley.size() - first);
  std::array<ParticleCloud::Particle, run_size> particles;
  std::array<double, run_size> durations{};
  room.positions.fit(run_size);
  room.velocities.fit(run_size);
  for (std::uint32_t i = 0; i < count; ++i) {
    particles[i] = volley[first + i];
    durations[i] = (1 - volley.departure(first + i)) * flight_.duration;
    room.positions.set(i, particles[i].motion.position);
    room.velocities.set(i, particles[i].motion.velocity);
  }
  fly({room.positions, room.velocities, 0, count, durations.data()}, room);
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t number = first + i;
    const std::uint32_t slot = number < holes_.size() ? holes_[number] : old_size + number - size_of(holes_);
    cloud_->set(slot, {{room.positions[i], room.velocities[i]}, particles[i].birth, particles[i].death});
    if (particles[i].death <= deadline_) room.dead.push_back(slot);
  }
}

void CloudStepper::close_holes() {
  std::uint32_t size = cloud_->size();
  for (std::size_t hole = holes_.size(); hole-- > 0;) cloud_->set(holes_[hole], (*cloud_)[--size]);
  cloud_->resize(size);
}

}  // namespace visviva::detail
