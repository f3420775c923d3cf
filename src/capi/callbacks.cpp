#include "capi/callbacks.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "capi/status.hpp"
#include "visviva/c/ids.h"
#include "visviva/error.hpp"

namespace visviva::capi {
namespace {

static_assert(sizeof(Mass) == sizeof(double) && sizeof(Vector3<Force>) == sizeof(vv_Vec3));

template <class C, class T>
C* as_c(std::span<T> values) {
  return reinterpret_cast<C*>(values.data());
}

class HostJobs final : public JobSystem {
 public:
  explicit HostJobs(const vv_JobSystem& system) : system_(system) {}

  [[nodiscard]] int concurrency() const override { return system_.concurrency; }

  void run(int count, const std::function<void(int)>& job) override {
    const auto run_one = [](const void* jobs, std::int32_t index) {
      (*static_cast<const std::function<void(int)>*>(jobs))(index);
    };
    system_.run(system_.context, count, run_one, &job);
  }

 private:
  vv_JobSystem system_;
};

}  // namespace

ForceLaw adopt(const vv_ForceLaw& law) {
  const std::shared_ptr<void> context(law.context, [release = law.release](void* own) {
    if (release != nullptr) release(own);
  });
  return [context, apply = required(law.apply, "apply")](const PointBatch& points, std::span<Vector3<Force>> forces) {
    std::vector<vv_ObjectId> ids;
    ids.reserve(points.ids.size());
    for (const PointId id : points.ids) ids.push_back({VV_OBJECT_KIND_POINT, id.index, id.generation});
    const vv_PointBatch batch{to_si(points.time),
                              ids.size(),
                              ids.data(),
                              as_c<const double>(points.masses),
                              as_c<const double>(points.charges),
                              as_c<const vv_Vec3>(points.positions),
                              as_c<const vv_Vec3>(points.velocities)};
    if (apply(context.get(), &batch, as_c<vv_Vec3>(forces)) != VV_OK) throw Error("a force law failed");
  };
}

std::shared_ptr<JobSystem> adopt(const vv_JobSystem& system) {
  required(system.run, "run");
  return std::make_shared<HostJobs>(system);
}

}  // namespace visviva::capi
