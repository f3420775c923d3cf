// Adapter for Jolt Physics.
#include <Jolt/Jolt.h>  // must come first

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "accuracy/engine.hpp"

namespace {

using namespace accuracy;

constexpr JPH::ObjectLayer solid_layer = 0;
constexpr JPH::ObjectLayer no_contacts_layer = 1;

JPH::Vec3 to_vec(Vec v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }
JPH::RVec3 to_pos(Vec v) {
  return {static_cast<JPH::Real>(v.x), static_cast<JPH::Real>(v.y), static_cast<JPH::Real>(v.z)};
}
template <class V>
Vec from_vec(V v) {
  return {v.GetX(), v.GetY(), v.GetZ()};
}

struct OneBroadPhaseLayer final : JPH::BroadPhaseLayerInterface {
  JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override { return JPH::BroadPhaseLayer(0); }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
  const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override { return "all"; }
#endif
};

struct SolidPairs final : JPH::ObjectLayerPairFilter {
  bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    return a == solid_layer && b == solid_layer;
  }
};

JPH::Ref<JPH::Shape> make_shape(const BodyDef& def) {
  const JPH::Vec3 half = to_vec(def.half);
  const float rounding = std::min(JPH::cDefaultConvexRadius, half.ReduceMin());
  if (def.shape == Shape::Sphere) return new JPH::SphereShape(half.GetX());
  if (def.shape == Shape::Cylinder) return new JPH::CylinderShape(half.GetY(), half.GetX(), rounding);
  return new JPH::BoxShape(half, rounding);
}

class JoltWorld final : public World {
 public:
  explicit JoltWorld(const WorldDef& def) : def_(def) {
    system_.Init(256, 0, 2048, 2048, layers_, broad_phase_filter_, pair_filter_);
    system_.SetGravity(to_vec(-def.gravity * y_axis));
  }

  int add_body(const BodyDef& def) override {
    const JPH::Vec3 axis = to_vec(def.rotation.v);
    JPH::BodyCreationSettings body(make_shape(def), to_pos(def.position),
                                   JPH::Quat(JPH::Vec4(axis, static_cast<float>(def.rotation.w))),
                                   def.mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                   def.collides ? solid_layer : no_contacts_layer);
    body.mLinearDamping = body.mAngularDamping = 0;
    body.mMaxLinearVelocity = body.mMaxAngularVelocity = 1e6F;
    body.mAllowSleeping = false;
    body.mApplyGyroscopicForce = true;
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    body.mMassPropertiesOverride.mMass = static_cast<float>(def.mass);
    body.mMassPropertiesOverride.mInertia = JPH::Mat44::sScale(to_vec(def.inertia()));
    bodies_.push_back(create(body));
    return static_cast<int>(bodies_.size()) - 1;
  }

  void add_static_mesh(const Mesh& mesh) override {
    JPH::TriangleList triangles;
    for (const auto& [a, b, c] : mesh.triangles)
      triangles.emplace_back(to_vec(mesh.vertices[a]), to_vec(mesh.vertices[b]), to_vec(mesh.vertices[c]));
    create({JPH::MeshShapeSettings(triangles).Create().Get(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
            JPH::EMotionType::Static, solid_layer});
  }

  void add_ball_joint(int a, int b, Vec pivot) override {
    JPH::PointConstraintSettings joint;
    joint.mPoint1 = joint.mPoint2 = to_pos(pivot);
    system_.AddConstraint(joint.Create(*bodies_[a], *bodies_[b]));
  }

  void add_hinge(int a, int b, Vec pivot) override {
    JPH::HingeConstraintSettings joint;
    joint.mPoint1 = joint.mPoint2 = to_pos(pivot);
    joint.mHingeAxis1 = joint.mHingeAxis2 = to_vec(z_axis);
    joint.mNormalAxis1 = joint.mNormalAxis2 = to_vec(x_axis);
    system_.AddConstraint(joint.Create(*bodies_[a], *bodies_[b]));
  }

  void add_spring(int anchor, int body, double rest_length, double hertz) override {
    JPH::DistanceConstraintSettings joint;
    joint.mPoint1 = bodies_[anchor]->GetPosition();
    joint.mPoint2 = bodies_[body]->GetPosition();
    joint.mMinDistance = joint.mMaxDistance = static_cast<float>(rest_length);
    joint.mLimitsSpringSettings = {JPH::ESpringMode::FrequencyAndDamping, static_cast<float>(hertz), 0};
    system_.AddConstraint(joint.Create(*bodies_[anchor], *bodies_[body]));
  }

  void set_velocity(int body, Vec velocity, Vec omega) override {
    system_.GetBodyInterface().SetLinearAndAngularVelocity(bodies_[body]->GetID(), to_vec(velocity), to_vec(omega));
  }

  void step(double dt) override {
    if (system_.Update(static_cast<float>(dt), 1, &scratch_, &jobs_) == JPH::EPhysicsUpdateError::None) return;
    std::fprintf(stderr, "Jolt ran out of room for contacts: raise the limits passed to Init\n");
    std::abort();
  }

  State state(int body) const override {
    const JPH::Body& b = *bodies_[body];
    return {from_vec(b.GetPosition()),
            {from_vec(b.GetRotation()), b.GetRotation().GetW()},
            from_vec(b.GetLinearVelocity()),
            from_vec(b.GetAngularVelocity())};
  }

 private:
  // Friction mixes by geometric mean and restitution by maximum, so equal values pass through.
  JPH::Body* create(JPH::BodyCreationSettings settings) {
    settings.mFriction = static_cast<float>(def_.friction);
    settings.mRestitution = static_cast<float>(def_.restitution);
    JPH::Body* body = system_.GetBodyInterface().CreateBody(settings);
    system_.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);
    return body;
  }

  WorldDef def_;
  OneBroadPhaseLayer layers_;
  JPH::ObjectVsBroadPhaseLayerFilter broad_phase_filter_;
  SolidPairs pair_filter_;
  JPH::TempAllocatorImpl scratch_{8 << 20};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> bodies_;
};

}  // namespace

int main() {
  JPH::RegisterDefaultAllocator();
  JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
  accuracy::measure([](const WorldDef& def) { return std::make_unique<JoltWorld>(def); });
  JPH::UnregisterTypes();
}
