#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "visviva/color.hpp"
#include "visviva/ids.hpp"
#include "visviva/shape.hpp"
#include "visviva/unit_text.hpp"

// What a replay shows at one moment. Positions are in the world frame.
//
// A thing is known from frame to frame by its `name` and `object`, and among those that share both, by its order.
// One that belongs to an object is called after it, as in "car.wheel", and takes the color that was given to it.

namespace visviva {

struct Look {
  /// If not given, one is chosen.
  std::optional<Color> color;
  /// From 0 to 1.
  double opacity = 1;
  /// The label of a button that shows and hides it, along with all else of that label. If empty, it is always shown.
  std::string toggle;
  /// An overlay is seen through other things, its toggle starts off, and it is the first to be thinned.
  bool overlay = false;
  /// Whether points or lines count when the view is fitted to the scene.
  bool framed = true;

  friend bool operator==(const Look&, const Look&) = default;
};

/// What is plotted of a shape beside its position.
struct DrawnMotion {
  Vector3<Speed> velocity;
  Energy kinetic_energy;
  Energy potential_energy;
  bool asleep = false;
};

/// It can be picked and followed.
struct DrawnShape {
  std::string name;
  /// With no shape it is a dot.
  Shape shape;
  Pose pose;
  std::optional<DrawnMotion> motion;
  Look look;
  ObjectId object;
};

struct DrawnPoints {
  std::string name;
  std::vector<Vector3<Length>> points;
  /// With no radius they are dots.
  Length radius;
  Look look;
  ObjectId object;
};

struct DrawnLines {
  std::string name;
  /// The two ends of each.
  std::vector<std::array<Vector3<Length>, 2>> lines;
  /// Draws each as a coil spring.
  bool coiled = false;
  Look look;
  ObjectId object;
};

/// A surface that may deform. While its triangles stay the same, they are stored once.
struct DrawnTriangles {
  std::string name;
  std::vector<Vector3<Length>> points;
  /// Indices of points.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  Look look;
  ObjectId object;
};

/// It is shown beside the plots, and is thinned like an overlay.
struct DrawnImage {
  std::string name;
  int width = 0;
  /// Row by row from the top.
  std::vector<Color> pixels;
  ObjectId object;
};

/// A plain number, a quantity, or a vector of either.
struct Plottable {
  Plottable() = default;
  Plottable(double number) : values(detail::unit_text::values_of(number)) {}
  template <detail::unit_text::Printable T>
  Plottable(const T& value) : values(detail::unit_text::values_of(to_si(value))), dimension(T::dimension) {}

  detail::unit_text::Values values;
  Dimension dimension;
};

/// The present value of something that is plotted against time. One that is not finite leaves a gap.
struct DrawnSeries {
  std::string name;
  Plottable value;
  /// Series of one dimension that name the same plot share it. If empty, the series has a plot of its own.
  std::string plot;
  /// If this has a shape, the series is shown when that is picked.
  ObjectId object;
};

struct Drawing {
  std::vector<DrawnShape> shapes;
  std::vector<DrawnPoints> points;
  std::vector<DrawnLines> lines;
  std::vector<DrawnTriangles> triangles;
  std::vector<DrawnSeries> series;
  std::vector<DrawnImage> images;
};

}  // namespace visviva
