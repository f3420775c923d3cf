// Adapter for Visviva, through its public interface.
#include <algorithm>
#include <vector>
#include <visviva/visviva.hpp>

#include "accuracy/engine.hpp"

namespace {

using namespace visviva::units;
using accuracy::Vec;

visviva::Vec3 to_vec(Vec v) { return {v.x, v.y, v.z}; }

template <class Quantity>
Vec from_vec(const visviva::Vector3<Quantity>& v) {
  const visviva::Vec3 si = visviva::to_si(v);
  return {si.x, si.y, si.z};
}

class VisvivaWorld final : public accuracy::World {
 public:
  explicit VisvivaWorld(const accuracy::WorldDef& def)
      : world_({.gravity = visviva::Vec3{0, -def.gravity, 0} * m / (s * s), .sleep = false}) {
    world_.set_material({.friction = def.friction, .restitution = def.restitution});
  }

  int add_body(const accuracy::BodyDef& def) override {
    const auto& [axis, w] = def.rotation;
    visviva::BodyDef body{.type = def.mass > 0 ? visviva::BodyType::Dynamic : visviva::BodyType::Static,
                          .position = to_vec(def.position) * m,
                          .rotation = visviva::Rotation::from_quaternion(axis.x, axis.y, axis.z, w),
                          .collides = def.collides};
    if (def.shape == accuracy::Shape::Box)
      body.shape = visviva::Box{2 * to_vec(def.half) * m};
    else if (def.shape == accuracy::Shape::Cylinder)
      body.shape = visviva::Cylinder{def.half.x * m, 2 * def.half.y * m};
    else
      body.shape = visviva::Sphere{def.half.x * m};
    if (def.mass > 0) {
      body.mass = def.mass * kg;
      body.inertia = to_vec(def.inertia()) * kg * m * m;
    }
    bodies_.push_back(world_.add_body(body));
    return static_cast<int>(bodies_.size()) - 1;
  }

  void add_static_mesh(const accuracy::Mesh& given) override {
    visviva::Mesh mesh;
    for (const auto& vertex : given.vertices) mesh.points.push_back(to_vec(vertex) * m);
    for (const auto& triangle : given.triangles) std::ranges::copy(triangle, mesh.triangles.emplace_back().begin());
    world_.add_body({.type = visviva::BodyType::Static, .shape = mesh});
  }

  void add_ball_joint(int a, int b, Vec pivot) override { join(visviva::JointType::Ball, a, b, pivot); }

  void add_hinge(int a, int b, Vec pivot) override { join(visviva::JointType::Hinge, a, b, pivot); }

  void add_spring(int anchor, int body, double rest_length, double hertz) override {
    world_.add_spring(
        {.between = {bodies_[anchor], bodies_[body]}, .rest_length = rest_length * m, .frequency = hertz * Hz});
  }

  void set_velocity(int body, Vec velocity, Vec omega) override {
    bodies_[body].set_velocity(to_vec(velocity) * m / s);
    bodies_[body].set_angular_velocity(to_vec(omega) * rad / s);
  }

  void step(double dt) override {
    if (visviva::WorldDef def = world_.definition(); dt != visviva::to_si(def.step)) {
      def.step = dt * s;
      world_.redefine(def);
    }
    world_.step();
  }

  accuracy::State state(int body) const override {
    const auto now = bodies_[body].state();
    const visviva::Rotation& q = now.rotation;
    return {
        from_vec(now.position), {{q.x(), q.y(), q.z()}, q.w()}, from_vec(now.velocity), from_vec(now.angular_velocity)};
  }

 private:
  void join(visviva::JointType type, int a, int b, Vec pivot) {
    world_.add_joint(
        {.type = type, .between = {bodies_[a], bodies_[b]}, .anchor = to_vec(pivot) * m, .axis = {0, 0, 1}});
  }

  visviva::World world_;
  std::vector<visviva::Body> bodies_;
};

}  // namespace

int main() {
  accuracy::measure([](const accuracy::WorldDef& def) { return std::make_unique<VisvivaWorld>(def); });
}
