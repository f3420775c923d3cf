// Bullet: sequential impulses, 10 iterations. One thread: Debian's build lacks BT_THREADSAFE.
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include "harness.h"

using namespace speed;

namespace {

btVector3 to(V3 v) { return {v.x, v.y, v.z}; }
V3 from(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

btCollisionShape* make_shape(const Shape& s) {
  if (s.kind == Kind::box) return new btBoxShape(to(s.half));
  if (s.kind == Kind::sphere) return new btSphereShape(s.radius);
  if (s.kind == Kind::capsule) return new btCapsuleShape(s.radius, 2 * s.halfHeight);
  if (s.kind == Kind::hull) {  // the margin lies outside a hull, so pull the points in by as much
    auto* hull = new btConvexHullShape;
    for (V3 p : s.points) hull->addPoint(to(p - unit(p) * hull->getMargin()));
    return hull;
  }
  auto* mesh = new btTriangleIndexVertexArray(
      static_cast<int>(s.indices.size() / 3), const_cast<int*>(s.indices.data()), 3 * sizeof(int),
      static_cast<int>(s.points.size()), const_cast<float*>(&s.points.front().x), sizeof(V3));
  return new btBvhTriangleMeshShape(mesh, true);
}

struct Bullet : Adapter {
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld* world;
  std::vector<btRigidBody*> bodies;
  btSoftBody* cloth = nullptr;
  float dt;

  static bool supports(const Scene&, Options options) { return options.threads == 1; }

  Bullet(const Scene& s, Options options) : dt(s.dt) {
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = pools.m_defaultMaxCollisionAlgorithmPoolSize =
        4096 + 4 * static_cast<int>(s.bodies.size());
    if (s.cloth.points.empty()) {
      auto* config = new btDefaultCollisionConfiguration(pools);
      world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(config), &broad_phase, &solver, config);
    } else {
      auto* config = new btSoftBodyRigidBodyCollisionConfiguration(pools);
      auto* soft = new btSoftRigidDynamicsWorld(new btCollisionDispatcher(config), &broad_phase, &solver, config);
      add_cloth(s, *soft, options.iterationsOr(10));
      world = soft;
    }
    world->setGravity({0, -s.gravity, 0});
    world->getSolverInfo().m_numIterations = options.iterationsOr(10);
    std::vector<btCollisionShape*> shapes;
    shapes.reserve(s.shapes.size());
    for (const Shape& shape : s.shapes) shapes.push_back(make_shape(shape));
    for (const Body& b : s.bodies) add_body(s, b, shapes[b.shape]);
    for (const Joint& j : s.joints) add_joint(j);
    broad_phase.optimize();
  }

  void add_body(const Scene& s, const Body& b, btCollisionShape* shape) {
    const Shape& source = s.shapes[b.shape];
    btRigidBody::btRigidBodyConstructionInfo def(b.dynamic ? source.mass : 0, nullptr, shape,
                                                 to(b.dynamic ? source.inertia : V3{}));
    def.m_startWorldTransform = btTransform({b.pose.q.x, b.pose.q.y, b.pose.q.z, b.pose.w}, to(b.pose.p));
    def.m_friction = std::sqrt(s.friction);  // Bullet multiplies the two sides' friction
    btRigidBody* body = bodies.emplace_back(new btRigidBody(def));
    if (b.dynamic) body->setActivationState(DISABLE_DEACTIVATION);
    if (b.collides)
      world->addRigidBody(body);
    else
      world->addRigidBody(body, btBroadphaseProxy::DefaultFilter, 0);
  }

  void add_joint(const Joint& j) {
    btRigidBody& a = *bodies[j.a];
    btRigidBody& b = *bodies[j.b];
    const btTransform frame(j.hinge ? shortestArcQuat({0, 0, 1}, to(j.axis)) : btQuaternion::getIdentity(),
                            to(j.anchor));
    const btTransform in_a = a.getWorldTransform().inverseTimes(frame);
    const btTransform in_b = b.getWorldTransform().inverseTimes(frame);
    if (j.hinge) {
      auto* hinge = new btHingeConstraint(a, b, in_a, in_b);
      hinge->setLimit(-j.limit, j.limit);
      world->addConstraint(hinge, true);
    } else {
      world->addConstraint(new btPoint2PointConstraint(a, b, in_a.getOrigin(), in_b.getOrigin()), true);
    }
  }

  void add_cloth(const Scene& s, btSoftRigidDynamicsWorld& soft, int iterations) {
    const Cloth& c = s.cloth;
    soft.getWorldInfo().m_gravity = {0, -s.gravity, 0};
    std::vector<btVector3> points;
    points.reserve(c.points.size());
    for (V3 p : c.points) points.push_back(to(p));
    const std::vector<btScalar> masses(points.size(), c.mass / static_cast<float>(points.size()));
    cloth = new btSoftBody(&soft.getWorldInfo(), static_cast<int>(points.size()), points.data(), masses.data());
    for (auto [a, b] : c.edges) cloth->appendLink(a, b);
    for (auto [a, b] : c.diagonals) cloth->appendLink(a, b);
    for (auto [a, b, d] : c.faces) cloth->appendFace(a, b, d);
    cloth->randomizeConstraints();  // in grid order each link waits for the one before
    cloth->getCollisionShape()->setMargin(c.thickness);
    cloth->m_cfg.piterations = iterations;
    cloth->m_cfg.kDF = std::sqrt(s.friction);
    cloth->setActivationState(DISABLE_DEACTIVATION);
    soft.addSoftBody(cloth);
  }

  void step() { world->stepSimulation(dt, 0); }

  Pose pose(int i) {
    const btQuaternion q = bodies[i]->getOrientation();
    return {from(bodies[i]->getCenterOfMassPosition()), {q.x(), q.y(), q.z()}, q.w()};
  }

  V3 clothPoint(int i) { return from(cloth->m_nodes[i].m_x); }

  float cast(const Ray& r) {
    const btVector3 start = to(r.origin);
    const btVector3 end = to(r.origin + r.direction * r.range);
    btCollisionWorld::ClosestRayResultCallback hit(start, end);
    world->rayTest(start, end, hit);
    return hit.hasHit() ? hit.m_closestHitFraction * r.range : -1;
  }
};

}  // namespace

int main(int argc, char** argv) { return run<Bullet>(argc, argv); }
