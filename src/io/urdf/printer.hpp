#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "base/linear.hpp"
#include "visviva/shape.hpp"
#include "visviva/visual.hpp"

namespace tinyxml2 {
class XMLPrinter;
}  // namespace tinyxml2

namespace visviva::detail::urdf {

/// In digits that read back exactly.
std::string spelled(double number);
std::string spelled(const Vec3d& vector);

/// Gathers the XML of a URDF file, and the mesh files that it refers to.
class Printer {
 public:
  using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

  explicit Printer(std::filesystem::path file);
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  ~Printer();

  void open(const char* tag, Attributes attributes = {});
  void close();
  void leaf(const char* tag, Attributes attributes);
  void origin(const Transform& frame);
  /// An element for each part of the shape: a `<visual>` if `look` is given, and otherwise a `<collision>`.
  void shape(const Shape& whole, const Transform& frame, const Visual* look);

  [[nodiscard]] bool has_capsule() const { return has_capsule_; }
  [[nodiscard]] bool has_plane() const { return has_plane_; }

  /// Writes all the files.
  void commit();

 private:
  void geometry(const Shape& part);
  std::string mesh_file_for(const Shape& part);

  std::filesystem::path file_;
  std::unique_ptr<tinyxml2::XMLPrinter> xml_;
  std::map<const Shape::Geometry*, std::string> mesh_names_;
  /// By their paths from the file's folder.
  std::map<std::string, std::string> mesh_texts_;
  bool has_capsule_ = false;
  bool has_plane_ = false;
};

}  // namespace visviva::detail::urdf
