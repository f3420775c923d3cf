#include "codec.hpp"

#include <stdexcept>

namespace visviva::python {
namespace {

struct Memory {
  Held data;
  std::size_t size = 0;
  bool is_writable = false;
};

int lend(PyObject* self, Py_buffer* view, int flags) {
  if (!nb::inst_ready(self)) {
    PyErr_SetString(PyExc_BufferError, "this holds no memory");
    return -1;
  }
  const Memory& memory = *nb::inst_ptr<Memory>(self);
  return PyBuffer_FillInfo(view, self, memory.data.get(), static_cast<Py_ssize_t>(memory.size),
                           memory.is_writable ? 0 : 1, flags);
}

}  // namespace

void Codec::read(nb::handle from, void* /*into*/, const Place& place) const {
  place.reject_type(from, "cannot be given");
}

void Codec::read_numbers(const double* /*from*/, void* /*into*/, const Place& place) const {
  throw std::logic_error(place.path() + " is not made of numbers");
}

Held Codec::take(nb::handle from, const Place& place) const {
  Held value = own(storage.create());
  read(from, value.get(), place);
  return value;
}

nb::object Codec::write(const Held& /*value*/, nb::handle /*origin*/) const {
  throw std::logic_error("a type that is only for arguments was a result");
}

nb::handle Codec::dtype() const {
  if (!dtype_.is_valid()) {
    nb::object description = describe_dtype();
    dtype_ = (description.is_none() ? std::move(description) : imported("numpy", "dtype")(description)).release();
  }
  return dtype_;
}

nb::object array_on(const Held& items, std::size_t count, const Codec& item, bool is_writable) {
  static const nb::handle make = imported("visviva._input", "array_on");
  // NumPy takes a null pointer as a request for memory of its own.
  const nb::object memory =
      count == 0 && !is_writable ? nb::bytes("", 0) : nb::cast(Memory{items, count * item.storage.size, is_writable});
  return make(memory, count, item.dtype());
}

nb::object array_of_doubles(const void* numbers, std::size_t count) {
  static const nb::handle ndarray = imported("numpy", "ndarray");
  return ndarray(count, codec<double>().dtype(), nb::bytes(numbers, count * sizeof(double)));
}

void define_memory(nb::module_& module) {
  static const PyType_Slot slots[] = {{Py_bf_getbuffer, reinterpret_cast<void*>(lend)}, {}};
  const nb::class_<Memory> memory(module, "_Memory", nb::type_slots(slots));
}

}  // namespace visviva::python
