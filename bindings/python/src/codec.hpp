#pragma once

#include <cstring>
#include <utility>

#include "input.hpp"
#include "types.hpp"

namespace visviva::python {

/// A C++ value, whose type a codec knows. It may be a part of another, which it then keeps alive.
using Held = std::shared_ptr<void>;

inline void* at_offset(void* start, std::size_t offset) { return static_cast<std::byte*>(start) + offset; }
inline Held part_of(const Held& whole, std::size_t offset) { return {whole, at_offset(whole.get(), offset)}; }

/// How a value that is nothing but numbers lies in an array.
struct Numbers {
  /// Empty for one number.
  std::vector<std::size_t> shape;
  /// Of all of them, if it is known beforehand.
  std::optional<Dimension> dimension;
};

/// Converts one C++ type from and to Python's objects. Every call needs the GIL.
class Codec {
 public:
  explicit Codec(const Storage& own, std::optional<Numbers> layout = {}) : storage(own), numbers(std::move(layout)) {}
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  /// Replaces the value at `into`.
  virtual void read(nb::handle from, void* into, const Place& place) const;
  /// The same from a row of an array, for a codec that has `numbers`.
  virtual void read_numbers(const double* from, void* into, const Place& place) const;
  /// As `read`, but it shares what `from` holds if it can.
  [[nodiscard]] virtual Held take(nb::handle from, const Place& place) const;
  /// `origin` is the first argument of the call, from which a handle learns its world.
  [[nodiscard]] virtual nb::object write(const Held& value, nb::handle origin) const;

  /// NumPy's type for the value as it is in memory, or None.
  [[nodiscard]] nb::handle dtype() const;
  /// Whether a list of these is given to Python as an array.
  [[nodiscard]] virtual bool fills_arrays() const { return numbers.has_value(); }

  /// Takes over what came from `new`.
  [[nodiscard]] Held own(void* value) const { return {value, storage.destroy}; }

  const Storage storage;
  const std::optional<Numbers> numbers;

 protected:
  /// Anything that `numpy.dtype` takes, or None.
  [[nodiscard]] virtual nb::object describe_dtype() const { return nb::none(); }

 private:
  mutable nb::handle dtype_;
};

/// An array on the memory of `count` items, which it keeps alive.
nb::object array_on(const Held& items, std::size_t count, const Codec& item, bool is_writable = false);
/// A read-only array with a copy of `count` doubles.
nb::object array_of_doubles(const void* numbers, std::size_t count);
/// Defines the class that lends C++'s memory to NumPy.
void define_memory(nb::module_& module);

/// The codec of a type that is neither generated nor generic, or null.
const Codec* new_text_codec(const std::type_info& type);
const Codec& new_plottable_codec();
const Codec& new_table_codec();
const Codec& new_law_codec();

template <class T>
T from_python(nb::handle from, const Place& place) {
  T value{};
  codec<T>().read(from, &value, place);
  return value;
}

template <class T>
nb::object to_python(T value) {
  return codec<T>().write(codec<T>().own(new T(std::move(value))), {});
}

/// These two get at the numbers inside quantities and vectors of any unit.
template <class T>
T load_bits(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}
template <class T>
void store_bits(void* into, const T& value) {
  std::memcpy(into, &value, sizeof value);
}

}  // namespace visviva::python
