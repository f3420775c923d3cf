// Embree, a ray tracer for static scenes, and so a ceiling for the scenes of rays rather than a peer.
// With SPEED_PACKETS it takes a camera's rays in packets of 4 × 4.
#include <embree3/rtcore.h>

#include "harness.h"

namespace {

using namespace speed;

struct Embree : Adapter {
#ifdef SPEED_PACKETS
  static constexpr bool has_camera = true;
#endif

  struct Ball {
    V3 center;
    float radius;
  };

  RTCDevice device = rtcNewDevice("threads=1");
  RTCScene scene = rtcNewScene(device);
  std::vector<V3> points;
  std::vector<unsigned> triangles, segments;
  std::vector<Ball> balls, capsule_ends;
  const std::vector<Ray>& rays;
  size_t side;
  int threads;
  std::vector<float> distances;

  static bool supports(const Scene& s, Options) { return !s.rays.empty() && (!has_camera || s.camera.width > 0); }

  Embree(const Scene& s, Options options)
      : rays(s.rays), side(s.camera.width), threads(options.threads), distances(has_camera ? s.rays.size() : 0) {
    for (const Body& body : s.bodies) collect(s.shapes[body.shape], body.pose);
    points.emplace_back();  // Embree reads 16 bytes of the last vertex
    attach(RTC_GEOMETRY_TYPE_TRIANGLE, points, RTC_FORMAT_FLOAT3, triangles, 3);
    attach(RTC_GEOMETRY_TYPE_SPHERE_POINT, balls, RTC_FORMAT_FLOAT4, {}, 0);
    attach(RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE, capsule_ends, RTC_FORMAT_FLOAT4, segments, 1);
    rtcCommitScene(scene);
  }

  void collect(Shape shape, const Pose& pose) {
    if (shape.kind == Kind::sphere) balls.push_back({pose.p, shape.radius});
    if (shape.kind == Kind::capsule) {
      segments.push_back(static_cast<unsigned>(capsule_ends.size()));
      for (const float y : {-shape.halfHeight, shape.halfHeight})
        capsule_ends.push_back({pose.toWorld({0, y, 0}), shape.radius});
    }
    if (shape.kind == Kind::box) {
      const V3 h = shape.half;
      for (const float z : {-h.z, h.z})
        for (const float y : {-h.y, h.y}) shape.points.insert(shape.points.end(), {{-h.x, y, z}, {h.x, y, z}});
      shape.indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    }
    for (const int index : shape.indices) triangles.push_back(static_cast<unsigned>(points.size() + index));
    for (const V3 point : shape.points) points.push_back(pose.toWorld(point));
  }

  template <class Vertex>
  void attach(RTCGeometryType type, const std::vector<Vertex>& vertices, RTCFormat format,
              const std::vector<unsigned>& indices, size_t per_item) const {
    RTCGeometry geometry = rtcNewGeometry(device, type);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, format, vertices.data(), 0, sizeof(Vertex),
                               vertices.size());
    if (per_item > 0)
      rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, per_item == 3 ? RTC_FORMAT_UINT3 : RTC_FORMAT_UINT,
                                 indices.data(), 0, per_item * sizeof(unsigned), indices.size() / per_item);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
  }

  static void step() {}
  static Pose pose(int) { return {}; }

  float cast(const Ray& r) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{};
    query.ray = {r.origin.x, r.origin.y, r.origin.z, 0, r.direction.x, r.direction.y, r.direction.z, 0, r.range, ~0U};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &context, &query);
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : query.ray.tfar;
  }

  void cast_square(size_t top, size_t left) {
    const auto index = [&](size_t lane) {
      return std::min(top + lane / 4, side - 1) * side + std::min(left + lane % 4, side - 1);
    };
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    alignas(64) int valid[16];
    RTCRayHit16 query{};
    for (size_t lane = 0; lane < 16; ++lane) {
      const Ray& r = rays[index(lane)];
      valid[lane] = -1;
      query.ray.org_x[lane] = r.origin.x;
      query.ray.org_y[lane] = r.origin.y;
      query.ray.org_z[lane] = r.origin.z;
      query.ray.dir_x[lane] = r.direction.x;
      query.ray.dir_y[lane] = r.direction.y;
      query.ray.dir_z[lane] = r.direction.z;
      query.ray.tfar[lane] = r.range;
      query.ray.mask[lane] = ~0U;
      query.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
    }
    rtcIntersect16(valid, scene, &context, &query);
    for (size_t lane = 0; lane < 16; ++lane)
      distances[index(lane)] = query.hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID ? -1 : query.ray.tfar[lane];
  }

  void take_picture() {
    share_blocks(side, 4, threads, [&](size_t top, size_t) {
      for (size_t left = 0; left < side; left += 4) cast_square(top, left);
    });
  }
  std::vector<float> picture_distances() const { return distances; }
};

}  // namespace

int main(int argc, char** argv) { return speed::run<Embree>(argc, argv); }
