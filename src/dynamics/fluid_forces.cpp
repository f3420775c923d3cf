#include "dynamics/fluid_forces.hpp"

#include "dynamics/prediction.hpp"
#include "dynamics/substeps.hpp"
#include "geometry/silhouette.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// Waves resist drifting and spinning with this share of what they have against bobbing, times the drag coefficient.
constexpr double drift_share = 0.25;
/// What is round about an axis turns about it with this share of the drag of a box.
constexpr double round_share = 0.1;

double drag_coefficient(const Bodies& bodies, std::uint32_t body) {
  if (const std::optional<double>& given = bodies.extras(body).drag_coefficient) return *given;
  const ShapeData* shape = data_of(bodies.shape[body]);
  switch (shape ? shape->convex.kind : ShapeKind::Compound) {
    case ShapeKind::Sphere: return 0.47;
    case ShapeKind::Capsule:
    case ShapeKind::Cone: return 0.7;
    case ShapeKind::Cylinder: return 0.9;
    case ShapeKind::Box: return 1.05;
    default: return 1;
  }
}

/// `flow` is in the shape's core frame.
double drag_area(const Bodies& bodies, std::uint32_t body, const Vec3d& flow) {
  if (const std::optional<double>& given = bodies.extras(body).drag_area) return *given;
  const ShapeData* shape = data_of(bodies.shape[body]);
  return shape ? silhouette_area(*shape, flow) : 0;
}

class WaterForces {
 public:
  WaterForces(const RigidState& state, std::uint32_t body, const Dip& dip, const Vec3d& up, FluidLoad& load)
      : bodies_(state.bodies),
        body_(body),
        dip_(dip),
        water_(dip.water->def),
        up_(up),
        load_(load),
        density_(to_si(water_.density)),
        coefficient_(drag_coefficient(bodies_, body)),
        weight_density_(density_ * length(state.settings.gravity) * bodies_.traits[body].gravity_scale) {}

  void add(const Motion& motion, double substep) {
    const Quatd rotation = motion.pose.rotation * bodies_.setup[body_].shape_offset.rotation;
    add_drag(motion, rotation);
    if (dip_.part.volume == 0) return;
    load_.add(push_at(dip_.arm(), up_) * (weight_density_ * dip_.part.volume));
    add_turning_drag(rotation);
    if (weight_density_ > 0) add_waves(substep);
  }

 private:
  /// Of a ball with the volume that is under water.
  [[nodiscard]] double wet_radius() const { return portable::cbrt(dip_.part.volume * (0.75 / half_turn)); }

  /// Sideways, the wet share of the area counts. A body that sinks or rises shows at least its waterline.
  void add_drag(const Motion& motion, const Quatd& rotation) const {
    const Vec3d current = raw(water_.current);
    const Vec3d way = direction_or(motion.velocity + cross(motion.angular_velocity, dip_.arm()) - current, up_);
    const double whole = drag_area(bodies_, body_, unrotate(rotation, way));
    const double area = std::clamp(dip_.part.cut_area * std::abs(dot(way, up_)), whole * dip_.share, whole);
    const double stokes = 6 * half_turn * to_si(water_.viscosity) * wet_radius();
    load_.add(FluidLoad::Drag{dip_.arm(), current, {density_ * coefficient_ * area / 2, stokes}});
  }

  /// That of the faces of a box with the shape's moments of inertia.
  void add_turning_drag(const Quatd& rotation) const {
    const ShapeData& shape = *data_of(bodies_.shape[body_]);
    const Vec3d& gyration = shape.solid.gyration;
    const Vec3d squares = upper(uniform(1.5 * (gyration.x + gyration.y + gyration.z)) - gyration * 3.0, {});
    const Vec3d fourths = scale(squares, squares);
    const Basis axes(rotation * shape.solid.principal_axes);
    const double stokes = 6 * to_si(water_.viscosity) * dip_.part.volume;
    for (int i = 0; i < 3; ++i) {
      const bool round = shape.convex.kind == ShapeKind::Sphere || (shape.convex.kind <= ShapeKind::Cone && i == 1);
      const double faces =
          std::sqrt(component(squares, i)) * (component(fourths, (i + 1) % 3) + component(fourths, (i + 2) % 3));
      const double quadratic = density_ * coefficient_ * faces * dip_.share * (round ? round_share : 1) / 2;
      const double waves = drift_damping() * component(gyration, i);
      load_.add(FluidLoad::Damper{{{}, axes.rotate(unit_axis(i))}, 0, {quadratic, stokes + waves}});
    }
  }

  /// The damping of a spring that has this much inertia for each kg. A body at its draft has the mass that it
  /// displaces.
  [[nodiscard]] double wave_damping(double stiffness, double inertia_per_mass) const {
    return 2 * water_.damping_ratio *
           std::sqrt(std::max(stiffness, 0.0) * inertia_per_mass * density_ * dip_.part.volume);
  }
  [[nodiscard]] double drift_damping() const {
    return drift_share * coefficient_ * wave_damping(weight_density_ * dip_.part.cut_area, 1);
  }

  /// Buoyancy is three springs: one at the centroid of the waterline, and one about each of its principal axes.
  void add_waves(double substep) const {
    const Immersion& part = dip_.part;
    const Vec3d center = part.cut_area > 0 ? part.cut_moment * (1 / part.cut_area) : Vec3d{};
    damp_spring(push_at(center, up_), weight_density_ * part.cut_area, 1, substep);

    const Sym3<double> spread = part.cut_spread + outer(center, -part.cut_area);
    const Vec3d first = principal_direction(spread);
    for (const Vec3d& side : {first, cross(up_, first)}) {
      const Vec3d axis = cross(side, up_);
      // The volume times the metacentric height.
      const double righting = dot(side, spread * side) + dot(part.moment, up_);
      const double gyration = dot(axis, load_.masses().tensor * axis) / load_.masses().mass;
      damp_spring({{}, axis}, weight_density_ * righting, gyration, substep);
      load_.add(FluidLoad::Damper{push_at(dip_.arm(), side), dot(raw(water_.current), side), {0, drift_damping()}});
    }
  }

  /// A level eigenvector of a matrix that has nothing along `up_`.
  [[nodiscard]] Vec3d principal_direction(const Sym3<double>& matrix) const {
    const Vec3d u = perpendicular(up_);
    const Vec3d v = cross(up_, u);
    const double excess = (dot(u, matrix * u) - dot(v, matrix * v)) / 2;
    const double mixed = dot(u, matrix * v);
    const double root = std::copysign(std::sqrt(excess * excess + mixed * mixed), excess);
    return direction_or(u * (excess + root) + v * mixed, u);
  }

  /// A spring too stiff for the substep is damped so that it creeps to rest, since an overshoot would leave the water.
  void damp_spring(const Screw& row, double stiffness, double inertia_per_mass, double substep) const {
    const double response = dot(row, load_.masses().response(row));
    const double squared_phase = stiffness * response * substep * substep;
    const double needed = squared_phase > 1 ? 3 * (squared_phase - 1) / (response * substep) : 0;
    load_.add(FluidLoad::Damper{row, 0, {0, std::max(wave_damping(stiffness, inertia_per_mass), needed)}});
  }

  const Bodies& bodies_;
  std::uint32_t body_;
  const Dip& dip_;
  const WaterDef& water_;
  Vec3d up_;
  FluidLoad& load_;
  double density_, coefficient_, weight_density_;
};

std::optional<Dip> dip_in(const Water& water, const Bodies& bodies, std::uint32_t body, const Transform& pose,
                          const Vec3d& up) {
  const double level = to_si(water.def.level) - dot(pose.position, up);
  const ShapeData* shape = data_of(bodies.shape[body]);
  Dip dip{&water, {}, level > 0 ? 1.0 : 0.0};
  if (shape != nullptr && shape->solid.volume > 0) {
    const Transform core = Transform{{}, pose.rotation} * bodies.setup[body].shape_offset;
    dip.part.add(immerse(*shape, core.rotation, up, level - dot(core.position, up)), core.position);
    dip.share = std::min(dip.part.volume / shape->solid.volume, 1.0);
  }
  if (dip.share > 0 && water.spans(pose.position + dip.arm(), 0)) return dip;
  return std::nullopt;
}

}  // namespace

double air_resistance(const RigidState& state, std::uint32_t body, const Vec3d& up) {
  const Bodies& bodies = state.bodies;
  const Atmosphere& air = *state.environment->air;
  const Motion& motion = bodies.motion[body];
  const double half = state.settings.step / 2;
  const Vec3d slip = motion.velocity + to_double(bodies.history[body].acceleration) * half - air.wind();
  const Vec3d way = direction_or(slip, direction_or(free_acceleration(state, body), up));
  const Vec3d turned = normalized(way - cross(motion.angular_velocity, way) * half);
  const double area = drag_area(bodies, body, unrotate(bodies.shape_pose[body].rotation, turned));
  const double density = air.at(dot(motion.pose.position + motion.velocity * half, up)).density;
  return density * drag_coefficient(bodies, body) * area / 2;
}

double reach_of(const Bodies& bodies, std::uint32_t body) {
  const ShapeData* shape = data_of(bodies.shape[body]);
  return shape ? length(bodies.setup[body].shape_offset.position) + reach_of(*shape) : 0;
}

std::optional<Dip> find_dip(const RigidState& state, std::uint32_t body, const Transform& pose, const Vec3d& up) {
  const auto displaced = [](const Dip& dip) { return to_si(dip.water->def.density) * dip.share; };
  const double reach = reach_of(state.bodies, body);
  std::optional<Dip> best;
  for (const Water& water : state.environment->waters) {
    if (!water.is_near(pose.position, reach, up)) continue;
    const std::optional<Dip> dip = dip_in(water, state.bodies, body, pose, up);
    if (dip && (!best || displaced(*dip) > displaced(*best))) best = dip;
  }
  return best;
}

void add_water(const RigidState& state, std::uint32_t body, const Motion& motion, const Dip& dip, const Vec3d& up,
               double substep, FluidLoad& load) {
  WaterForces(state, body, dip, up, load).add(motion, substep);
}

std::uint8_t level_for_buoyancy(const RigidState& state, std::span<const std::uint32_t> island) {
  double density = 0;
  for (const Water& water : state.environment->waters) density = std::max(density, to_si(water.def.density));
  if (density == 0) return 0;
  const Bodies& bodies = state.bodies;
  double area_per_mass = 0;
  for (const std::uint32_t body : island) {
    const ShapeData* shape = data_of(bodies.shape[body]);
    if (shape == nullptr || shape->solid.volume == 0) continue;
    const Vec3d half = shape->half_extent(no_rotation);
    const double widest = 4 * length(Vec3d{half.y * half.z, half.z * half.x, half.x * half.y});
    area_per_mass = std::max(area_per_mass, widest * bodies.traits[body].gravity_scale / bodies.inertia[body].mass);
  }
  const double substep = state.settings.step / base_substeps;
  const double squared_phase = density * length(state.settings.gravity) * area_per_mass * substep * substep;
  return within_budget(level_for(2 * squared_phase), island.size());
}

bool floats_calmly(const RigidState& state, std::uint32_t body) {
  const Environment& environment = *state.environment;
  if (environment.waters.empty()) return false;
  const Bodies& bodies = state.bodies;
  const std::optional<Dip> dip = find_dip(state, body, bodies.motion[body].pose, upward(state.settings.gravity));
  if (!dip || !is_zero(raw(dip->water->def.current))) return false;
  if (!is_zero(bodies.drive[body].force) || !is_zero(bodies.drive[body].torque)) return false;
  if (dip->part.cut_area > 0) return !environment.air || is_zero(environment.air->wind());
  return std::abs(to_si(dip->water->def.density) * dip->part.volume / bodies.inertia[body].mass - 1) < 1e-9;
}

}  // namespace visviva::detail
