// What is measured in a run: time, memory and quality. README.md explains each figure.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scene.hpp"

namespace speed {

using Figures = std::map<std::string, double>;

double wall_ms();
double cpu_ms();

// A field of /proc/self/status, such as "VmRSS:". Zero where there is no such file.
double memory_mb(const std::string& field);

// Raises `most` to `value`. A NaN sticks.
void keep_max(double& most, double value);

void measure_joints(const Scene& s, const std::vector<Pose>& now, Figures& out);

// `before` holds the poses of one step earlier.
void measure_bodies(const Scene& s, const std::vector<Pose>& before, const std::vector<Pose>& now, Figures& out);

void measure_cloth(const Cloth& cloth, const std::vector<V3>& now, Figures& out);

// Prints one line of JSON.
void print(const Figures& figures);

}  // namespace speed
