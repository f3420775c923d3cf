// The part of CBOR (RFC 8949) that JSON also has. Neither side builds a tree, as nlohmann-json would: for a million
// atoms that takes gigabytes, and its parser recurses as deep as a file asks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace visviva::detail::snapshot {

class CborWriter {
 public:
  void null();
  void flag(bool value);
  void whole(std::uint64_t value);
  void integer(std::int64_t value);
  /// In single precision if that loses nothing.
  void number(double value);
  void text(std::string_view value);
  /// So many values must follow.
  void list(std::size_t size);
  /// Keys and values follow by turns.
  void begin_map();
  void end_map();
  void append(const CborWriter& other) { bytes_ += other.bytes_; }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  void head(unsigned major, std::uint64_t argument);
  void big_endian(unsigned first, std::uint64_t bits, unsigned size);

  std::string bytes_;
};

/// A value in a document, which must outlive it. Asking for the wrong type throws Error, with the value's place.
class Item {
 public:
  /// Throws Error unless the bytes are one well-formed value.
  static Item root_of(std::string_view document);

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_map() const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::uint64_t whole(std::uint64_t most) const;
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view text() const;

  /// Of a list. It is no more than the bytes that are left.
  [[nodiscard]] std::size_t size() const;
  void expect_size(std::size_t wanted) const;
  /// Calls `visit(item, index)` for each value of a list.
  template <class Visit>
  void for_each(const Visit& visit) const {
    const std::size_t count = size();
    Item item = first_inside();
    for (std::size_t i = 0; i < count; ++i) {
      visit(item, i);
      if (i + 1 < count) item = item.next();
    }
  }

  /// Throws Error: `world.body[3].position <complaint>`.
  [[noreturn]] void reject(std::string_view complaint) const;

 private:
  friend class Record;

  Item(std::string_view document, std::size_t offset) : document_(document), offset_(offset) {}
  [[nodiscard]] Item first_inside() const;
  [[nodiscard]] Item next() const;
  [[nodiscard]] std::string path() const;

  std::string_view document_;
  std::size_t offset_;
};

/// A map, which remembers the keys that were asked for.
class Record {
 public:
  explicit Record(const Item& map);

  [[nodiscard]] const Item& item() const { return map_; }
  [[nodiscard]] std::optional<Item> find(std::string_view key);
  [[nodiscard]] Item require(std::string_view key);
  /// Throws Error if a key was never asked for, so that nothing which a later release adds is dropped in silence.
  void finish() const;

  /// Calls `visit(key, item)` for each, and counts all as asked for.
  template <class Visit>
  void for_each(const Visit& visit) {
    for (Pair& pair : pairs_) {
      pair.used = true;
      visit(pair.key, Item(map_.document_, pair.offset));
    }
  }

 private:
  struct Pair {
    std::string_view key;
    std::size_t offset;
    bool used;
  };

  Item map_;
  std::vector<Pair> pairs_;
  /// Keys are mostly asked for in the order in which they were written.
  std::size_t expected_ = 0;
};

}  // namespace visviva::detail::snapshot
