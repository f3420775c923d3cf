#include "scene.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <random>

namespace speed {
namespace {

[[noreturn]] void fail_at(const std::string& path, const std::string& problem, const std::string& word) {
  fail(path + ": " + problem + " " + word);
}

std::istream& operator>>(std::istream& in, V3& v) { return in >> v.x >> v.y >> v.z; }

Shape read_shape(std::istream& in, Kind kind) {
  Shape s;
  s.kind = kind;
  in >> s.mass >> s.inertia;
  if (kind == Kind::box) in >> s.half;
  if (kind == Kind::sphere) in >> s.radius;
  if (kind == Kind::capsule) in >> s.radius >> s.halfHeight;
  if (kind == Kind::hull || kind == Kind::mesh) {
    size_t points = 0;
    size_t triangles = 0;
    in >> points >> triangles;
    s.points.resize(points);
    s.indices.resize(3 * triangles);
    for (V3& p : s.points) in >> p;
    for (int& i : s.indices) in >> i;
  }
  return s;
}

void read_camera(std::istream& in, Camera& c, std::vector<Ray>& rays) {
  in >> c.width >> c.eye >> c.target >> c.fov >> c.range;
  const int n = c.height = c.width;
  const V3 ahead = unit(c.target - c.eye);
  const V3 right = perpendicular(ahead);
  const V3 up = cross(right, ahead);
  auto offset = [&](int i) {
    return (static_cast<float>(2 * i + 1) / static_cast<float>(n) - 1) * std::tan(c.fov / 2);
  };
  rays.reserve(static_cast<size_t>(n) * n);
  for (int row = 0; row < n; ++row)
    for (int column = 0; column < n; ++column)
      rays.push_back({c.eye, unit(ahead + right * offset(column) + up * offset(row)), c.range});
}

void read_spray(std::istream& in, std::vector<Ray>& rays) {
  unsigned count = 0;
  unsigned seed = 0;
  V3 low;
  V3 high;
  float range = 0;
  in >> count >> seed >> low >> high >> range;
  std::mt19937 bits(seed);
  auto between = [&](float a, float b) { return a + (b - a) * static_cast<float>(bits() >> 8) / (1 << 24); };
  rays.reserve(count);
  for (unsigned i = 0; i < count; ++i) {
    const V3 origin{between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    const float y = between(-1, 1);
    const float turn = between(0, 6.2831853f);
    const float ring = std::sqrt(1 - y * y);
    rays.push_back({origin, {ring * std::cos(turn), y, ring * std::sin(turn)}, range});
  }
}

void read_cloth(std::istream& in, Cloth& c) {
  int n = 0;
  float side = 0;
  float height = 0;
  in >> n >> side >> height >> c.mass >> c.thickness;
  auto along = [&](int i) { return side * (static_cast<float>(i) / static_cast<float>(n - 1) - 0.5f); };
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j) {
      const int a = i * n + j;
      c.points.push_back({along(i), height, along(j)});
      if (i > 0) c.edges.push_back({a - n, a});
      if (j > 0) c.edges.push_back({a - 1, a});
      if (i == 0 || j == 0) continue;
      c.diagonals.insert(c.diagonals.end(), {{a - n - 1, a}, {a - n, a - 1}});
      c.faces.insert(c.faces.end(), {{a - n - 1, a - n, a}, {a - n - 1, a, a - 1}});
    }
}

}  // namespace

void fail(const std::string& why) {
  std::fprintf(stderr, "%s\n", why.c_str());
  std::_Exit(1);  // an engine's threads may still be running
}

Scene read_scene(const std::string& path) {
  const std::map<std::string, Kind> kinds{{"box", Kind::box},
                                          {"sphere", Kind::sphere},
                                          {"capsule", Kind::capsule},
                                          {"hull", Kind::hull},
                                          {"mesh", Kind::mesh}};
  const std::map<std::string, int Scene::*> counts{
      {"settle", &Scene::settling_steps}, {"worlds", &Scene::worlds}, {"churn", &Scene::churn}};
  std::ifstream in(path);
  Scene s;
  for (std::string word; in >> word;) {
    if (kinds.contains(word)) {
      s.shapes.push_back(read_shape(in, kinds.at(word)));
    } else if (word == "world") {
      in >> s.steps >> s.dt >> s.gravity >> s.friction >> s.density >> s.floor;
    } else if (word == "body") {
      Body& b = s.bodies.emplace_back();
      in >> b.shape >> b.dynamic >> b.collides >> b.pose.p >> b.pose.q >> b.pose.w;
    } else if (word == "ball" || word == "hinge") {
      Joint& j = s.joints.emplace_back();
      j.hinge = word == "hinge";
      in >> j.a >> j.b >> j.anchor;
      if (j.hinge) in >> j.axis >> j.limit;
    } else if (word == "motor" && !s.joints.empty()) {
      in >> s.joints.back().speed >> s.joints.back().torque;
    } else if (counts.contains(word)) {
      in >> s.*counts.at(word);
    } else if (word == "top") {
      in >> s.tops.emplace_back();
    } else if (word == "camera") {
      read_camera(in, s.camera, s.rays);
    } else if (word == "film") {
      Camera& c = s.camera;
      in >> c.width >> c.height >> c.eye >> c.target >> c.velocity >> c.fov >> c.range;
    } else if (word == "spray") {
      read_spray(in, s.rays);
    } else if (word == "cloth") {
      read_cloth(in, s.cloth);
    } else if (word == "traffic") {
      in >> s.traffic.throttle >> s.traffic.steer >> s.traffic.period;
    } else if (word == "car") {
      in >> s.traffic.cars.emplace_back();
    } else if (word == "fluid") {
      in >> s.fluid.cells >> s.fluid.density >> s.fluid.temperature >> s.fluid.cutoff >> s.fluid.seed;
    } else {
      fail_at(path, "unknown record", word);
    }
    if (!in) fail_at(path, "bad record", word);
  }
  if (s.bodies.empty() && s.fluid.cells == 0) fail(path + ": missing or empty");
  return s;
}

}  // namespace speed
