// Elastic forces outside a step.
#pragma once

#include "soft/elastic_job.hpp"

namespace visviva::detail::soft {

using Rotations = std::vector<Quat<Lanes>>;

/// For a solid whose points have been put at `positions`. Empty for other forms.
Rotations rotations_at(const Elements& elements, std::span<const Vec3d> positions, const ElasticKernels& kernels);

double strain_energy(const Elements& elements, std::span<const Vec3d> positions, const Rotations& rotations,
                     const ElasticKernels& kernels);

enum class Forces : std::uint8_t { All, Bending };

/// The angular frequency of the fastest vibration about `rest`. `shortest` is the least height of any element.
double highest_frequency(const Elements& elements, std::span<const Vec3d> rest, std::span<const double> masses,
                         double shortest, Forces forces, const ElasticKernels& kernels);

}  // namespace visviva::detail::soft
