#include <utility>

#include "base/float_mode.hpp"
#include "geometry/shape_data.hpp"
#include "units/raw.hpp"

namespace visviva {
namespace detail {
namespace {

/// Lengths that differ by less than this share are equal but for rounding.
constexpr double rounding = 1e-9;

bool nearly_equal(double a, double b) { return std::abs(a - b) <= rounding * std::max(a, b); }

/// A point of the outline that is turned about y to make a round shape.
struct Ring {
  double radius, y;
};

constexpr int facets = 48;

std::vector<Ring> capsule_outline(double radius, double length) {
  std::vector<Ring> rings;
  for (int i = 0; i <= facets / 4; ++i) {
    const double angle = 2 * half_turn * i / facets;
    rings.push_back({radius * portable::sin(angle), -radius * portable::cos(angle) - length / 2});
  }
  for (std::size_t i = rings.size() - (length > 0 ? 0 : 1); i-- > 0;) rings.push_back({rings[i].radius, -rings[i].y});
  return rings;
}

/// The corners of a faceted solid of revolution, widened to have `volume`. The rings go upward.
Hull faceted(const std::vector<Ring>& rings, double volume) {
  const double unit_area = facets * portable::sin(2 * half_turn / facets) / 2;
  double frustums = 0;
  for (std::size_t i = 1; i < rings.size(); ++i) {
    const double a = rings[i - 1].radius;
    const double b = rings[i].radius;
    frustums += unit_area * (a * a + a * b + b * b) * (rings[i].y - rings[i - 1].y) / 3;
  }
  const double widening = std::sqrt(volume / frustums);
  Hull hull;
  for (int i = 0; i < facets; ++i) {
    const double angle = 2 * half_turn * i / facets;
    const Vec3d outward = Vec3d{portable::cos(angle), 0, portable::sin(angle)} * widening;
    for (const Ring& ring : rings)
      hull.points.push_back(with_unit<Length>(outward * ring.radius + Vec3d{0, ring.y, 0}));
  }
  return hull;
}

template <class T>
std::vector<std::vector<T>> transposed(const std::vector<std::vector<T>>& rows) {
  std::vector<std::vector<T>> columns(rows.empty() ? 0 : rows.front().size());
  for (const std::vector<T>& row : rows)
    for (std::size_t j = 0; j < row.size(); ++j) columns[j].push_back(row[j]);
  return columns;
}

/// Gives each kind of geometry its image under a scaling along the body's axes.
class Scaling {
 public:
  Scaling(const Shape& shape, const Vec3d& factors)
      : shape_(shape),
        factors_(factors),
        rotation_(raw(shape.placement().rotation)),
        axes_(rotation_),
        position_(scale(raw(shape.placement().position), factors)),
        mirrors_(((factors.x < 0) != (factors.y < 0)) != (factors.z < 0)) {
    const Vec3d x = scale(axes_.x, factors);
    const Vec3d y = scale(axes_.y, factors);
    const Vec3d z = scale(axes_.z, factors);
    stretch_ = {length(x) / length(axes_.x), length(y) / length(axes_.y), length(z) / length(axes_.z)};
    const auto square = [](const Vec3d& a, const Vec3d& b) {
      return std::abs(dot(a, b)) <= rounding * length(a) * length(b);
    };
    sheared_ = !square(x, y) || !square(y, z) || !square(z, x);
  }

  Shape operator()(std::monostate /*none*/) const { return shape_; }

  Shape operator()(const Sphere& sphere) const {
    if (keeps_spheres()) return symmetric(Sphere{sphere.radius * stretch_.x});
    return as_hull(capsule_outline(to_si(sphere.radius), 0));
  }

  Shape operator()(const Capsule& capsule) const {
    if (keeps_spheres()) return symmetric(Capsule{capsule.radius * stretch_.x, capsule.length * stretch_.y});
    return as_hull(capsule_outline(to_si(capsule.radius), to_si(capsule.length)));
  }

  Shape operator()(const Cylinder& cylinder) const { return tapered(cylinder, to_si(cylinder.radius)); }
  Shape operator()(const Cone& cone) const { return tapered(cone, 0); }

  Shape operator()(const Box& box) const {
    if (!sheared_) return symmetric(Box{with_unit<Length>(scale(raw(box.size), stretch_))});
    Hull hull;
    for (const Vec3d& corner : unit_cube().vertices)
      hull.points.push_back(with_unit<Length>(scale(corner, raw(box.size) * 0.5)));
    return (*this)(std::move(hull));
  }

  Shape operator()(const Plane& plane) const {
    if (!sheared_) return symmetric(plane);
    const Vec3 normal{axes_.y.x / factors_.x, axes_.y.y / factors_.y, axes_.y.z / factors_.z};
    return Shape(plane).placed({with_unit<Length>(position_), Rotation::between({0, 1, 0}, normal)});
  }

  Shape operator()(Hull hull) const {
    move_points(hull.points);
    return Shape(hull).placed(to_pose({position_, rotation_}));
  }

  Shape operator()(Mesh mesh) const {
    move_points(mesh.points);
    if (mirrors_)
      for (Corners& corners : mesh.triangles) std::swap(corners[1], corners[2]);
    return Shape(std::move(mesh)).placed(to_pose({position_, rotation_}));
  }

  Shape operator()(HeightField field) const {
    const bool upright = dot(scale(axes_.y, factors_), axes_.y) > 0;
    if (!keeps_circles() || !upright) return (*this)(as_mesh(field));
    field.cell *= stretch_.x;
    for (std::vector<Length>& row : field.heights)
      for (Length& height : row) height *= stretch_.y;
    // Exchanging x and z is the one mirror that leaves the diagonals of the cells as they must be.
    if (mirrors_) {
      field.heights = transposed(field.heights);
      field.cell_materials = transposed(field.cell_materials);
    }
    return Shape(std::move(field)).placed(pose_after_mirror(normalized(Vec3d{1, 0, -1})));
  }

  Shape operator()(Compound compound) const {
    for (Shape& part : compound.parts) {
      const Shape placed = part.placed(shape_.placement());
      part = std::visit(Scaling(placed, factors_), placed.geometry());
    }
    return compound;
  }

 private:
  [[nodiscard]] bool keeps_circles() const { return !sheared_ && nearly_equal(stretch_.x, stretch_.z); }
  [[nodiscard]] bool keeps_spheres() const { return keeps_circles() && nearly_equal(stretch_.x, stretch_.y); }

  /// For geometry that is stretched along its own axes and, if the scaling mirrors, reflected along `normal`.
  /// A mirror is a half turn about its normal times −1, so two mirrors are two half turns.
  [[nodiscard]] Pose pose_after_mirror(const Vec3d& normal) const {
    Quatd rotation = mirrors_ ? rotation_ * Quatd{normal, 0} : rotation_;
    for (int axis = 0; axis < 3; ++axis)
      if (component(factors_, axis) < 0) rotation = Quatd{unit_axis(axis), 0} * rotation;
    return to_pose({position_, rotation});
  }

  /// For geometry that is its own mirror image along x.
  [[nodiscard]] Shape symmetric(const Shape& stretched) const { return stretched.placed(pose_after_mirror({1, 0, 0})); }

  template <class Round>
  [[nodiscard]] Shape tapered(const Round& round, double top_radius) const {
    if (keeps_circles()) return symmetric(Round{round.radius * stretch_.x, round.length * stretch_.y});
    return as_hull({{to_si(round.radius), -to_si(round.length) / 2}, {top_radius, to_si(round.length) / 2}});
  }

  [[nodiscard]] Shape as_hull(const std::vector<Ring>& outline) const {
    return (*this)(faceted(outline, to_si(shape_.volume())));
  }

  /// With the triangles numbered as before.
  [[nodiscard]] Mesh as_mesh(const HeightField& field) const {
    Mesh mesh{.materials = field.materials};
    for (std::uint32_t i = 0; i < size_of(field.heights); ++i)
      for (std::uint32_t j = 0; j < size_of(field.heights[i]); ++j)
        mesh.points.push_back({field.cell * i, field.heights[i][j], field.cell * j});
    const TriangleSurface& surface = *data_of(shape_)->surface;
    for (std::uint32_t index = 0; index < surface.triangle_count(); ++index)
      mesh.triangles.push_back(surface.corners_of(index));
    for (const std::vector<std::uint32_t>& row : field.cell_materials)
      for (const std::uint32_t slot : row) mesh.triangle_materials.insert(mesh.triangle_materials.end(), 2, slot);
    return mesh;
  }

  /// Within the shape's own frame, which keeps its rotation.
  void move_points(std::vector<Vector3<Length>>& points) const {
    const bool even = factors_ == uniform(factors_.x);
    for (Vector3<Length>& point : points)
      point =
          with_unit<Length>(even ? raw(point) * factors_.x : axes_.unrotate(scale(axes_.rotate(raw(point)), factors_)));
  }

  const Shape& shape_;
  Vec3d factors_;
  Quatd rotation_;
  Basis axes_;
  /// Already scaled.
  Vec3d position_;
  bool mirrors_;
  /// How much longer each of the shape's own axes becomes, and whether they cease to be at right angles.
  Vec3d stretch_{};
  bool sheared_ = false;
};

}  // namespace
}  // namespace detail

Shape Shape::scaled(const Vec3& scale) const {
  using namespace detail;
  const DefaultFloatMode mode;
  const Vec3d factors = checked(scale, "scale");
  if (factors.x == 0 || factors.y == 0 || factors.z == 0) throw Error("scale must not be zero on any axis", "scale");
  if (factors == uniform(1)) return *this;
  try {
    return std::visit(Scaling(*this, factors), geometry());
  } catch (const Error& error) {
    throw Error(std::string("scale goes too far: ") + error.what(), "scale");
  }
}

Shape Shape::scaled(double scale) const { return scaled(Vec3{scale, scale, scale}); }

}  // namespace visviva
