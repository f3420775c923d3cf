#pragma once

#include <filesystem>
#include <vector>

namespace visviva::detail {

/// In SI units. The grade is the rise for each unit of level distance.
struct CyclePoint {
  double time, speed, grade;
};

/// Reads a CSV file whose first two columns are time in seconds and speed. That is in m/s unless its heading names mph
/// or km/h. A column whose heading has "grade" is read too. Throws Error, naming the line, for anything else.
std::vector<CyclePoint> read_drive_cycle(const std::filesystem::path& file);

}  // namespace visviva::detail
