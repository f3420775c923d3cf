// PhysX 5 on the CPU: its defaults are PGS, 4 position + 1 velocity iterations. SPEED_TGS picks TGS.
#include <PxPhysicsAPI.h>

#include "harness.h"

using namespace physx;
using namespace speed;

namespace {

PxVec3 to(V3 v) { return {v.x, v.y, v.z}; }

// NOLINTNEXTLINE(performance-unnecessary-value-param): PhysX dictates the signature
PxFilterFlags filter(PxFilterObjectAttributes, PxFilterData a, PxFilterObjectAttributes, PxFilterData b,
                     PxPairFlags& flags, const void*, PxU32) {
  flags = PxPairFlag::eCONTACT_DEFAULT;
  return (a.word0 | b.word0) != 0 ? PxFilterFlag::eKILL : PxFilterFlag::eDEFAULT;
}

PxGeometryHolder make_geometry(const Shape& s) {
  if (s.kind == Kind::box) return PxBoxGeometry(to(s.half));
  if (s.kind == Kind::sphere) return PxSphereGeometry(s.radius);
  if (s.kind == Kind::capsule) return PxCapsuleGeometry(s.radius, s.halfHeight);
  const PxCookingParams cooking{PxTolerancesScale()};
  PxBoundedData points;
  points.data = s.points.data();
  points.count = static_cast<PxU32>(s.points.size());
  points.stride = sizeof(V3);
  if (s.kind == Kind::hull) {
    PxConvexMeshDesc def;
    def.points = points;
    def.flags = PxConvexFlag::eCOMPUTE_CONVEX;
    return PxConvexMeshGeometry(PxCreateConvexMesh(cooking, def));
  }
  PxTriangleMeshDesc def;
  def.points = points;
  def.triangles.data = s.indices.data();
  def.triangles.count = static_cast<PxU32>(s.indices.size() / 3);
  def.triangles.stride = 3 * sizeof(int);
  return PxTriangleMeshGeometry(PxCreateTriangleMesh(cooking, def));
}

// A process can have only one.
PxPhysics* start_physx() {
  static PxDefaultAllocator allocator;
  static PxDefaultErrorCallback errors;
  static PxPhysics* const sdk = [] {
    PxFoundation* foundation = PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors);
    PxPhysics* physics = PxCreatePhysics(PX_PHYSICS_VERSION, *foundation, PxTolerancesScale());
    PxInitExtensions(*physics, nullptr);
    return physics;
  }();
  return sdk;
}

struct PhysX : Adapter {
  PxPhysics* sdk = start_physx();
  PxMaterial* material;
  std::vector<PxGeometryHolder> shapes;
  int iterations;
  PxScene* world;
  std::vector<PxRigidActor*> bodies;
  float dt;

  static constexpr bool has_games = true;

  PhysX(const Scene& s, Options options)
      : material(sdk->createMaterial(s.friction, s.friction, 0)), iterations(options.iterationsOr(4)), dt(s.dt) {
    PxSceneDesc def(sdk->getTolerancesScale());
    def.gravity = {0, -s.gravity, 0};
    def.filterShader = filter;
    // The caller only waits while workers run; with no workers it does the work itself.
    def.cpuDispatcher = PxDefaultCpuDispatcherCreate(options.threads > 1 ? options.threads : 0);
#ifdef SPEED_TGS
    def.solverType = PxSolverType::eTGS;
#endif
    world = sdk->createScene(def);
    shapes.reserve(s.shapes.size());
    for (const Shape& shape : s.shapes) shapes.push_back(make_geometry(shape));
    for (const Body& b : s.bodies) bodies.push_back(add_body(s, b));
    for (const Joint& j : s.joints) add_joint(j);
    world->forceDynamicTreeRebuild(true, true);
    world->flushQueryUpdates();
  }

  void replace(const Scene& s, std::span<const int> replaced) {
    for (const int i : replaced) bodies[i]->release();
    for (const int i : replaced) bodies[i] = add_body(s, s.bodies[i]);
  }

  PxRigidActor* add_body(const Scene& s, const Body& b) {
    const PxTransform pose(to(b.pose.p), PxQuat(b.pose.q.x, b.pose.q.y, b.pose.q.z, b.pose.w));
    PxRigidDynamic* moving = b.dynamic ? sdk->createRigidDynamic(pose) : nullptr;
    PxRigidActor* actor = moving;
    if (!actor) actor = sdk->createRigidStatic(pose);
    PxShape* shape = PxRigidActorExt::createExclusiveShape(*actor, shapes[b.shape].any(), *material);
    if (s.shapes[b.shape].kind == Kind::capsule) shape->setLocalPose(PxTransform(PxQuat(PxHalfPi, {0, 0, 1})));
    shape->setSimulationFilterData({b.collides ? 0U : 1U, 0, 0, 0});
    if (moving) {
      PxRigidBodyExt::updateMassAndInertia(*moving, s.density);
      moving->setAngularDamping(0);
      if (s.settling_steps == 0) moving->setSleepThreshold(0);
      moving->setSolverIterationCounts(iterations, 1);
    }
    world->addActor(*actor);
    return actor;
  }

  void add_joint(const Joint& j) {
    PxRigidActor* a = bodies[j.a];
    PxRigidActor* b = bodies[j.b];
    const PxTransform frame(to(j.anchor), j.hinge ? PxShortestRotation({1, 0, 0}, to(j.axis)) : PxQuat(PxIdentity));
    const PxTransform in_a = a->getGlobalPose().transformInv(frame);
    const PxTransform in_b = b->getGlobalPose().transformInv(frame);
    if (j.hinge) {
      PxRevoluteJoint* hinge = PxRevoluteJointCreate(*sdk, a, in_a, b, in_b);
      hinge->setLimit({-j.limit, j.limit});
      hinge->setRevoluteJointFlag(PxRevoluteJointFlag::eLIMIT_ENABLED, j.limit > 0);
      hinge->setRevoluteJointFlag(PxRevoluteJointFlag::eDRIVE_ENABLED, j.torque > 0);
      hinge->setConstraintFlag(PxConstraintFlag::eDRIVE_LIMITS_ARE_FORCES, true);
      hinge->setDriveVelocity(j.speed);
      hinge->setDriveForceLimit(j.torque);
    } else {
      PxSphericalJointCreate(*sdk, a, in_a, b, in_b);
    }
  }

  void step() {
    world->simulate(dt);
    world->fetchResults(true);
  }

  Pose pose(int i) {
    const PxTransform t = bodies[i]->getGlobalPose();
    return {{t.p.x, t.p.y, t.p.z}, {t.q.x, t.q.y, t.q.z}, t.q.w};
  }

  float cast(const Ray& r) {
    PxRaycastBuffer hit;
    return world->raycast(to(r.origin), to(r.direction), r.range, hit) ? hit.block.distance : -1;
  }
};

}  // namespace

int main(int argc, char** argv) { return run<PhysX>(argc, argv); }
