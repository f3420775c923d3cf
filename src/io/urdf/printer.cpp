#include "io/urdf/printer.hpp"

#include <fmt/format.h>
#include <tinyxml2.h>

#include <cmath>
#include <deque>
#include <iterator>
#include <limits>
#include <system_error>
#include <variant>

#include "geometry/shape_data.hpp"
#include "io/output_file.hpp"
#include "io/text/text.hpp"
#include "io/urdf/robot.hpp"
#include "soft/tessellation.hpp"
#include "units/raw.hpp"

namespace visviva::detail::urdf {
namespace {

/// The yaw comes first and is taken out, which keeps the roll right where the two axes line up.
Vec3d roll_pitch_yaw(const Quatd& rotation) {
  const Vec3d x = Basis(rotation).x;
  const double level = std::sqrt(x.x * x.x + x.y * x.y);
  const double yaw = level < 1e-14 ? 0 : portable::atan2(x.y, x.x);
  const Basis rest(rotation_by({0, 0, -yaw}) * rotation);
  return {portable::atan2(-rest.z.y, rest.y.y), portable::atan2(-x.z, level), yaw};
}

/// Turning frames back and forth leaves such crumbs.
Vec3d tidied(const Vec3d& vector) {
  const auto tidy = [](double value) { return std::abs(value) < 1e-14 ? 0 : value; };
  return {tidy(vector.x), tidy(vector.y), tidy(vector.z)};
}

std::string obj_text(const Shape& part) {
  const ShapeData& data = *data_of(part);
  const auto* cone = std::get_if<Cone>(&part.geometry());
  const soft::Tessellation mesh = soft::tessellate(
      data, cone != nullptr ? to_si(cone->radius + cone->length) / 24 : std::numeric_limits<float>::max());
  std::string text;
  for (const Vec3d& point : mesh.points) {
    const Vec3f v = to_float(point + data.solid.centroid);
    fmt::format_to(std::back_inserter(text), "v {} {} {}\n", v.x, v.y, v.z);
  }
  for (const Corners& corners : mesh.triangles)
    fmt::format_to(std::back_inserter(text), "f {} {} {}\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
  return text;
}

}  // namespace

std::string spelled(double number) { return fmt::format("{}", number + 0.0); }

std::string spelled(const Vec3d& vector) {
  const Vec3d tidy = tidied(vector);
  return fmt::format("{} {} {}", spelled(tidy.x), spelled(tidy.y), spelled(tidy.z));
}

Printer::Printer(std::filesystem::path file) : file_(std::move(file)), xml_(new tinyxml2::XMLPrinter) {
  xml_->PushHeader(false, true);
}

Printer::~Printer() = default;

void Printer::open(const char* tag, Attributes attributes) {
  xml_->OpenElement(tag);
  for (const auto& [name, value] : attributes)
    if (!value.empty()) xml_->PushAttribute(name, value.c_str());
}

void Printer::close() { xml_->CloseElement(); }

void Printer::leaf(const char* tag, Attributes attributes) {
  open(tag, attributes);
  close();
}

void Printer::origin(const Transform& frame) {
  const Vec3d angles = roll_pitch_yaw(frame.rotation);
  if (!is_zero(tidied(frame.position)) || !is_zero(tidied(angles)))
    leaf("origin", {{"xyz", spelled(frame.position)}, {"rpy", spelled(angles)}});
}

std::string Printer::mesh_file_for(const Shape& part) {
  std::string& name = mesh_names_[&part.geometry()];
  if (!name.empty()) return name;
  name = fmt::format("{}_meshes/{}.obj", path_text(file_.stem()), mesh_names_.size());
  mesh_texts_[name] = obj_text(part);
  return name;
}

void Printer::geometry(const Shape& part) {
  const Shape::Geometry& solid = part.geometry();
  const auto length = [](Length value) { return spelled(to_si(value)); };
  open("geometry");
  if (const auto* sphere = std::get_if<Sphere>(&solid)) {
    leaf("sphere", {{"radius", length(sphere->radius)}});
  } else if (const auto* box = std::get_if<Box>(&solid)) {
    leaf("box", {{"size", spelled(raw(box->size))}});
  } else if (const auto* capsule = std::get_if<Capsule>(&solid)) {
    leaf("capsule", {{"radius", length(capsule->radius)}, {"length", length(capsule->length)}});
    has_capsule_ = true;
  } else if (const auto* cylinder = std::get_if<Cylinder>(&solid)) {
    leaf("cylinder", {{"radius", length(cylinder->radius)}, {"length", length(cylinder->length)}});
  } else if (std::holds_alternative<Plane>(solid)) {
    leaf("plane", {{"normal", "0 0 1"}});
    has_plane_ = true;
  } else {
    leaf("mesh", {{"filename", mesh_file_for(part)}});
  }
  close();
}

void Printer::shape(const Shape& whole, const Transform& frame, const Visual* look) {
  if (whole.empty()) return;
  const Shape::Geometry& solid = whole.geometry();
  const Transform placed = frame * raw(whole.placement());
  if (const auto* compound = std::get_if<Compound>(&solid)) {
    for (const Shape& part : compound->parts) shape(part, placed, look);
    return;
  }
  const bool along_z = std::holds_alternative<Capsule>(solid) || std::holds_alternative<Cylinder>(solid) ||
                       std::holds_alternative<Plane>(solid);
  const bool concave = look == nullptr && data_of(whole)->surface != nullptr;
  open(look != nullptr ? "visual" : "collision", {{"concave", concave ? "yes" : ""}});
  origin(along_z ? placed * Transform{{}, conjugate(y_to_z)} : placed);
  geometry(whole);
  if (look != nullptr && look->color) {
    const auto [red, green, blue] = *look->color;
    open("material", {{"name", fmt::format("color_{:02x}{:02x}{:02x}_{:.0f}", red, green, blue, 100 * look->opacity)}});
    leaf("color", {{"rgba", fmt::format("{:.4g} {:.4g} {:.4g} {:.4g}", red / 255.0, green / 255.0, blue / 255.0,
                                        look->opacity)}});
    close();
  }
  close();
}

void Printer::commit() {
  OutputFile out(file_);
  out.write(xml_->CStr());
  out.finish();
  std::deque<OutputFile> meshes;
  for (const auto& [name, text] : mesh_texts_) {
    const std::filesystem::path path = file_.parent_path() / path_from_text(name);
    std::error_code ignored;
    std::filesystem::create_directory(path.parent_path(), ignored);
    OutputFile& mesh = meshes.emplace_back(path);
    mesh.write(text);
    mesh.finish();
  }
  for (OutputFile& mesh : meshes) mesh.commit();
  out.commit();
}

}  // namespace visviva::detail::urdf
