#include <string_view>
#include <visviva/error.hpp>

int main() {
  const visviva::Error error("must be positive", "mass");
  return std::string_view(error.field()) == "mass" ? 0 : 1;
}
