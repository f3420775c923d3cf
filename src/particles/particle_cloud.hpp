#pragma once

#include <vector>

#include "base/hasher.hpp"
#include "particles/ball.hpp"
#include "particles/vector_array.hpp"
#include "visviva/emitter.hpp"

namespace visviva::detail {

/// An emitter and its particles. It is flat arrays, so a copy is a snapshot.
class ParticleCloud {
 public:
  struct Particle {
    PointMotion motion;
    double birth = 0;
    double death = 0;
  };

  /// Throws `Error` before it changes anything.
  void define(const EmitterDef& given, const Materials& materials);
  /// Takes the velocity along locked axes from the particles.
  void confine(Axes locked);
  /// New particles are yet to be set.
  void resize(std::uint32_t count);
  void hash(Hasher& hasher) const;

  [[nodiscard]] std::uint32_t size() const { return size_; }
  Particle operator[](std::uint32_t index) const {
    return {{positions[index], velocities[index]}, births[index], deaths[index]};
  }
  void set(std::uint32_t index, const Particle& particle) {
    positions.set(index, particle.motion.position);
    velocities.set(index, particle.motion.velocity);
    births[index] = particle.birth;
    deaths[index] = particle.death;
  }

  /// Without its name, which is the world's business.
  EmitterDef def;
  Ball ball;
  /// The part of a particle that is due and has not yet left.
  double owed = 0;
  /// How many steps it has emitted in, which keys its random numbers.
  std::uint64_t volleys = 0;

  VectorArray positions;
  VectorArray velocities;
  /// In the world's time. The slots that fill the last run never die.
  std::vector<double> births;
  std::vector<double> deaths;

 private:
  std::uint32_t size_ = 0;
};

}  // namespace visviva::detail
