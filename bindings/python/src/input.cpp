#include "input.hpp"

#include "units/parse.hpp"

namespace visviva::python {
namespace {

std::string shown(nb::handle value) { return std::string(text_of(imported("visviva._input", "shown")(value))); }

/// Spares the usual values the slower tests.
bool is_builtin(nb::handle value) {
  PyObject* object = value.ptr();
  return PyFloat_Check(object) || PyLong_Check(object) || PyUnicode_Check(object) || PyTuple_Check(object) ||
         PyList_Check(object) || PyDict_Check(object);
}

bool is_mapping(nb::handle value) {
  static const nb::handle mapping = imported("collections.abc", "Mapping");
  return PyDict_Check(value.ptr()) || (!is_builtin(value) && nb::isinstance(value, mapping));
}

}  // namespace

std::string Place::path() const {
  const std::string before = parent_ ? parent_->path() : "";
  if (index_ != no_index) return before + '[' + std::to_string(index_) + ']';
  return before + (before.empty() ? "" : ".") + std::string(name_);
}

std::string Place::root() const {
  const std::string outer = parent_ ? parent_->root() : "";
  return outer.empty() ? std::string(name_) : outer;
}

std::string Place::lead() const {
  const std::string name = path();
  return name.empty() ? "" : name + " = ";
}

void Place::reject(nb::handle value, const std::string& complaint) const {
  throw Error(lead() + shown(value) + ' ' + complaint, root());
}

void Place::reject_type(nb::handle value, const std::string& complaint) const {
  throw WrongType(lead() + shown(value) + ' ' + complaint, root());
}

void Place::reject_text(const Error& error) const { throw Error(lead() + error.what(), root()); }

nb::handle imported(const char* module, const char* name) {
  // Importing may let another thread run, which would wait forever for a static variable that this one is setting.
  // So every module that is asked for has been imported by the package, and is only looked up.
  const nb::object found = nb::steal(PyImport_GetModule(nb::str(module).ptr()));
  if (!found.is_valid()) throw nb::import_error(module);
  return nb::getattr(found, name).release();
}

std::string_view text_of(nb::handle text) {
  Py_ssize_t size = 0;
  const char* data = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (!data) throw nb::python_error();
  return {data, static_cast<std::size_t>(size)};
}

std::optional<double> number_of(nb::handle value) {
  if (PyFloat_Check(value.ptr())) return PyFloat_AsDouble(value.ptr());
  static const nb::handle is_number = imported("visviva._input", "is_number");
  const bool is_whole = PyLong_Check(value.ptr()) && !PyBool_Check(value.ptr());
  if (!is_whole && (is_builtin(value) || !is_number(value).is(Py_True))) return std::nullopt;
  const double number = PyFloat_AsDouble(value.ptr());
  if (PyErr_Occurred()) throw nb::python_error();
  return number;
}

std::optional<nb::tuple> items_of(nb::handle value) {
  if (PyTuple_Check(value.ptr())) return nb::borrow<nb::tuple>(value);
  if (PyUnicode_Check(value.ptr()) || PyBytes_Check(value.ptr()) || is_mapping(value)) return std::nullopt;
  const nb::object iterator = nb::steal(PyObject_GetIter(value.ptr()));
  if (iterator.is_valid()) return nb::tuple(nb::handle(iterator));
  if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
  PyErr_Clear();
  return std::nullopt;
}

std::optional<nb::dict> fields_of(nb::handle value) {
  if (PyDict_CheckExact(value.ptr())) return nb::steal<nb::dict>(PyDict_Copy(value.ptr()));
  if (is_builtin(value) && !PyDict_Check(value.ptr())) return std::nullopt;
  static const nb::handle convert = imported("visviva._input", "fields_of");
  const nb::object fields = convert(value);
  if (fields.is_none()) return std::nullopt;
  return nb::cast<nb::dict>(fields);
}

bool is_pint(nb::handle value) { return !is_builtin(value) && nb::hasattr(value.type(), "to_root_units"); }

PintReading read_pint(nb::handle quantity, const Place& place) {
  static const nb::handle to_si = imported("visviva._input", "pint_to_si");
  const nb::object reading = to_si(quantity);
  if (nb::isinstance<nb::str>(reading)) place.reject(quantity, std::string(text_of(reading)));
  const auto power = [&](int index) { return nb::cast<int>(reading[1][index]); };
  return {reading[0], {power(0), power(1), power(2), power(3), power(4), power(5)}};
}

nb::object without_unit(nb::handle value, Dimension dimension, const Place& place) {
  if (!is_pint(value)) {
    if (!is_builtin(value) && (nb::hasattr(value, "unit") || nb::hasattr(value, "units")))
      place.reject_type(value, "has a unit of a library other than Pint");
    return nb::borrow(value);
  }
  const PintReading reading = read_pint(value, place);
  if (!reading.suits(dimension))
    place.reject(value, "is " + detail::describe(reading.dimension) + "; " + detail::what_is_needed(dimension));
  return reading.magnitude;
}

Buffer::Buffer(nb::handle source) {
  if (PyObject_GetBuffer(source.ptr(), &view_, PyBUF_C_CONTIGUOUS) != 0) throw nb::python_error();
}

}  // namespace visviva::python
