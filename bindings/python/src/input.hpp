// Telling what a Python object is, and saying what is wrong with it.
#pragma once

#include <nanobind/nanobind.h>

#include <optional>
#include <string>
#include <string_view>

#include "visviva/dimension.hpp"
#include "visviva/error.hpp"

namespace visviva::python {

namespace nb = nanobind;

/// Becomes an error that is also a TypeError.
class WrongType : public Error {
 public:
  using Error::Error;
};

/// Where a value is within the arguments of a call, such as `axles[1].track`.
class Place {
 public:
  /// `world` stands for the world whose handles may be given, or is null if those of any may.
  explicit Place(std::string_view name, const void* world = nullptr) : name_(name), world_(world) {}

  /// The results refer to this place.
  [[nodiscard]] Place field(std::string_view name) const { return {this, name, no_index}; }
  [[nodiscard]] Place item(std::size_t index) const { return {this, {}, index}; }

  [[nodiscard]] const void* world() const { return world_; }
  [[nodiscard]] int depth() const { return parent_ ? parent_->depth() + 1 : 0; }
  [[nodiscard]] std::string path() const;
  /// The outermost name, for `Error::field`.
  [[nodiscard]] std::string root() const;

  /// These throw "path = value complaint".
  [[noreturn]] void reject(nb::handle value, const std::string& complaint) const;
  [[noreturn]] void reject_type(nb::handle value, const std::string& complaint) const;
  /// For an error of the unit parser, which begins with the text.
  [[noreturn]] void reject_text(const Error& error) const;

 private:
  static constexpr std::size_t no_index = SIZE_MAX;

  Place(const Place* parent, std::string_view name, std::size_t index)
      : parent_(parent), name_(name), index_(index), world_(parent->world_) {}
  [[nodiscard]] std::string lead() const;

  const Place* parent_ = nullptr;
  std::string_view name_;
  std::size_t index_ = no_index;
  const void* world_;
};

/// An attribute of a module. The reference is never given up, so that it may be kept in a static variable.
nb::handle imported(const char* module, const char* name);

/// It lasts as long as `text`, which must be a str.
std::string_view text_of(nb::handle text);
/// Of any real number but True and False.
std::optional<double> number_of(nb::handle value);
/// The items of anything iterable but text, bytes and mappings.
std::optional<nb::tuple> items_of(nb::handle value);
/// A copy of any mapping, or the fields of a structured NumPy array or of one of its rows.
std::optional<nb::dict> fields_of(nb::handle value);

bool is_pint(nb::handle value);

struct PintReading {
  /// A number or an array, in SI units.
  nb::object magnitude;
  Dimension dimension;

  [[nodiscard]] bool suits(Dimension wanted) const {
    return dimension == wanted || detail::is_everyday_spelling(dimension, wanted);
  }
};
PintReading read_pint(nb::handle quantity, const Place& place);
/// The SI magnitude of a Pint quantity, which must have that dimension. Anything else is returned as it is.
nb::object without_unit(nb::handle value, Dimension dimension, const Place& place);

/// The memory of a contiguous array, or of bytes.
class Buffer {
 public:
  explicit Buffer(nb::handle source);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&view_); }

  const Py_buffer* operator->() const { return &view_; }

 private:
  Py_buffer view_{};
};

}  // namespace visviva::python
