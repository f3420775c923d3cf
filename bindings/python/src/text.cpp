// Text, paths and bytes.
#include <nanobind/stl/filesystem.h>

#include "codec.hpp"

namespace visviva::python {
namespace {

class TextCodec final : public Codec {
 public:
  TextCodec() : Codec(storage_of<std::string>()) {}

  void read(nb::handle from, void* into, const Place& place) const override {
    if (!nb::isinstance<nb::str>(from)) place.reject_type(from, "is not text");
    *static_cast<std::string*>(into) = text_of(from);
  }
  // Names from a file need not be valid UTF-8.
  [[nodiscard]] nb::object write(const Held& value, nb::handle /*origin*/) const override {
    const auto& text = *static_cast<const std::string*>(value.get());
    PyObject* result = PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
    if (!result) throw nb::python_error();
    return nb::steal(result);
  }
};

class PathCodec final : public Codec {
 public:
  PathCodec() : Codec(storage_of<std::filesystem::path>()) {}

  void read(nb::handle from, void* into, const Place& place) const override {
    auto& path = *static_cast<std::filesystem::path*>(into);
    if (!nb::try_cast(from, path)) place.reject_type(from, "is not a path");
  }
};

template <class Container>
class BytesCodec final : public Codec {
 public:
  BytesCodec() : Codec(storage_of<Container>()) {}

  void read(nb::handle from, void* into, const Place& place) const override {
    if (PyObject_CheckBuffer(from.ptr()) == 0) place.reject_type(from, "is not bytes");
    const Buffer buffer(from);
    const auto* first = static_cast<const typename Container::value_type*>(buffer->buf);
    static_cast<Container*>(into)->assign(first, first + buffer->len);
  }
  [[nodiscard]] nb::object write(const Held& value, nb::handle /*origin*/) const override {
    const auto& bytes = *static_cast<const Container*>(value.get());
    return nb::bytes(bytes.data(), bytes.size());
  }
};

}  // namespace

const Codec* new_text_codec(const std::type_info& type) {
  if (type == typeid(std::string)) return new TextCodec();
  if (type == typeid(std::filesystem::path)) return new PathCodec();
  if (type == typeid(Binary*)) return new BytesCodec<std::string>();
  if (type == typeid(std::vector<std::byte>)) return new BytesCodec<std::vector<std::byte>>();
  return nullptr;
}

}  // namespace visviva::python
