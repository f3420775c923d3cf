// Jolt: 10 velocity + 2 position iterations, one collision step; soft bodies take 5 iterations.
#include <Jolt/Jolt.h>
// Jolt.h must come before these.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

#include "harness.h"

using namespace speed;

namespace {

JPH::Vec3 to(V3 v) { return {v.x, v.y, v.z}; }
V3 from(JPH::Vec3 v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

JPH::ShapeRefC make_shape(const Shape& s) {  // Jolt's default density is the scenes' 1000
  if (s.kind == Kind::box) return new JPH::BoxShape(to(s.half));
  if (s.kind == Kind::sphere) return new JPH::SphereShape(s.radius);
  if (s.kind == Kind::capsule) return new JPH::CapsuleShape(s.halfHeight, s.radius);
  if (s.kind == Kind::hull) {
    JPH::Array<JPH::Vec3> points;
    points.reserve(s.points.size());
    for (V3 p : s.points) points.push_back(to(p));
    return JPH::ConvexHullShapeSettings(points).Create().Get();
  }
  JPH::VertexList points;
  JPH::IndexedTriangleList triangles;
  for (V3 p : s.points) points.emplace_back(p.x, p.y, p.z);
  for (size_t i = 0; i < s.indices.size(); i += 3)
    triangles.emplace_back(s.indices[i], s.indices[i + 1], s.indices[i + 2], 0);
  return JPH::MeshShapeSettings(std::move(points), std::move(triangles)).Create().Get();
}

// Jolt lets jointed bodies collide unless a filter says otherwise. The group id is the body's index.
struct SkipJointed : JPH::GroupFilter {
  std::vector<std::vector<JPH::uint32>> partners;
  bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
    const auto& list = partners[a.GetGroupID()];
    return std::ranges::find(list, b.GetGroupID()) == list.end();
  }
};

constexpr float max_steer = 0.5f;

// Visviva's default car, as far as Jolt has the same settings. Tires, clutch and gear changes are Jolt's own.
JPH::VehicleConstraintSettings family_car() {
  JPH::VehicleConstraintSettings car;
  car.mForward = JPH::Vec3::sAxisX();
  for (const float offset : {1.06f, -1.59f}) {
    for (const float side : {-0.775f, 0.775f}) {
      auto* wheel = new JPH::WheelSettingsWV;
      wheel->mPosition = {offset, 0.515f, side};
      wheel->mWheelForward = JPH::Vec3::sAxisX();
      wheel->mRadius = 0.315f;
      wheel->mWidth = 0.205f;
      wheel->mSuspensionMinLength = 0.1f;
      wheel->mSuspensionMaxLength = 0.33f;
      wheel->mSuspensionSpring = {JPH::ESpringMode::FrequencyAndDamping, 1.4f, 0.35f};
      wheel->mMaxSteerAngle = offset > 0 ? max_steer : 0;
      car.mWheels.emplace_back(wheel);
    }
  }
  car.mAntiRollBars = {{.mLeftWheel = 0, .mRightWheel = 1}, {.mLeftWheel = 2, .mRightWheel = 3}};
  auto* controller = new JPH::WheeledVehicleControllerSettings;
  controller->mEngine.mMaxTorque = 200;
  controller->mEngine.mMaxRPM = 6500;
  controller->mTransmission.mGearRatios = {3.6f, 2.1f, 1.4f, 1.05f, 0.85f, 0.7f};
  controller->mDifferentials = {{.mLeftWheel = 0, .mRightWheel = 1, .mDifferentialRatio = 4.1f}};
  car.mController = controller;
  return car;
}

struct Jolt : Adapter {
  enum : JPH::ObjectLayer { Fixed, Moving, Ghost, LayerCount };
  JPH::BroadPhaseLayerInterfaceTable trees{LayerCount, 2};
  JPH::ObjectLayerPairFilterTable pairs{LayerCount};
  std::optional<JPH::JobSystemThreadPool> pool;
  std::vector<JPH::ShapeRefC> shapes;
  JPH::PhysicsSystem world;
  std::vector<JPH::Body*> bodies;
  JPH::Body* cloth = nullptr;
  float dt;
  float time = 0;
  Traffic traffic;
  std::vector<JPH::WheeledVehicleController*> drivers;

  static constexpr bool has_cars = true;
  static constexpr bool has_games = true;
  static bool supports(const Scene&, Options) { return true; }

  Jolt(const Scene& s, Options options) : dt(s.dt), traffic(s.traffic) {
    if (s.worlds == 1) pool.emplace(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, options.threads - 1);
    for (JPH::ObjectLayer layer : {Fixed, Moving, Ghost})
      trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer == Fixed ? 0 : 1));
    pairs.EnableCollision(Moving, Fixed);
    pairs.EnableCollision(Moving, Moving);
    const JPH::uint n = static_cast<JPH::uint>(s.bodies.size()) + 128;
    world.Init(n, 0, 16 * n, 10 * n, trees, *new JPH::ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, LayerCount),
               pairs);
    world.SetGravity({0, -s.gravity, 0});
    JPH::PhysicsSettings settings;
    settings.mAllowSleeping = s.settling_steps > 0;
    settings.mNumVelocitySteps = options.iterationsOr(10);
    world.SetPhysicsSettings(settings);
    add_bodies(s);
    for (const Joint& j : s.joints) add_joint(j);
    for (const int body : traffic.cars) add_wheels(*bodies[body]);
    if (!s.cloth.points.empty()) add_cloth(s, options.iterationsOr(5));
    world.OptimizeBroadPhase();
  }

  static JPH::ObjectLayer layer_of(const Body& b) {
    if (!b.collides) return Ghost;
    return b.dynamic ? Moving : Fixed;
  }

  void add_bodies(const Scene& s) {
    shapes.reserve(s.shapes.size());
    for (const Shape& shape : s.shapes) shapes.push_back(make_shape(shape));
    if (!traffic.cars.empty()) {
      JPH::ShapeRefC& chassis = shapes[s.bodies[traffic.cars[0]].shape];
      chassis = new JPH::OffsetCenterOfMassShape(chassis, JPH::Vec3(0, 0.55f, 0) - chassis->GetCenterOfMass());
    }
    JPH::Ref<SkipJointed> filter = new SkipJointed;
    filter->partners.resize(s.bodies.size());
    for (const Joint& j : s.joints) {
      filter->partners[j.a].push_back(j.b);
      filter->partners[j.b].push_back(j.a);
    }
    std::vector<JPH::BodyID> ids;
    for (const Body& b : s.bodies) {
      JPH::BodyCreationSettings def = settings_of(s, b);
      if (!s.joints.empty())
        def.mCollisionGroup = JPH::CollisionGroup(filter, static_cast<JPH::uint32>(bodies.size()), 0);
      ids.push_back(bodies.emplace_back(world.GetBodyInterfaceNoLock().CreateBody(def))->GetID());
    }
    add_all(ids);
  }

  JPH::BodyCreationSettings settings_of(const Scene& s, const Body& b) const {
    JPH::BodyCreationSettings def(shapes[b.shape], to(b.pose.p), {b.pose.q.x, b.pose.q.y, b.pose.q.z, b.pose.w},
                                  b.dynamic ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, layer_of(b));
    def.mFriction = s.friction;
    def.mLinearDamping = def.mAngularDamping = 0;
    def.mAllowSleeping = s.settling_steps > 0;
    if (b.dynamic && !traffic.cars.empty()) {
      def.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
      def.mMassPropertiesOverride.mMass = s.shapes[b.shape].mass;
    }
    return def;
  }

  void add_all(std::vector<JPH::BodyID>& ids) {
    JPH::BodyInterface& api = world.GetBodyInterfaceNoLock();
    const int count = static_cast<int>(ids.size());
    api.AddBodiesFinalize(ids.data(), count, api.AddBodiesPrepare(ids.data(), count), JPH::EActivation::Activate);
  }

  void replace(const Scene& s, std::span<const int> replaced) {
    JPH::BodyInterface& api = world.GetBodyInterfaceNoLock();
    std::vector<JPH::BodyID> ids;
    for (const int i : replaced) ids.push_back(bodies[i]->GetID());
    api.RemoveBodies(ids.data(), static_cast<int>(ids.size()));
    api.DestroyBodies(ids.data(), static_cast<int>(ids.size()));
    ids.clear();
    for (const int i : replaced) ids.push_back((bodies[i] = api.CreateBody(settings_of(s, s.bodies[i])))->GetID());
    add_all(ids);
  }

  void add_joint(const Joint& j) {
    if (j.hinge) {
      JPH::HingeConstraintSettings def;
      def.mPoint1 = def.mPoint2 = to(j.anchor);
      def.mHingeAxis1 = def.mHingeAxis2 = to(j.axis);
      def.mNormalAxis1 = def.mNormalAxis2 = to(perpendicular(j.axis));
      if (j.limit > 0) {
        def.mLimitsMin = -j.limit;
        def.mLimitsMax = j.limit;
      }
      def.mMotorSettings.SetTorqueLimit(j.torque);
      auto* hinge = static_cast<JPH::HingeConstraint*>(def.Create(*bodies[j.a], *bodies[j.b]));
      hinge->SetMotorState(j.torque > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
      hinge->SetTargetAngularVelocity(j.speed);
      world.AddConstraint(hinge);
    } else {
      JPH::PointConstraintSettings def;
      def.mPoint1 = def.mPoint2 = to(j.anchor);
      world.AddConstraint(def.Create(*bodies[j.a], *bodies[j.b]));
    }
  }

  void add_wheels(JPH::Body& chassis) {
    auto* car = new JPH::VehicleConstraint(chassis, family_car());
    car->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterCastCylinder(Moving));
    world.AddConstraint(car);
    world.AddStepListener(car);
    drivers.push_back(static_cast<JPH::WheeledVehicleController*>(car->GetController()));
  }

  void add_cloth(const Scene& s, int iterations) {
    const Cloth& c = s.cloth;
    auto* shared = new JPH::SoftBodySharedSettings;
    // With the default compliance of 0 this cloth blows up. Jolt's samples use 1e-5 for 1 kg points
    // and 5 iterations; keep that softness relative to the point mass and the sub-step.
    const float inverse_mass = static_cast<float>(c.points.size()) / c.mass;
    const float compliance = 1e-5f * inverse_mass * JPH::Square(5.0f / static_cast<float>(iterations));
    for (V3 p : c.points)
      shared->mVertices.emplace_back(JPH::Float3(p.x, p.y, p.z), JPH::Float3(0, 0, 0), inverse_mass);
    for (auto [a, b] : c.edges) shared->mEdgeConstraints.emplace_back(a, b, compliance);
    for (auto [a, b] : c.diagonals) shared->mEdgeConstraints.emplace_back(a, b, compliance);
    for (auto [a, b, d] : c.faces) shared->mFaces.emplace_back(a, b, d);
    shared->CalculateEdgeLengths();
    shared->Optimize();
    JPH::SoftBodyCreationSettings def(shared, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), Moving);
    def.mNumIterations = iterations;
    def.mLinearDamping = 0;
    def.mFriction = s.friction;
    def.mVertexRadius = c.thickness;
    def.mAllowSleeping = false;
    cloth = world.GetBodyInterface().CreateSoftBody(def);
    world.GetBodyInterface().AddBody(cloth->GetID(), JPH::EActivation::Activate);
  }

  void step() {
    for (size_t i = 0; i < drivers.size(); ++i)
      drivers[i]->SetDriverInput(traffic.throttle, -traffic.steer_at(i, time) / max_steer, 0, 0);
    time += dt;
    // Separate worlds share these. Only the pages that are touched count as memory.
    thread_local JPH::TempAllocatorImpl scratch{1u << 30};
    thread_local JPH::JobSystemSingleThreaded alone{JPH::cMaxPhysicsJobs};
    JPH::JobSystem* jobs = &alone;
    if (pool) jobs = &*pool;
    if (world.Update(dt, 1, &scratch, jobs) != JPH::EPhysicsUpdateError::None) fail("Jolt dropped contacts");
  }

  Pose pose(int i) {
    const JPH::Quat q = bodies[i]->GetRotation();
    return {from(bodies[i]->GetPosition()), from(q.GetXYZ()), q.GetW()};
  }

  V3 clothPoint(int i) {
    auto* motion = static_cast<JPH::SoftBodyMotionProperties*>(cloth->GetMotionProperties());
    return from(cloth->GetCenterOfMassTransform() * motion->GetVertex(i).mPosition);
  }

  float cast(const Ray& r) {
    JPH::RayCastResult hit;
    const JPH::RRayCast ray(to(r.origin), to(r.direction * r.range));
    return world.GetNarrowPhaseQueryNoLock().CastRay(ray, hit) ? hit.mFraction * r.range : -1;
  }
};

}  // namespace

int main(int argc, char** argv) {
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
  return run<Jolt>(argc, argv);
}
