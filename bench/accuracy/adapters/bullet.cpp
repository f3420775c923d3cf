// Adapter for Bullet's btDiscreteDynamicsWorld with the sequential impulse solver.
#include <btBulletDynamicsCommon.h>

#include <vector>

#include "accuracy/engine.hpp"

namespace {

using namespace accuracy;

btVector3 to_vec(Vec v) { return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)}; }
Vec from_vec(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

std::unique_ptr<btCollisionShape> make_shape(const BodyDef& def) {
  if (def.shape == Shape::Sphere) return std::make_unique<btSphereShape>(static_cast<btScalar>(def.half.x));
  if (def.shape == Shape::Cylinder) return std::make_unique<btCylinderShape>(to_vec(def.half));
  return std::make_unique<btBoxShape>(to_vec(def.half));
}

class BulletWorld final : public World {
 public:
  explicit BulletWorld(const WorldDef& def) : def_(def) { world_.setGravity(to_vec(-def.gravity * y_axis)); }

  ~BulletWorld() override {
    for (auto& joint : joints_) world_.removeConstraint(joint.get());
    for (auto& body : bodies_) world_.removeRigidBody(body.get());
  }

  int add_body(const BodyDef& def) override {
    create(make_shape(def), def);
    return static_cast<int>(bodies_.size()) - 1;
  }

  void add_static_mesh(const Mesh& mesh) override {
    btTriangleMesh& triangles = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
    for (const auto& [a, b, c] : mesh.triangles)
      triangles.addTriangle(to_vec(mesh.vertices[a]), to_vec(mesh.vertices[b]), to_vec(mesh.vertices[c]), true);
    create(std::make_unique<btBvhTriangleMeshShape>(&triangles, true), {});
  }

  void add_ball_joint(int a, int b, Vec pivot) override {
    add(std::make_unique<btPoint2PointConstraint>(*bodies_[a], *bodies_[b], local(a, pivot), local(b, pivot)));
  }

  void add_hinge(int a, int b, Vec pivot) override {
    add(std::make_unique<btHingeConstraint>(*bodies_[a], *bodies_[b], local(a, pivot), local(b, pivot), to_vec(z_axis),
                                            to_vec(z_axis)));
  }

  void add_spring(int anchor, int body, double rest_length, double hertz) override {
    const btTransform frame = btTransform::getIdentity();
    auto joint = std::make_unique<btGeneric6DofSpring2Constraint>(*bodies_[anchor], *bodies_[body], frame, frame);
    joint->setLimit(0, 1, -1);  // lower above upper frees the axis
    joint->enableSpring(0, true);
    joint->setStiffness(0, static_cast<btScalar>(bodies_[body]->getMass() * std::pow(2 * pi * hertz, 2)));
    joint->setDamping(0, 0);
    joint->setEquilibriumPoint(0, static_cast<btScalar>(rest_length));
    add(std::move(joint));
  }

  void set_velocity(int body, Vec velocity, Vec omega) override {
    bodies_[body]->setLinearVelocity(to_vec(velocity));
    bodies_[body]->setAngularVelocity(to_vec(omega));
  }

  void step(double dt) override { world_.stepSimulation(static_cast<btScalar>(dt), 0); }  // exactly one step of dt

  State state(int body) const override {
    const btRigidBody& b = *bodies_[body];
    const btQuaternion q = b.getOrientation();
    return {from_vec(b.getCenterOfMassPosition()),
            {{q.x(), q.y(), q.z()}, q.w()},
            from_vec(b.getLinearVelocity()),
            from_vec(b.getAngularVelocity())};
  }

 private:
  // Damping is zero and implicit gyroscopic torque is on by default. Both coefficients mix by product.
  void create(std::unique_ptr<btCollisionShape> shape, const BodyDef& def) {
    btRigidBody::btRigidBodyConstructionInfo info(static_cast<btScalar>(def.mass), nullptr, shape.get(),
                                                  to_vec(def.inertia()));
    const btVector3 axis = to_vec(def.rotation.v);
    info.m_startWorldTransform = btTransform(
        btQuaternion(axis.x(), axis.y(), axis.z(), static_cast<btScalar>(def.rotation.w)), to_vec(def.position));
    info.m_friction = static_cast<btScalar>(std::sqrt(def_.friction));
    info.m_restitution = static_cast<btScalar>(std::sqrt(def_.restitution));
    shapes_.push_back(std::move(shape));
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    if (def.mass > 0) body.setActivationState(DISABLE_DEACTIVATION);
    if (def.collides)
      world_.addRigidBody(&body);
    else
      world_.addRigidBody(&body, btBroadphaseProxy::DefaultFilter, 0);
  }

  void add(std::unique_ptr<btTypedConstraint> joint) {
    world_.addConstraint(joint.get());
    joints_.push_back(std::move(joint));
  }

  btVector3 local(int body, Vec point) const { return bodies_[body]->getWorldTransform().invXform(to_vec(point)); }

  WorldDef def_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
  std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::unique_ptr<btTypedConstraint>> joints_;
};

}  // namespace

int main() {
  accuracy::measure([](const WorldDef& def) { return std::make_unique<BulletWorld>(def); });
}
