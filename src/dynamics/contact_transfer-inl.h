// Turns manifolds into rows at the start of a step, and back at its end.
#if defined(VISVIVA_DYNAMICS_CONTACT_TRANSFER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_CONTACT_TRANSFER_INL_H_
#undef VISVIVA_DYNAMICS_CONTACT_TRANSFER_INL_H_
#else
#define VISVIVA_DYNAMICS_CONTACT_TRANSFER_INL_H_
#endif

#include "base/prefetch.hpp"
#include "dynamics/contact_grip-inl.h"
#include "dynamics/contact_locks-inl.h"
#include "dynamics/substeps.hpp"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

inline void prefetch_manifolds(const SolverContext& context, std::uint32_t block) {
  for (const std::uint32_t contact : context.rows[block].contact.at) prefetch(context.manifolds[contact]);
}

struct Prepare {
  /// Four points stand for a face that presses evenly, and the mean radius of a square is this share of its corners'.
  /// Fewer are taken to bear the load where they are.
  static constexpr float face_radius_share = 0.54F;

  template <int Points>
  static VISVIVA_INLINE void run(const Rows& rows) {
    ContactBlock& block = rows.block;
    const Records<Manifold> manifolds = rows.manifolds();
    const auto [normal, static_friction] = manifolds.gather(offsetof(Manifold, normal));
    const auto [offset, kinetic_friction] = manifolds.gather(offsetof(Manifold, offset));
    rows.set(block.normal, normal);
    rows.set(block.friction_coefficient, kinetic_friction);
    rows.set(block.total_impulse, zero_vector());
    read_response(rows.context, rows.plan.a, rows.lane, block.inverse_mass_a, block.inverse_inertia_a);
    read_response(rows.context, rows.plan.b, rows.lane, block.inverse_mass_b, block.inverse_inertia_b);
    Quad points[Points]{};
    for (int i = 0; i < Points; ++i)
      points[i] = manifolds.gather(offsetof(Manifold, points) + i * sizeof(Manifold::Point));
    place_points(rows, points, offset);
    if (rows.context.locked) [[unlikely]] {
      LockedMasses::find(rows, Points);
    } else {
      find_normal_masses(rows, points);
      find_friction_mass(rows);
    }

    const PairMotion velocity = rows.velocities();
    Wide speed[Points];
    rows.along_normal(velocity, speed);
    Wide slowest = speed[0];
    for (int i = 1; i < Points; ++i) slowest = min(slowest, speed[i]);
    rows.set(block.approach_speed, -slowest);
    if (rows.plan.flags != 0) read_options(rows, velocity, static_friction);
    warm_start<Points>(rows);
  }

  template <int Points>
  static VISVIVA_INLINE void place_points(const Rows& rows, const Quad (&points)[Points], const Vec3w& offset) {
    ContactBlock& block = rows.block;
    Vec3w center = points[0].xyz;
    if constexpr (Points > 1) {
      Vec3w moment = zero_vector();
      Wide weight = points[0].w;
      for (int i = 1; i < Points; ++i) {
        moment += (points[i].xyz - center) * points[i].w;
        weight = weight + points[i].w;
      }
      const Wide radius_share =
          Points == 4 ? select(points[Points - 1].w > zero(), wide(face_radius_share), wide(1)) : wide(1);
      center += moment * (wide(1) / weight);
      for (int i = 0; i < Points; ++i) {
        const Vec3w lever = cross(points[i].xyz - center, rows.get(block.normal));
        rows.set(rows.points[i].lever, lever);
        rows.set(rows.points[i].radius, length(lever) * radius_share);
      }
    }
    rows.set(block.arm_b, center);
    rows.set(block.arm_a, center + offset);
  }

  /// How each body turns under a unit impulse along `direction` at the center of friction.
  struct Yield {
    Vec3w lever_a, lever_b, turn_a, turn_b;

    VISVIVA_INLINE Yield(const Rows& rows, const Vec3w& direction)
        : lever_a(cross(rows.get(rows.block.arm_a), direction)),
          lever_b(cross(rows.get(rows.block.arm_b), direction)),
          turn_a(rows.get(rows.block.inverse_inertia_a) * lever_a),
          turn_b(rows.get(rows.block.inverse_inertia_b) * lever_b) {}

    /// The speed along the other's direction that this turning makes.
    [[nodiscard]] VISVIVA_INLINE Wide along(const Yield& other) const {
      return dot(turn_a, other.lever_a) + dot(turn_b, other.lever_b);
    }
  };

  static VISVIVA_INLINE Wide inverse_mass_sum(const Rows& rows) {
    return rows.get(rows.block.inverse_mass_a) + rows.get(rows.block.inverse_mass_b);
  }
  static VISVIVA_INLINE Sym3<Wide> inverse_inertia_sum(const Rows& rows) {
    return rows.get(rows.block.inverse_inertia_a) + rows.get(rows.block.inverse_inertia_b);
  }

  template <int Points>
  static VISVIVA_INLINE void find_normal_masses(const Rows& rows, const Quad (&points)[Points]) {
    ContactBlock& block = rows.block;
    const Vec3w normal = rows.get(block.normal);
    const Yield yield(rows, normal);
    const Wide at_center = inverse_mass_sum(rows) + yield.along(yield);
    if constexpr (Points == 1) {
      rows.set(rows.points[0].mass, wide(1) / at_center);
    } else {
      const Sym3<Wide> inverse_inertia = inverse_inertia_sum(rows);
      const Vec3w turn = yield.turn_a + yield.turn_b;
      for (int i = 0; i < Points; ++i) {
        const Vec3w lever = rows.get(rows.points[i].lever);
        const Vec3w turn_from_point = turn + inverse_inertia * lever;
        const Wide center_from_point = at_center + dot(turn, lever);
        for (int j = 0; j <= i; ++j)
          rows.set(rows.face().compliance[compliance_index(i, j)],
                   center_from_point + dot(turn_from_point, rows.get(rows.points[j].lever)));
        // Rounding must not make a point stiffer than the masses alone allow.
        const Wide own = max(rows.compliance(i, i), inverse_mass_sum(rows));
        rows.set(rows.points[i].mass, select(points[i].w > zero(), wide(1) / own, zero()));
      }
      rows.set(rows.face().twist_mass, reciprocal_or_zero(dot(normal, inverse_inertia * normal)));
    }
  }

  /// The least mass that the contact shows in any direction along the surface, so that friction never overshoots.
  static VISVIVA_INLINE void find_friction_mass(const Rows& rows) {
    const Vec3w tangent = rows.tangent();
    const Yield u(rows, tangent);
    const Yield v(rows, cross(rows.get(rows.block.normal), tangent));
    // Scaled by the mass, so that the squares stay in range.
    const Wide mass = wide(1) / inverse_mass_sum(rows);
    const Wide turning = larger_eigenvalue(u.along(u) * mass, v.along(v) * mass, u.along(v) * mass);
    rows.set(rows.block.friction_mass, mass / (wide(1) + turning));
  }

  static VISVIVA_INLINE void read_options(const Rows& rows, const PairMotion& velocity, Wide static_friction) {
    ContactBlock& block = rows.block;
    const Quad options = rows.manifolds().gather(offsetof(Manifold, restitution));
    const auto [rolling_torque, last_slip] = rows.manifolds().gather(offsetof(Manifold, rolling_torque));
    rows.set(rows.options().restitution, options.xyz.x);
    if (rows.has(row_flag::conveys))
      rows.set(rows.options().belt,
               Records<const Belt>(rows.context.belts, rows.plan.contact.at + rows.lane).gather(0).xyz);
    if (rows.has(row_flag::resists_rolling)) {
      // The largest row sum bounds the largest eigenvalue.
      const Sym3<Wide> sum = inverse_inertia_sum(rows);
      const Vec3w mixed{hn::Abs(sum.mixed.x), hn::Abs(sum.mixed.y), hn::Abs(sum.mixed.z)};
      const Vec3w bounds = Sym3<Wide>{sum.diagonal, mixed} * Vec3w{wide(1), wide(1), wide(1)};
      rows.set(rows.options().rolling_mass, reciprocal_or_zero(max(bounds.x, max(bounds.y, bounds.z))));
      rows.set(rows.options().rolling_lever, options.xyz.y);
      rows.set(rows.options().rolling, rolling_torque * wide(rows.context.substep));
    }
    if (rows.has(row_flag::two_frictions)) {
      const Mask sliding = starts_sliding(rows, velocity, options.w, last_slip);
      rows.set(block.friction_coefficient, select(sliding, rows.get(block.friction_coefficient), static_friction));
      rows.set(rows.options().grip, select(sliding, wide(grip::sliding), options.w));
      rows.set(rows.options().slip, rows.slip(velocity));
    }
  }

  template <int Points>
  static VISVIVA_INLINE void warm_start(const Rows& rows) {
    ContactBlock& block = rows.block;
    const Records<Manifold> manifolds = rows.manifolds();
    const Wide h = wide(rows.context.substep);
    const Quad separations = manifolds.gather(offsetof(Manifold, separation));
    const Quad forces = manifolds.gather(offsetof(Manifold, force));
    const auto [friction_force, twist_torque] = manifolds.gather(offsetof(Manifold, friction_force));
    const Vec3w normal = rows.get(block.normal);
    const Vec3w friction = reject(friction_force, normal) * h;
    rows.set(block.friction, friction);

    Vec3w angular = rows.has(row_flag::resists_rolling) ? rows.get(rows.options().rolling) : zero_vector();
    Wide impulse[Points];
    for (int i = 0; i < Points; ++i) {
      impulse[i] = forces[i] * h;
      rows.set(rows.points[i].impulse, impulse[i]);
      rows.set(rows.points[i].first_separation, separations[i]);
      rows.set(rows.points[i].separation, separations[i]);
      if constexpr (Points > 1) angular += rows.get(rows.points[i].lever) * impulse[i];
    }
    if constexpr (Points > 1) {
      rows.set(rows.face().twist, twist_torque * h);
      angular += normal * (twist_torque * h);
    }
    PairMotion support = rows.gather(rows.context.responses, offsetof(BodyResponse, kick));
    rows.apply(support, normal * Rows::sum(impulse) + friction, angular);
    rows.scatter(rows.context.responses, offsetof(BodyResponse, kick), support);
  }
};

struct Store {
  template <int Points>
  static VISVIVA_INLINE void run(const Rows& rows, ContactVerdicts& verdicts) {
    const ContactBlock& block = rows.block;
    const Records<Manifold> manifolds = rows.manifolds();
    const Wide per_substep = wide(rows.context.substep_rate);
    const Wide per_step = wide(1 / (rows.context.substep * static_cast<float>(rows.context.substeps)));
    Wide separation[Patch::max_points];
    Wide force[Patch::max_points];
    for (int i = 0; i < Patch::max_points; ++i) {
      separation[i] = i < Points ? rows.get(rows.points[i].separation) : zero();
      force[i] = i < Points ? rows.get(rows.points[i].impulse) * per_substep : zero();
    }
    manifolds.scatter(offsetof(Manifold, separation), {{separation[0], separation[1], separation[2]}, separation[3]});
    manifolds.scatter(offsetof(Manifold, force), {{force[0], force[1], force[2]}, force[3]});
    manifolds.scatter(
        offsetof(Manifold, friction_force),
        {rows.get(block.friction) * per_substep, Points > 1 ? rows.get(rows.face().twist) * per_substep : zero()});
    manifolds.scatter(offsetof(Manifold, mean_force),
                      {rows.get(block.total_impulse) * per_step, rows.get(block.approach_speed)});

    const Quad options = manifolds.gather(offsetof(Manifold, restitution));
    if (rows.plan.flags != 0) store_options(rows, options, Rows::sum(force) * wide(rows.context.substep));
    judge<Points>(rows, options.xyz.z, verdicts);
  }

  static VISVIVA_INLINE void store_options(const Rows& rows, const Quad& options, Wide pressing) {
    Quad rolling_and_slip{zero_vector(), zero()};
    if (rows.has(row_flag::resists_rolling))
      rolling_and_slip.xyz = rows.get(rows.options().rolling) * wide(rows.context.substep_rate);
    if (rows.has(row_flag::two_frictions)) {
      const Vec3w slip = rows.slip(rows.velocities());
      rolling_and_slip.w = length(slip);
      rows.manifolds().scatter(
          offsetof(Manifold, restitution),
          {options.xyz, next_grip(rows, pressing, rows.get(rows.options().grip), rows.get(rows.options().slip), slip)});
    }
    rows.manifolds().scatter(offsetof(Manifold, rolling_torque), rolling_and_slip);
  }

  template <int Points>
  static VISVIVA_INLINE void judge(const Rows& rows, Wide size, ContactVerdicts& verdicts) {
    const ContactBlock& block = rows.block;
    Wide gap = rows.get(rows.points[0].separation);
    Wide yielding = zero();
    for (int i = 0; i < Points; ++i) {
      gap = min(gap, rows.get(rows.points[i].separation));
      yielding = max(yielding, rows.get(rows.points[i].impulse) * reciprocal_or_zero(rows.get(rows.points[i].mass)));
    }
    const Mask pressed =
        either(dot(rows.get(block.total_impulse), rows.get(block.normal)) > zero(), gap < size * wide(1e-5F));
    rows.set(verdicts.touch, select(pressed, wide(1), select(gap > size * wide(0.002F), wide(-1), zero())));

    // A spring of angular frequency ω gives way by force / (mass × ω²).
    const double level_0_substep = double{rows.context.substep} * rows.context.substeps / base_substeps;
    const double factor = level_0_substep * level_0_substep / (rows.context.substep * tolerated_compression);
    const Wide by_kind = select(rows.get(block.inverse_mass_a) == zero(),
                                wide(static_cast<float>(factor / (fixed_contact_phase * fixed_contact_phase))),
                                wide(static_cast<float>(factor / (contact_phase * contact_phase))));
    rows.set(verdicts.strain, yielding * by_kind / size);
  }
};

inline void prepare_contacts(const SolverContext& context, std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t block = first; block < end; ++block) {
    // Manifolds lie all over memory, so the next block's are sent for while this one is worked on.
    if (block + 1 < end) prefetch_manifolds(context, block + 1);
    run_on_block<Prepare>(context, block);
  }
}

inline void store_contacts(const SolverContext& context, std::uint32_t block, ContactVerdicts& verdicts) {
  run_on_block<Store>(context, block, verdicts);
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
