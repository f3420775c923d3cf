// Calls the generated functions.
#include "functions.hpp"
#include "threads.hpp"
#include "visviva/world.hpp"

namespace visviva::python {
namespace {

/// Stands for the world that a method belongs to, or is null.
const void* world_of(nb::handle self) {
  const Value* value = value_of(self);
  return value && (value->codec->type.identify || value->codec == &codec<World>()) ? value->busy.get() : nullptr;
}

void* invoke(const Function& function, const nb::args& given, Arguments arguments) {
  std::array<Claim, most_parameters> claims;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Value* value = value_of(given[i]);
    if (!value || value->codec != &function.parameters[i].codec()) continue;
    if (std::ranges::none_of(claims, [&](const Claim& claim) { return claim.covers(*value); }))
      claims[i] = Claim(*value);
  }
  if (!function.is_slow) return function.invoke(arguments);
  const WithoutGil others_run;
  return function.invoke(arguments);
}

nb::object call(const Function& function, const nb::args& given) {
  const auto count = std::ranges::count_if(function.parameters, [](const Parameter& p) { return p.codec != nullptr; });
  if (std::cmp_not_equal(given.size(), count)) throw nb::type_error("the number of arguments is wrong");
  const nb::handle origin = count > 0 ? given[0] : nb::handle(Py_None);
  const void* world = world_of(origin);
  std::array<Held, most_parameters> values;
  std::array<void*, most_parameters> arguments{};
  for (std::size_t i = 0; i < given.size(); ++i) {
    const auto& [name, codec, is_spread, fallback] = function.parameters[i];
    const nb::handle argument = given[i];
    const Place place(is_spread && nb::isinstance<nb::dict>(argument) ? "" : name, world);
    values[i] = fallback && argument.is(Py_Ellipsis) ? codec().own(fallback()) : codec().take(argument, place);
    arguments[i] = values[i].get();
  }
  void* result = invoke(function, given, arguments.data());
  return function.result ? function.result().write(function.result().own(result), origin) : nb::none();
}

}  // namespace

void define_calls(nb::module_& module) {
  const nb::dict calls;
  for (const Function& function : functions())
    calls[function.name] = nb::cpp_function([&function](const nb::args& given) { return call(function, given); });
  module.attr("calls") = calls;
}

}  // namespace visviva::python
