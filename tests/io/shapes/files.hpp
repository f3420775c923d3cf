#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/scratch_folder.hpp"
#include "visviva/error.hpp"
#include "visviva/shape_files.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {

/// A unit cube from `x` on, with indices that count back, so that several may follow each other.
inline std::string obj_cube(int x = 0) {
  std::string text;
  for (int i = 0; i < 8; ++i) text += fmt::format("v {} {} {}\n", x + i % 2, i / 2 % 2, i / 4);
  return text + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string bytes_of(std::uint32_t word, bool big_endian = false) {
  std::string bytes;
  for (unsigned i = 0; i < 4; ++i) bytes += static_cast<char>(word >> (big_endian ? 24 - 8 * i : 8 * i));
  return bytes;
}

/// The message of the Error that `call` throws.
template <class Call>
std::string error_of(const Call& call) {
  try {
    static_cast<void>(call());
    return "no error";
  } catch (const Error& error) {
    return error.what();
  }
}

class Files : public testing::Test {
 protected:
  [[nodiscard]] std::filesystem::path file(std::string_view name, std::string_view bytes) const {
    folder_.write(name, bytes);
    return folder_ / name;
  }

  ScratchFolder folder_;
};

}  // namespace visviva::detail
