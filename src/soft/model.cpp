#include "soft/model.hpp"

#include <limits>
#include <numeric>
#include <set>
#include <string>

#include "soft/soft_fields.hpp"
#include "soft/statics.hpp"
#include "soft/tessellation.hpp"
#include "units/raw.hpp"

namespace visviva::detail::soft {
namespace {

/// An element that is less high than this share of its length has no shape that floats could follow.
constexpr double least_aspect = 1e-4;
/// Contacts are renewed at least this often in a second.
constexpr double least_substep_rate = 480;

std::string item(const std::string& list, std::size_t index) { return list + "[" + std::to_string(index) + "]"; }

std::vector<Vec3d> raw_points(const std::vector<Vector3<Length>>& points) {
  std::vector<Vec3d> result;
  result.reserve(points.size());
  for (const Vector3<Length>& point : points) result.push_back(raw(point));
  return result;
}

void check_index(std::uint32_t point, std::size_t count, const std::string& owner, const std::string& field) {
  if (point >= count)
    throw Error(owner + " names point " + std::to_string(point) + ", but there are only " + std::to_string(count),
                field);
}

template <class Element>
void check_elements(std::size_t point_count, const std::vector<Element>& elements, const std::string& field) {
  if (elements.empty()) throw Error("points are given, but no " + field, field);
  std::vector<bool> used(point_count);
  for (std::size_t i = 0; i < elements.size(); ++i)
    for (const std::uint32_t point : elements[i]) {
      if (point >= point_count) check_index(point, point_count, item(field, i), field);
      used[point] = true;
    }
  for (std::size_t point = 0; point < point_count; ++point)
    if (!used[point]) throw Error(item("points", point) + " is in none of the " + field, "points");
}

/// The points that a list and some regions pick, in rising order.
std::vector<std::uint32_t> pick(const Model& model, const std::vector<std::uint32_t>& points,
                                const std::string& points_field, const std::vector<PointRegion>& regions,
                                const std::string& regions_field) {
  for (std::size_t i = 0; i < points.size(); ++i)
    check_index(points[i], model.rest.size(), item(points_field, i), points_field);
  std::set<std::uint32_t> picked(points.begin(), points.end());
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const Vec3d a = raw(regions[i][0]);
    const Vec3d b = raw(regions[i][1]);
    bool found = false;
    for (std::uint32_t point = 0; point < size_of(model.rest); ++point) {
      const Vec3d beyond = upper(lower(a, b) - model.rest[point], model.rest[point] - upper(a, b));
      if (std::max({beyond.x, beyond.y, beyond.z}) > 1e-3 * model.edge) continue;
      picked.insert(point);
      found = true;
    }
    if (!found) throw Error(item(regions_field, i) + " holds none of its points", regions_field);
  }
  return {picked.begin(), picked.end()};
}

template <class Def>
void hold_points(Model& model, const Def& def) {
  for (const double mass : model.masses) model.inverse_masses.push_back(static_cast<float>(1 / mass));
  for (const std::uint32_t point : pick(model, def.pin, "pin", def.pin_regions, "pin_regions")) {
    model.inverse_masses[point] = 0;
    model.pinned = true;
  }
  std::set<std::uint32_t> held;
  for (std::size_t i = 0; i < def.attach.size(); ++i) {
    const std::string name = item("attach", i);
    model.attached_points.push_back(
        pick(model, def.attach[i].points, name + ".points", def.attach[i].regions, name + ".regions"));
    if (model.attached_points.back().empty()) throw Error(name + " needs points or regions", "attach");
    for (const std::uint32_t point : model.attached_points.back())
      if (model.inverse_masses[point] == 0 || !held.insert(point).second)
        throw Error(name + " takes point " + std::to_string(point) + ", which is held already", "attach");
  }
}

/// Call with `rest` in the object's frame, and with its elements, faces and shares of the mass.
template <class Def>
void finish(Model& model, const Def& def, const Materials& materials, const ElasticKernels& kernels) {
  const double shares = std::accumulate(model.masses.begin(), model.masses.end(), 0.0);
  for (double& mass : model.masses) mass *= model.mass / shares;
  model.frequency = highest_frequency(model.elements, model.rest, model.masses, model.shortest, Forces::All, kernels);
  if (!std::isfinite(model.frequency)) throw Error("it is too stiff for its mass to be simulated");
  if (!model.elements.bends.empty())
    model.bend_frequency =
        highest_frequency(model.elements, model.rest, model.masses, model.shortest, Forces::Bending, kernels);
  model.patches = make_patches(model.rest.size(), model.faces);
  for (const Corners& face : model.faces)
    model.edge += length(model.rest[face[1]] - model.rest[face[0]]) / static_cast<double>(model.faces.size());

  const std::optional<std::uint32_t> open = model.form() == Form::Rope ? 0 : find_open_triangle(model.faces);
  if (!open) model.volume = volume_within(model.rest, model.faces);
  if (def.pressure) {
    if (model.form() == Form::Rope) throw Error("a rope cannot hold pressure", "pressure");
    if (open)
      throw Error("pressure needs a closed surface, but triangle " + std::to_string(*open) + " has an open edge",
                  "pressure");
    if (std::abs(model.volume) < least_aspect * model.edge * model.edge * model.edge)
      throw Error("pressure needs a surface that encloses a volume", "pressure");
    model.pressure = to_si(*def.pressure);
  }

  const Transform frame{raw(def.position), raw(def.rotation)};
  for (Vec3d& point : model.rest) point = frame.apply(point);
  hold_points(model, def);
  model.material = materials.index_of(def.material);
  model.material_density = to_si(materials[model.material].density);
  model.layering = {def.layers, def.mask};
  model.damping = to_si(def.damping);
  model.drag_coefficient = def.drag_coefficient;
  model.self_collision = def.self_collision;
  model.max_substeps = def.max_substeps;
  model.def = def;
}

Transform core_frame(const Shape& shape) { return raw(shape.placement()) * Transform{data_of(shape)->solid.centroid}; }

Tessellation make_grid(const ClothDef& def) {
  const auto nx = static_cast<std::uint32_t>(def.resolution[0]);
  const auto nz = static_cast<std::uint32_t>(def.resolution[1]);
  Tessellation grid;
  for (std::uint32_t i = 0; i < nx; ++i)
    for (std::uint32_t j = 0; j < nz; ++j) {
      grid.points.push_back(
          {to_si(def.size[0]) * (i / (nx - 1.0) - 0.5), 0, to_si(def.size[1]) * (j / (nz - 1.0) - 0.5)});
      const std::uint32_t last = i * nz + j;
      if (i == 0 || j == 0) continue;
      grid.triangles.push_back({last - nz - 1, last - nz, last});
      grid.triangles.push_back({last - 1, last - nz - 1, last});
    }
  return grid;
}

Tessellation sheet_of(const ClothDef& def) {
  if (const ShapeData* shape = data_of(def.shape)) {
    const Vec3d half = shape->unbounded ? Vec3d{} : shape->half_extent(no_rotation);
    Tessellation mesh =
        tessellate(*shape, def.element_size ? to_si(*def.element_size) : std::max({half.x, half.y, half.z}) / 6);
    for (Vec3d& point : mesh.points) point = core_frame(def.shape).apply(point);
    return mesh;
  }
  if (def.points.empty() && def.triangles.empty()) return make_grid(def);
  check_elements(def.points.size(), def.triangles, "triangles");
  return {raw_points(def.points), def.triangles};
}

/// Gives each corner the part that is nearest to it, or fixed shares of an obtuse triangle (Meyer and others).
void share_area(const Triangle& triangle, const Corners& corners, std::vector<double>& shares) {
  const double doubled = length(triangle.doubled_area());
  double parts[3] = {};
  for (int i = 0; i < 3; ++i) {
    const Vec3d a = triangle.corner[(i + 1) % 3] - triangle.corner[i];
    const Vec3d b = triangle.corner[(i + 2) % 3] - triangle.corner[i];
    parts[i] = dot(a, b) / doubled * dot(a - b, a - b) / 8;
  }
  const bool obtuse = std::ranges::min(parts) < 0;
  for (int i = 0; i < 3; ++i)
    shares[corners[i]] += obtuse ? doubled / (parts[i] < 0 ? 4 : 8) : parts[(i + 1) % 3] + parts[(i + 2) % 3];
}

void make_sheet(Model& model, const ClothDef& def) {
  constexpr double usual_mass_per_area = 0.2;
  auto [points, triangles] = sheet_of(def);
  model.masses.resize(points.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const Triangle triangle = triangle_at(points, triangles[i]);
    const auto& [a, b, c] = triangle.corner;
    const double longest = std::max({length(b - a), length(c - b), length(a - c)});
    const double doubled = length(triangle.doubled_area());
    if (!(doubled > least_aspect * longest * longest))
      throw Error(item("triangles", i) + " is degenerate: its corners are on one line", "triangles");
    model.shortest = std::min(model.shortest, doubled / longest);
    model.mass += usual_mass_per_area * doubled / 2;
    share_area(triangle, triangles[i], model.masses);
  }
  const double stretch = to_si(def.stretch_stiffness);
  const bool grid = def.shape.empty() && def.triangles.empty();
  const double shear = def.shear_stiffness ? to_si(*def.shear_stiffness) : stretch / (grid ? 50 : 2);
  model.elements = sheet_elements(points, triangles, {stretch, shear, to_si(def.bend_stiffness)});
  model.rest = std::move(points);
  model.faces = std::move(triangles);
}

void make_rope(Model& model, const RopeDef& rope, double mass_per_length) {
  const std::vector<Vec3d> path = raw_points(rope.path);
  std::vector<double> ways{0};
  for (std::size_t i = 1; i < path.size(); ++i) ways.push_back(ways.back() + length(path[i] - path[i - 1]));
  if (!(ways.back() > 0)) throw Error("rope.path needs two different points", "rope.path");
  const auto segments = static_cast<std::uint32_t>(rope.segments);
  model.rest = {path.front()};
  model.masses.resize(segments + 1);
  std::size_t leg = 1;
  for (std::uint32_t i = 1; i <= segments; ++i) {
    const double way = ways.back() * (static_cast<double>(i) / segments);
    while (ways[leg] < way) ++leg;
    model.rest.push_back(path[leg] + (path[leg - 1] - path[leg]) * ((ways[leg] - way) / (ways[leg] - ways[leg - 1])));
    const double own = length(model.rest[i] - model.rest[i - 1]);
    if (own < 0.01 * ways.back() / segments)
      throw Error("rope.path doubles back within segment " + std::to_string(i - 1), "rope.path");
    model.faces.push_back({i - 1, i, i});
    model.masses[i - 1] += own;
    model.masses[i] += own;
    model.mass += mass_per_length * own;
    model.shortest = std::min(model.shortest, own);
  }
  model.elements = rope_elements(model.rest, to_si(rope.stretch_stiffness), to_si(rope.bend_stiffness));
}

[[noreturn]] void reject_hollow(const ShapeData& shape) {
  std::string message = "shape encloses no volume";
  if (shape.surface && !shape.ground) {
    std::vector<Corners> triangles(shape.surface->triangle_count());
    for (std::uint32_t i = 0; i < size_of(triangles); ++i) triangles[i] = shape.surface->corners_of(i);
    if (const std::optional<std::uint32_t> open = find_open_triangle(triangles))
      message += ": triangle " + std::to_string(shape.surface->source_of(*open).triangle) + " has an open edge";
  }
  throw Error(message, "shape");
}

Filling fill_shape(Model& model, const SoftBodyDef& def) {
  constexpr double usual_cells = 500;
  const ShapeData& shape = *data_of(def.shape);
  if (shape.unbounded || shape.ground || !(shape.solid.volume > 0)) reject_hollow(shape);
  const double size =
      def.element_size ? to_si(*def.element_size) : portable::exp(portable::log(shape.solid.volume / usual_cells) / 3);
  Filling filling = fill(shape, size);
  Tessellation skin = tessellate(shape, size / 2);
  model.skin_points = embed(skin.points, filling, size);
  model.skin_triangles = std::move(skin.triangles);
  for (Vec3d& point : filling.points) point = core_frame(def.shape).apply(point);
  return filling;
}

}  // namespace

int Model::substeps(double step) const {
  const double wanted = std::ceil(step * std::max(frequency / substep_phase, least_substep_rate) - 1e-6);
  return static_cast<int>(std::clamp<double>(wanted, 1, max_substeps));
}

double Model::stiffness_share(double step) const {
  const double ratio = max_substeps * substep_phase / (step * frequency);
  return std::min(ratio * ratio, 1.0);
}

double volume_within(std::span<const Vec3d> points, std::span<const Corners> faces) {
  double sum = 0;
  for (const Corners& face : faces) sum += dot(points[face[0]] - points[0], triangle_at(points, face).doubled_area());
  return sum / 6;
}

Model make_model(const ClothDef& def, const Materials& materials, const ElasticKernels& kernels) {
  validate(def);
  const bool meshed = !def.points.empty() || !def.triangles.empty();
  if (def.rope && (meshed || !def.shape.empty())) throw Error("rope cannot be given beside a mesh or a shape", "rope");
  if (meshed && !def.shape.empty()) throw Error("shape cannot be given beside a mesh", "shape");
  Model model{.shortest = std::numeric_limits<double>::infinity()};
  model.radius = model.mutual_radius = to_si(def.thickness) / 2;
  if (def.rope) {
    const double density = to_si(materials[materials.index_of(def.material)].density);
    make_rope(model, *def.rope, density * half_turn * model.radius * model.radius);
  } else {
    make_sheet(model, def);
  }
  if (def.mass) model.mass = to_si(*def.mass);
  finish(model, def, materials, kernels);
  return model;
}

Model make_model(const SoftBodyDef& def, const Materials& materials, const ElasticKernels& kernels) {
  validate(def);
  const bool meshed = !def.points.empty() || !def.tetrahedra.empty();
  if (meshed != def.shape.empty()) throw Error("a soft body needs either a shape, or points and tetrahedra", "shape");
  if (meshed) check_elements(def.points.size(), def.tetrahedra, "tetrahedra");
  Model model{.shortest = std::numeric_limits<double>::infinity()};
  auto [points, tetrahedra] = meshed ? Filling{raw_points(def.points), def.tetrahedra} : fill_shape(model, def);
  model.masses.resize(points.size());
  double volume = 0;
  for (std::size_t i = 0; i < tetrahedra.size(); ++i) {
    Tetrahedron& corners = tetrahedra[i];
    if (volume_of(points, corners) < 0) std::swap(corners[2], corners[3]);
    double longest = 0;
    for (const std::uint32_t point : corners) longest = std::max(longest, length(points[point] - points[corners[0]]));
    const double height = least_height(points, corners);
    if (!(height > least_aspect * longest))
      throw Error(item("tetrahedra", i) + " is degenerate: its corners are in one plane", "tetrahedra");
    model.shortest = std::min(model.shortest, height);
    volume += volume_of(points, corners);
    for (const std::uint32_t point : corners) model.masses[point] += volume_of(points, corners);
  }
  // Where the parts of a compound overlap, its own volume counts them twice.
  if (!meshed && data_of(def.shape)->parts.empty()) volume = data_of(def.shape)->solid.volume;
  model.mass = volume * to_si(def.density.value_or(materials[materials.index_of(def.material)].density));
  model.elements = solid_elements(points, tetrahedra, to_si(def.youngs_modulus), def.poisson_ratio);
  model.faces = boundary_of(tetrahedra);
  if (model.faces.empty()) throw Error("tetrahedra are all given twice", "tetrahedra");
  model.rest = std::move(points);
  model.tetrahedra = std::move(tetrahedra);
  finish(model, def, materials, kernels);
  model.radius = 0.005 * model.edge;
  model.mutual_radius = 0.04 * model.edge;
  return model;
}

}  // namespace visviva::detail::soft
