#include "figures.hpp"

#include <chrono>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>

namespace speed {

double wall_ms() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double cpu_ms() { return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double memory_mb(const std::string& field) {
  std::ifstream in("/proc/self/status");
  double kb = 0;
  for (std::string word; in >> word;)
    if (word == field) in >> kb;
  return kb / 1024;
}

void keep_max(double& most, double value) {
  if (value > most || std::isnan(value)) most = value;
}

void measure_joints(const Scene& s, const std::vector<Pose>& now, Figures& out) {
  for (const Joint& j : s.joints) {
    const Pose& a = s.bodies[j.a].pose;
    const Pose& b = s.bodies[j.b].pose;
    keep_max(out["gap_m"], length(now[j.a].toWorld(a.toLocal(j.anchor)) - now[j.b].toWorld(b.toLocal(j.anchor))));
    if (j.limit == 0) continue;
    const V3 mark = perpendicular(j.axis);
    const V3 axis = now[j.a].rotate(a.unrotate(j.axis));
    const V3 u = now[j.a].rotate(a.unrotate(mark));
    const V3 v = now[j.b].rotate(b.unrotate(mark));
    keep_max(out["over_limit_deg"], (std::abs(std::atan2(dot(cross(u, v), axis), dot(u, v))) - j.limit) * 57.29578);
  }
}

void measure_bodies(const Scene& s, const std::vector<Pose>& before, const std::vector<Pose>& now, Figures& out) {
  double count = 0;
  double lost = 0;
  double moved = 0;
  double height = 0;
  double speed2 = 0;
  for (size_t i = 0; i < now.size(); ++i) {
    if (!s.bodies[i].dynamic) continue;
    // Both tests are negated so that a NaN counts as moved and lost.
    if (!(length(now[i].p - s.bodies[i].pose.p) < 0.5f)) ++moved;
    if (!(now[i].p.y > s.floor)) {
      ++lost;
      continue;
    }
    ++count;
    height += now[i].p.y;
    speed2 += std::pow(length(now[i].p - before[i].p) / s.dt, 2);
  }
  if (count + lost == 0) return;
  out.insert({{"lost", lost}, {"mean_y", height / count}, {"rms_speed", std::sqrt(speed2 / count)}});
  for (int i : s.traffic.cars) out["overturned"] += now[i].rotate({0, 1, 0}).y > 0.3f ? 0 : 1;
  for (int i : s.tops) {
    const V3 shift = now[i].p - s.bodies[i].pose.p;
    keep_max(out["sink_m"], std::abs(shift.y));
    keep_max(out["drift_m"], std::hypot(shift.x, shift.z));
    out["fallen"] = moved;
  }
}

void measure_cloth(const Cloth& cloth, const std::vector<V3>& now, Figures& out) {
  for (auto [a, b] : cloth.edges) {
    const float ratio = length(now[a] - now[b]) / length(cloth.points[a] - cloth.points[b]);
    out["mean_stretch_pct"] += 100 * std::abs(ratio - 1) / static_cast<double>(cloth.edges.size());
    keep_max(out["max_stretch_pct"], 100 * (ratio - 1));
    keep_max(out["top_y"], now[a].y);
  }
}

void print(const Figures& figures) {
  char separator = '{';
  for (const auto& [name, value] : figures) {
    std::printf("%c\"%s\": ", separator, name.c_str());
    if (std::isfinite(value)) {
      std::printf("%.7g", value);
    } else {
      std::printf("NaN");
    }
    separator = ',';
  }
  std::puts("}");
  std::fflush(stdout);
}

}  // namespace speed
