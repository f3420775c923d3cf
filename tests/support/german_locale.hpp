#pragma once

#include <clocale>
#include <cstdlib>
#include <locale>
#include <string>

#include "io/scratch_folder.hpp"

namespace visviva::test {

// NOLINTBEGIN(concurrency-mt-unsafe): the tests have one thread

/// While it lasts, both C and C++ have a locale with a decimal comma. That is compiled if it is not installed.
class GermanLocale {
 public:
  static constexpr const char* excuse = "the locale de_DE is neither installed nor can be compiled";

  GermanLocale() {
    if (std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr) {
      std::locale::global(std::locale("de_DE.UTF-8"));
      return;
    }
#ifndef _WIN32
    const std::string command = "localedef -i de_DE -f ISO-8859-1 '" + (folder_ / "decimal_comma").string() + "'";
    if (std::system(command.c_str()) != 0) return;
    setenv("LOCPATH", folder_.path().c_str(), 1);
    std::locale::global(std::locale("decimal_comma"));
    unsetenv("LOCPATH");
#endif
  }
  GermanLocale(const GermanLocale&) = delete;
  GermanLocale& operator=(const GermanLocale&) = delete;
  ~GermanLocale() { std::locale::global(std::locale::classic()); }

  [[nodiscard]] static bool holds() {
    return *std::localeconv()->decimal_point == ',' &&
           std::use_facet<std::numpunct<char>>(std::locale()).decimal_point() == ',';
  }

 private:
  detail::ScratchFolder folder_;
};

// NOLINTEND(concurrency-mt-unsafe)

}  // namespace visviva::test
