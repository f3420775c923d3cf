// Adapter for Box3D, in single or double precision.
#include <box3d/box3d.h>

#include <algorithm>
#include <vector>

#include "accuracy/engine.hpp"

namespace {

using namespace accuracy;

constexpr int substeps = 4;  // the documented usual value

b3Vec3 to_vec(Vec v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }
b3Pos to_pos(Vec v) {
  using Real = decltype(b3Pos::x);
  return {static_cast<Real>(v.x), static_cast<Real>(v.y), static_cast<Real>(v.z)};
}
template <class V>
Vec from_vec(V v) {
  return {v.x, v.y, v.z};
}

class Box3dWorld final : public World {
 public:
  explicit Box3dWorld(const WorldDef& def) : def_(def) {
    b3WorldDef world = b3DefaultWorldDef();
    world.gravity = to_vec(-def.gravity * y_axis);
    world.enableSleep = false;
    world.maximumLinearSpeed = 1e6F;
    world_ = b3CreateWorld(&world);
  }

  ~Box3dWorld() override { b3DestroyWorld(world_); }

  int add_body(const BodyDef& def) override {
    b3BodyDef body = b3DefaultBodyDef();
    body.type = def.mass > 0 ? b3_dynamicBody : b3_staticBody;
    body.position = to_pos(def.position);
    body.rotation = {to_vec(def.rotation.v), static_cast<float>(def.rotation.w)};
    body.allowFastRotation = true;
    const b3BodyId id = b3CreateBody(world_, &body);

    b3ShapeDef shape = shape_def();
    if (!def.collides) shape.filter.maskBits = 0;
    const b3Vec3 half = to_vec(def.half);
    if (def.shape == Shape::Sphere) {
      const b3Sphere ball{{0, 0, 0}, half.x};
      b3CreateSphereShape(id, &shape, &ball);
    } else if (def.shape == Shape::Cylinder) {
      // There is no round cylinder, and this is the finest prism that it makes.
      b3HullData* hull = b3CreateCylinder(2 * half.y, half.x, -half.y, 32);
      b3CreateHullShape(id, &shape, hull);
      b3DestroyHull(hull);
    } else {
      const b3BoxHull hull = b3MakeBoxHull(half.x, half.y, half.z);
      b3CreateHullShape(id, &shape, &hull.base);
    }
    if (def.mass > 0) {
      const b3Vec3 i = to_vec(def.inertia());
      b3Body_SetMassData(id, {static_cast<float>(def.mass), {0, 0, 0}, {{i.x, 0, 0}, {0, i.y, 0}, {0, 0, i.z}}});
    }
    bodies_.push_back(id);
    return static_cast<int>(bodies_.size()) - 1;
  }

  void add_static_mesh(const Mesh& mesh) override {
    std::vector<b3Vec3> vertices(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, vertices.begin(), to_vec);
    std::vector<int32_t> indices;
    for (const auto& triangle : mesh.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
    b3MeshDef def{};
    def.vertices = vertices.data();
    def.vertexCount = static_cast<int>(vertices.size());
    def.indices = indices.data();
    def.triangleCount = static_cast<int>(mesh.triangles.size());
    def.identifyEdges = true;
    meshes_.emplace_back(b3CreateMesh(&def, nullptr, 0), b3DestroyMesh);
    const b3BodyDef body = b3DefaultBodyDef();
    const b3ShapeDef shape = shape_def();
    b3CreateMeshShape(b3CreateBody(world_, &body), &shape, meshes_.back().get(), {1, 1, 1});
  }

  void add_ball_joint(int a, int b, Vec pivot) override {
    b3SphericalJointDef joint = b3DefaultSphericalJointDef();
    attach(joint.base, a, b, pivot);
    b3CreateSphericalJoint(world_, &joint);
  }

  void add_hinge(int a, int b, Vec pivot) override {
    b3RevoluteJointDef joint = b3DefaultRevoluteJointDef();
    attach(joint.base, a, b, pivot);
    b3CreateRevoluteJoint(world_, &joint);
  }

  void add_spring(int anchor, int body, double rest_length, double hertz) override {
    b3DistanceJointDef joint = b3DefaultDistanceJointDef();
    joint.base.bodyIdA = bodies_[anchor];
    joint.base.bodyIdB = bodies_[body];
    joint.length = static_cast<float>(rest_length);
    joint.enableSpring = true;
    joint.hertz = static_cast<float>(hertz);
    joint.dampingRatio = 0;
    b3CreateDistanceJoint(world_, &joint);
  }

  void set_velocity(int body, Vec velocity, Vec omega) override {
    b3Body_SetLinearVelocity(bodies_[body], to_vec(velocity));
    b3Body_SetAngularVelocity(bodies_[body], to_vec(omega));
  }

  void step(double dt) override { b3World_Step(world_, static_cast<float>(dt), substeps); }

  State state(int body) const override {
    const b3BodyId id = bodies_[body];
    const b3Quat q = b3Body_GetRotation(id);
    return {from_vec(b3Body_GetPosition(id)),
            {from_vec(q.v), q.s},
            from_vec(b3Body_GetLinearVelocity(id)),
            from_vec(b3Body_GetAngularVelocity(id))};
  }

 private:
  // Friction mixes by geometric mean and restitution by maximum, so equal values pass through.
  b3ShapeDef shape_def() const {
    b3ShapeDef shape = b3DefaultShapeDef();
    shape.baseMaterial.friction = static_cast<float>(def_.friction);
    shape.baseMaterial.restitution = static_cast<float>(def_.restitution);
    return shape;
  }

  void attach(b3JointDef& joint, int a, int b, Vec pivot) const {
    joint.bodyIdA = bodies_[a];
    joint.bodyIdB = bodies_[b];
    joint.localFrameA.p = b3Body_GetLocalPoint(bodies_[a], to_pos(pivot));
    joint.localFrameB.p = b3Body_GetLocalPoint(bodies_[b], to_pos(pivot));
  }

  WorldDef def_;
  b3WorldId world_;
  std::vector<b3BodyId> bodies_;
  std::vector<std::unique_ptr<b3MeshData, void (*)(b3MeshData*)>> meshes_;
};

}  // namespace

int main() {
  accuracy::measure([](const WorldDef& def) { return std::make_unique<Box3dWorld>(def); });
}
