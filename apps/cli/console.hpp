#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace visviva::detail::cli {

using Json = nlohmann::ordered_json;

/// To standard output. Both throw WriteError.
void print(std::string_view text);
void print_json(const Json& object);

/// To standard error, where a failure has nowhere to be reported.
void print_error(std::string_view line);
void print_warnings(const std::vector<std::string>& warnings);

/// "1 body", "3 bodies"
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);
/// To six digits, for people.
std::string rounded(double value, std::string_view unit);

}  // namespace visviva::detail::cli
