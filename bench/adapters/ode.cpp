// ODE: QuickStep, 20 iterations, sweep and prune. Threads serve the solver only, not collision or rays.
#include <ode/ode.h>

#include "harness.h"

using namespace speed;

namespace {

struct Ode : Adapter {
  struct Geometry {  // ODE keeps pointers into these
    std::vector<dReal> planes, points;
    std::vector<unsigned> polygons;
  };
  dWorldID world = dWorldCreate();
  dSpaceID space = dSweepAndPruneSpaceCreate(nullptr, dSAP_AXES_XZY);
  dJointGroupID contacts = dJointGroupCreate(0);
  dGeomID ray = dCreateRay(nullptr, 1);
  std::map<int, Geometry> hulls;
  std::vector<dBodyID> bodies;  // null when static
  float dt, friction;

  static bool supports(const Scene& s, Options options) {
    return s.cloth.points.empty() && (s.rays.empty() || options.threads == 1);
  }

  Ode(const Scene& s, Options options) : dt(s.dt), friction(s.friction) {
    dWorldSetGravity(world, 0, -s.gravity, 0);
    dWorldSetQuickStepNumIterations(world, options.iterationsOr(20));
    dWorldSetContactSurfaceLayer(world, 0.001);
    if (options.threads > 1) {
      dThreadingImplementationID threading = dThreadingAllocateMultiThreadedImplementation();
      dThreadingThreadPoolServeMultiThreadedImplementation(
          dThreadingAllocateThreadPool(options.threads, 0, dAllocateFlagBasicData, nullptr), threading);
      dWorldSetStepThreadingImplementation(world, dThreadingImplementationGetFunctions(threading), threading);
    }
    for (const Body& b : s.bodies) add_body(s.shapes[b.shape], b);
    for (const Joint& j : s.joints) add_joint(j);
    dGeomRaySetClosestHit(ray, 1);
  }

  dGeomID make_geom(const Shape& s, int index) {
    if (s.kind == Kind::box) return dCreateBox(space, 2 * s.half.x, 2 * s.half.y, 2 * s.half.z);
    if (s.kind == Kind::sphere) return dCreateSphere(space, s.radius);
    if (s.kind == Kind::capsule) return dCreateCapsule(space, s.radius, 2 * s.halfHeight);
    if (s.kind == Kind::mesh) {
      dTriMeshDataID data = dGeomTriMeshDataCreate();
      dGeomTriMeshDataBuildSingle(data, s.points.data(), sizeof(V3), static_cast<int>(s.points.size()),
                                  s.indices.data(), static_cast<int>(s.indices.size()), 3 * sizeof(int));
      dGeomTriMeshDataPreprocess2(data, 1u << dTRIDATAPREPROCESS_BUILD_FACE_ANGLES, nullptr);
      return dCreateTriMesh(space, data, nullptr, nullptr, nullptr);
    }
    Geometry& g = hulls[index];
    if (g.points.empty()) {
      for (V3 p : s.points) g.points.insert(g.points.end(), {p.x, p.y, p.z});
      for (size_t i = 0; i < s.indices.size(); i += 3) {
        const unsigned a = s.indices[i];
        const unsigned b = s.indices[i + 1];
        const unsigned c = s.indices[i + 2];
        const V3 n = unit(cross(s.points[b] - s.points[a], s.points[c] - s.points[a]));
        g.planes.insert(g.planes.end(), {n.x, n.y, n.z, dot(n, s.points[a])});
        g.polygons.insert(g.polygons.end(), {3, a, b, c});
      }
    }
    return dCreateConvex(space, g.planes.data(), static_cast<unsigned>(g.planes.size() / 4), g.points.data(),
                         static_cast<unsigned>(s.points.size()), g.polygons.data());
  }

  void add_body(const Shape& shape, const Body& b) {
    dGeomID geom = make_geom(shape, b.shape);
    dBodyID body = bodies.emplace_back(b.dynamic ? dBodyCreate(world) : nullptr);
    if (body) {
      dMass mass;
      dMassSetParameters(&mass, shape.mass, 0, 0, 0, shape.inertia.x, shape.inertia.y, shape.inertia.z, 0, 0, 0);
      dBodySetMass(body, &mass);
      dGeomSetBody(geom, body);
    }
    const dQuaternion rotation{b.pose.w, b.pose.q.x, b.pose.q.y, b.pose.q.z};
    const dQuaternion z_to_y{M_SQRT1_2, M_SQRT1_2, 0, 0};
    dGeomSetPosition(geom, b.pose.p.x, b.pose.p.y, b.pose.p.z);
    dGeomSetQuaternion(geom, rotation);
    if (shape.kind == Kind::capsule) dGeomSetOffsetQuaternion(geom, z_to_y);  // dynamic capsules only
    if (!b.collides) {
      dGeomSetCategoryBits(geom, 0);
      dGeomSetCollideBits(geom, 0);
    }
  }

  void add_joint(const Joint& j) {
    dJointID joint = j.hinge ? dJointCreateHinge(world, nullptr) : dJointCreateBall(world, nullptr);
    dJointAttach(joint, bodies[j.a], bodies[j.b]);
    if (!j.hinge) {
      dJointSetBallAnchor(joint, j.anchor.x, j.anchor.y, j.anchor.z);
      return;
    }
    dJointSetHingeAnchor(joint, j.anchor.x, j.anchor.y, j.anchor.z);
    dJointSetHingeAxis(joint, j.axis.x, j.axis.y, j.axis.z);
    dJointSetHingeParam(joint, dParamLoStop, -j.limit);
    dJointSetHingeParam(joint, dParamHiStop, j.limit);
  }

  static void touch(void* data, dGeomID g1, dGeomID g2) {
    Ode& self = *static_cast<Ode*>(data);
    dBodyID a = dGeomGetBody(g1);
    dBodyID b = dGeomGetBody(g2);
    if ((!a && !b) || (a && b && dAreConnectedExcluding(a, b, dJointTypeContact) != 0)) return;
    dContactGeom found[4];
    const int count = dCollide(g1, g2, 4, found, sizeof(dContactGeom));
    for (int i = 0; i < count; ++i) {
      dContact contact{};
      contact.surface.mode = dContactApprox1;  // otherwise mu is a force, not a coefficient
      contact.surface.mu = self.friction;
      contact.geom = found[i];
      dJointAttach(dJointCreateContact(self.world, self.contacts, &contact), a, b);
    }
  }

  void step() {
    dSpaceCollide(space, this, touch);
    if (dWorldQuickStep(world, dt) == 0) fail("ODE ran out of memory");
    dJointGroupEmpty(contacts);
  }

  Pose pose(int i) {
    const dReal* p = dBodyGetPosition(bodies[i]);
    const dReal* q = dBodyGetQuaternion(bodies[i]);
    return {{static_cast<float>(p[0]), static_cast<float>(p[1]), static_cast<float>(p[2])},
            {static_cast<float>(q[1]), static_cast<float>(q[2]), static_cast<float>(q[3])},
            static_cast<float>(q[0])};
  }

  float cast(const Ray& r) {
    dGeomRaySet(ray, r.origin.x, r.origin.y, r.origin.z, r.direction.x, r.direction.y, r.direction.z);
    dGeomRaySetLength(ray, r.range);
    float nearest = -1;
    dSpaceCollide2(ray, reinterpret_cast<dGeomID>(space), &nearest, [](void* data, dGeomID a, dGeomID b) {
      float& best = *static_cast<float*>(data);
      dContactGeom hit;
      if (dCollide(a, b, 1, &hit, sizeof hit) != 0 && (best < 0 || hit.depth < best))
        best = static_cast<float>(hit.depth);
    });
    return nearest;
  }
};

}  // namespace

int main(int argc, char** argv) {
  dInitODE2(0);
  dAllocateODEDataForThread(dAllocateMaskAll);
  return run<Ode>(argc, argv);
}
