// A real game level, which is open, non-manifold and full of slivers. It is Mikko Mononen's, and no part of the
// project.
#include <map>

#include "levels/meshes.hpp"
#include "support/data.hpp"
#include "visviva/shape_files.hpp"

namespace visviva::test {
namespace {

/// Tells whether a path crosses a triangle, with none of the engine's geometry.
class CrossingCheck {
 public:
  explicit CrossingCheck(const Mesh& mesh) {
    for (const auto& [a, b, c] : mesh.triangles) {
      const std::array corners{to_si(mesh.points[a]), to_si(mesh.points[b]), to_si(mesh.points[c])};
      for_each_cell(corners, [&](const Cell& cell) { cells_[cell].push_back(corners); });
    }
  }

  [[nodiscard]] bool crosses(const Vec3& from, const Vec3& to) {
    bool found = false;
    for_each_cell({from, to, to}, [&](const Cell& cell) {
      for (const auto& [a, b, c] : cells_[cell]) {
        const auto side = [&](const Vec3& p, const Vec3& q) { return dot(cross(p - from, q - from), to - from) > 0; };
        const Vec3 normal = cross(b - a, c - a);
        found |=
            dot(from - a, normal) * dot(to - a, normal) < 0 && side(a, b) == side(b, c) && side(b, c) == side(c, a);
      }
    });
    return found;
  }

 private:
  using Cell = std::array<int, 3>;

  template <class Visit>
  static void for_each_cell(const std::array<Vec3, 3>& points, const Visit& visit) {
    const auto range = [&](double Vec3::* axis) {
      const auto [low, high] = std::minmax({points[0].*axis, points[1].*axis, points[2].*axis});
      return std::pair(static_cast<int>(std::floor(low / 2)), static_cast<int>(std::floor(high / 2)));
    };
    for (auto [x, last_x] = range(&Vec3::x); x <= last_x; ++x)
      for (auto [y, last_y] = range(&Vec3::y); y <= last_y; ++y)
        for (auto [z, last_z] = range(&Vec3::z); z <= last_z; ++z) visit(Cell{x, y, z});
  }

  std::map<Cell, std::vector<std::array<Vec3, 3>>> cells_;
};

/// Places a meter above large pieces of floor.
std::vector<Vec3> places_in(const Mesh& level, Random& random, std::size_t count) {
  std::vector<Vec3> places;
  while (places.size() < count) {
    const auto [a, b, c] = level.triangles[random.below(level.triangles.size())];
    const Vec3 origin = to_si(level.points[a]);
    const Vec3 u = to_si(level.points[b]) - origin;
    const Vec3 v = to_si(level.points[c]) - origin;
    const double along = random.between(0, 1);
    if (cross(u, v).y > random.between(1, 20))
      places.push_back(origin + u * along + v * random.between(0, 1 - along) + up);
  }
  return places;
}

TEST(Dungeon, LetsNoneOfAThousandThrownBodiesThrough) {
  const std::filesystem::path file = data_folder(VISVIVA_SOURCE_DIR) / "meshes" / "dungeon.obj";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is absent; set VISVIVA_DATA";
  const Mesh level = read_mesh(file);
  CrossingCheck check(level);
  World world;
  world.set_material({.name = "rubber", .restitution = 0.7});
  add_static(world, level);

  Random random(11);
  std::vector<Shape> shapes = mixed_shapes(random, 0.5);
  for (const Shape& small : mixed_shapes(random, 0.15)) shapes.push_back(small);
  std::vector<Vec3> places = places_in(level, random, 1000);
  std::vector<Body> bodies;
  bodies.reserve(places.size());
  for (const Vec3& place : places) {
    bodies.push_back(world.add_body({.shape = shapes[bodies.size() % shapes.size()],
                                     .material = random.one_in(3) ? "rubber" : "default",
                                     .position = place * m,
                                     .rotation = random.pose({}).rotation}));
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) places[i] = to_si(bodies[i].center_of_mass());

  for (const double speed : {5, 20, 60}) {
    for (const Body& body : bodies) {
      body.set_velocity(random.vector_of(speed * m / s));
      body.set_angular_velocity(random.vector_of(speed * rad / s));
    }
    run(world, 1, [&] {
      for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Vec3 place = to_si(bodies[i].center_of_mass());
        EXPECT_FALSE(check.crosses(std::exchange(places[i], place), place)) << "body " << i << " at " << world.time();
      }
    });
  }
}

}  // namespace
}  // namespace visviva::test
