// What sensors give. Images are plain arrays in SI units, row by row from the top.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "visviva/ids.hpp"
#include "visviva/pose.hpp"

namespace visviva {

struct RangeReading {
  Time time;
  /// Nothing for a miss or a dropout.
  std::optional<Length> distance;
  ObjectId object;
};

struct LidarPoint {
  /// In the sensor's frame as that was at `time`, unless it has `world_frame` set.
  Vector3<Length> position;
  Vec3 normal;
  Length range;
  Time time;
  ObjectId object;
  /// Sample × beams + beam, or the index in the pattern.
  std::uint32_t ray = 0;
};

struct LidarScan {
  /// When the sweep ended, and the sensor's frame then.
  Time time;
  Pose pose;
  /// In order of `ray`. A miss has none.
  std::vector<LidarPoint> points;
};

/// As in OpenCV: the point (x, y, z) is seen at column fx × x / z + cx and row fy × y / z + cy, where the center of the
/// top left pixel is (0, 0).
struct Intrinsics {
  double fx = 0;
  double fy = 0;
  double cx = 0;
  double cy = 0;
};

struct CameraImage {
  Time time;
  /// The optical frame in the world: x to the right, y down and z ahead.
  Pose pose;
  int width = 0;
  int height = 0;
  Intrinsics intrinsics;
  /// Along z. Infinite for a miss or a dropout.
  std::vector<float> depth;
  /// Unit vectors in the optical frame, on the camera's side. Zero for a miss.
  std::vector<std::array<float, 3>> normals;
  /// Of no kind for a miss.
  std::vector<ObjectId> objects;
};

/// For each pixel of one image, where the point that it shows has gone by the next. A miss is a point at infinity.
struct OpticalFlow {
  /// Of the two images.
  Time start;
  Time end;
  int width = 0;
  int height = 0;
  /// In pixels, to the right and down. NaN if the point is behind the camera by then, or its object is gone.
  std::vector<std::array<float, 2>> flow;
  /// The point in the later optical frame, less the point in the earlier one. NaN for a miss or an object that is gone.
  std::vector<std::array<float, 3>> scene_flow;
  /// 1 if the later image shows the point, and 0 if it is hidden or out of view.
  std::vector<std::uint8_t> visible;
};

struct FlowReading {
  Time time;
  /// The mean flow since the last reading, to the right and down, over the focal length and the time that has passed.
  /// Nothing if it saw no surface, and for a dropout.
  std::optional<Vector2<AngularSpeed>> flow;
  /// The distance along its axis. Nothing for a miss or a dropout.
  std::optional<Length> height;
  /// The share of its pixels that went into the mean.
  double quality = 0;
};

/// Means over the time since the reading before, in the sensor's frame.
struct ImuReading {
  Time time;
  /// Acceleration less gravity: 1 g upward at rest, and zero in free fall.
  Vector3<Acceleration> specific_force;
  Vector3<AngularSpeed> angular_velocity;
};

}  // namespace visviva
