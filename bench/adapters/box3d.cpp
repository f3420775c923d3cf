// Box3D: 4 sub-steps; continuous collision and contact recycling stay on, as by default.
#include <box3d/box3d.h>

#include "harness.h"

using namespace speed;

namespace {

b3Vec3 to(V3 v) { return {v.x, v.y, v.z}; }
V3 from(b3Vec3 v) { return {v.x, v.y, v.z}; }

struct Box3D : Adapter {
  b3WorldId world;
  std::vector<b3BodyId> bodies;
  float dt;
  int sub_steps;
  std::map<int, b3HullData*> hulls;

  static constexpr bool has_games = true;

  static bool supports(const Scene& s, Options options) {
    return Adapter::supports(s, options) && s.worlds <= B3_MAX_WORLDS;
  }

  Box3D(const Scene& s, Options options) : dt(s.dt), sub_steps(options.iterationsOr(4)) {
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = {0, -s.gravity, 0};
    def.enableSleep = s.settling_steps > 0;
    def.workerCount = options.threads;
    world = b3CreateWorld(&def);
    for (const Body& b : s.bodies) bodies.push_back(add_body(s, b));
    for (const Joint& j : s.joints) add_joint(s, j);
    b3World_RebuildStaticTree(world);
  }

  void replace(const Scene& s, std::span<const int> replaced) {
    for (const int i : replaced) b3DestroyBody(bodies[i]);
    for (const int i : replaced) bodies[i] = add_body(s, s.bodies[i]);
  }

  b3BodyId add_body(const Scene& s, const Body& b) {
    b3BodyDef body_def = b3DefaultBodyDef();
    body_def.type = b.dynamic ? b3_dynamicBody : b3_staticBody;
    body_def.position = to(b.pose.p);
    body_def.rotation = {to(b.pose.q), b.pose.w};
    const b3BodyId id = b3CreateBody(world, &body_def);
    b3ShapeDef def = b3DefaultShapeDef();
    def.density = s.density;
    def.baseMaterial.friction = s.friction;
    if (!b.collides) def.filter.maskBits = 0;
    const Shape& shape = s.shapes[b.shape];
    std::vector<b3Vec3> points;
    points.reserve(shape.points.size());
    for (V3 p : shape.points) points.push_back(to(p));
    if (shape.kind == Kind::box) {
      const b3BoxHull box = b3MakeBoxHull(shape.half.x, shape.half.y, shape.half.z);
      b3CreateHullShape(id, &def, &box.base);
    } else if (shape.kind == Kind::sphere) {
      const b3Sphere sphere{{0, 0, 0}, shape.radius};
      b3CreateSphereShape(id, &def, &sphere);
    } else if (shape.kind == Kind::capsule) {
      const b3Capsule capsule{{0, -shape.halfHeight, 0}, {0, shape.halfHeight, 0}, shape.radius};
      b3CreateCapsuleShape(id, &def, &capsule);
    } else if (shape.kind == Kind::hull) {
      b3HullData*& hull = hulls[b.shape];
      if (!hull) hull = b3CreateHull(points.data(), static_cast<int>(points.size()), static_cast<int>(points.size()));
      b3CreateHullShape(id, &def, hull);
    } else {
      std::vector<int> indices = shape.indices;
      b3MeshDef mesh{};
      mesh.vertices = points.data();
      mesh.vertexCount = static_cast<int>(points.size());
      mesh.indices = indices.data();
      mesh.triangleCount = static_cast<int>(indices.size() / 3);
      mesh.identifyEdges = true;
      b3CreateMeshShape(id, &def, b3CreateMesh(&mesh, nullptr, 0), {1, 1, 1});
    }
    return id;
  }

  void add_joint(const Scene& s, const Joint& j) {
    const b3Quat turn = j.hinge ? b3ComputeQuatBetweenUnitVectors({0, 0, 1}, to(j.axis)) : b3Quat_identity;
    auto frame = [&](int i) {
      const Pose& pose = s.bodies[i].pose;
      return b3Transform{to(pose.toLocal(j.anchor)), b3InvMulQuat({to(pose.q), pose.w}, turn)};
    };
    auto attach = [&](b3JointDef& base) {
      base.bodyIdA = bodies[j.a];
      base.bodyIdB = bodies[j.b];
      base.localFrameA = frame(j.a);
      base.localFrameB = frame(j.b);
    };
    if (j.hinge) {
      b3RevoluteJointDef def = b3DefaultRevoluteJointDef();
      attach(def.base);
      def.enableMotor = j.torque > 0;
      def.motorSpeed = j.speed;
      def.maxMotorTorque = j.torque;
      def.enableLimit = j.limit > 0;
      def.lowerAngle = -j.limit;
      def.upperAngle = j.limit;
      b3CreateRevoluteJoint(world, &def);
    } else {
      b3SphericalJointDef def = b3DefaultSphericalJointDef();
      attach(def.base);
      b3CreateSphericalJoint(world, &def);
    }
  }

  void step() { b3World_Step(world, dt, sub_steps); }

  Pose pose(int i) {
    const b3WorldTransform t = b3Body_GetTransform(bodies[i]);
    return {from(t.p), from(t.q.v), t.q.s};
  }

  float cast(const Ray& r) {
    const b3RayResult hit =
        b3World_CastRayClosest(world, to(r.origin), to(r.direction * r.range), b3DefaultQueryFilter());
    return hit.hit ? hit.fraction * r.range : -1;
  }

  void profile(Figures& sum) {
    const b3Profile p = b3World_GetProfile(world);
    sum["step"] += p.step;
    sum["pairs"] += p.pairs;
    sum["refit"] += p.refit;
    sum["narrow"] += p.collide;
    sum["prepare"] += p.solverSetup + p.prepareConstraints;
    sum["warm_start"] += p.warmStart;
    sum["solve"] += p.solveImpulses;
    sum["relax"] += p.relaxImpulses;
    sum["integrate"] += p.integrateVelocities + p.integratePositions;
    sum["store"] += p.applyRestitution + p.storeImpulses;
    sum["finalize_ccd"] += p.transforms + p.bullets;
    const b3Counters c = b3World_GetCounters(world);
    sum["n_pairs"] += c.contactCount;
    sum["n_recycled"] += c.recycledContactCount;
    for (int count : c.colorCounts) sum["n_constraints"] += count;
  }
};

}  // namespace

int main(int argc, char** argv) { return run<Box3D>(argc, argv); }
