// A section is a map in the logical part, and its twin in the cache: the world, or one object. The writer and the
// reader have calls of the same names, so that one template can say for both what a section holds.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "io/snapshot/definitions.hpp"
#include "visviva/error.hpp"

namespace visviva::detail::snapshot {

/// Its maps must be open.
struct SectionWriter {
  Encoder logical_part;
  Encoder cache;

  template <class Def>
  void definition(const Def& def, std::initializer_list<std::string_view> without = {}) const {
    logical_part.out.text("definition");
    put_definition(logical_part, def, {without});
  }
  template <HasMembers T>
  void members(const T& state) const {
    put_members(logical_part, state);
    put_members(cache, state);
  }
  template <class T>
  void logical(std::string_view key, const T& value) const {
    static_assert(!has_cache<T>());
    logical_part.out.text(key);
    put(logical_part, value);
  }
  template <class T>
  void cached(std::string_view key, const T& value) const {
    cache.out.text(key);
    put(cache.in(Part::Whole), value);
  }
};

/// What it does not find, as with no cache, it leaves as it is.
class SectionReader {
 public:
  SectionReader(const Referents& known, const Item& logical_item, const std::optional<Item>& cache_item)
      : logical_part(logical_item), cache(cache_item), from{known} {}

  template <class Def>
  [[nodiscard]] Def definition() {
    Def def;
    get_definition(from, logical_part.require("definition"), def);
    return def;
  }
  template <HasMembers T>
  void members(T& state) {
    get_members(from, logical_part, state);
    if (cache) get_members(from.in(Part::Cache), *cache, state);
  }
  template <class T>
  void logical(std::string_view key, T& value) {
    if (const std::optional<Item> item = logical_part.find(key)) get(from, *item, value);
  }
  template <class T>
  [[nodiscard]] T logical(std::string_view key) {
    T value{};
    logical(key, value);
    return value;
  }
  template <class T>
  void cached(std::string_view key, T& value) {
    if (cache) get(from.in(Part::Whole), cache->require(key), value);
  }

  /// Throws Error unless the condition holds: `world.body[3] <complaint>`.
  void check(bool condition, std::string_view complaint) const {
    if (!condition) logical_part.item().reject(complaint);
  }
  void finish() const {
    logical_part.finish();
    if (cache) cache->finish();
  }

  Record logical_part;
  std::optional<Record> cache;
  Decoder from;
};

/// Gives the place in the file to an error that the engine throws about a definition.
template <class Call>
auto blaming(const Item& item, const Call& call) {
  try {
    return call();
  } catch (const Error& error) {
    item.reject(std::string("is not valid: ") + error.what());
  }
}

/// A variant with the default value of one of its alternatives.
template <class Variant, std::size_t First = 0>
Variant alternative(std::size_t index) {
  if constexpr (First + 1 < std::variant_size_v<Variant>) {
    if (index != First) return alternative<Variant, First + 1>(index);
  }
  return Variant(std::in_place_index<First>);
}

}  // namespace visviva::detail::snapshot
