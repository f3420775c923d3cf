// Optional values, lists, arrays and maps.
#include <algorithm>

#include "value.hpp"

namespace visviva::python {
namespace {

nb::tuple tuple_of(const Held& items, std::size_t count, const Codec& item, nb::handle origin) {
  nb::list all;
  for (std::size_t i = 0; i < count; ++i) all.append(item.write(part_of(items, i * item.storage.size), origin));
  return nb::tuple(nb::handle(all));
}

/// Many values of one type, from an array without a look at each number's object, or else from anything iterable.
class Column {
 public:
  Column(nb::handle from, const Codec& item, const Place& place) : item_(&item) {
    const bool has_dimension = item.numbers && item.numbers->dimension;
    const nb::object bare = has_dimension ? without_unit(from, *item.numbers->dimension, place) : nb::borrow(from);
    if (item.numbers && open_array(bare)) return;
    items_ = items_of(bare);
    if (!items_) place.reject_type(from, "is not a list");
  }

  [[nodiscard]] std::size_t size() const {
    return items_ ? items_->size() : static_cast<std::size_t>((*array_)->shape[0]);
  }

  /// Into places that are `stride` bytes apart.
  void read(void* first, std::size_t stride, const Place& place) const {
    const std::size_t count = size();
    for (std::size_t i = 0; i < count; ++i) {
      if (items_) {
        item_->read((*items_)[i], at_offset(first, i * stride), place.item(i));
      } else {
        const auto* row = static_cast<const double*>((*array_)->buf) + i * width_;
        item_->read_numbers(row, at_offset(first, i * stride), place.item(i));
      }
    }
  }

 private:
  bool open_array(nb::handle from) {
    if (PyTuple_Check(from.ptr()) || PyList_Check(from.ptr())) return false;
    static const nb::handle as_doubles = imported("visviva._input", "as_doubles");
    const nb::object doubles = as_doubles(from);
    if (doubles.is_none()) return false;
    const Buffer& array = array_.emplace(doubles);
    const std::vector<std::size_t>& shape = item_->numbers->shape;
    for (const std::size_t extent : shape) width_ *= extent;
    return static_cast<std::size_t>(array->ndim) == shape.size() + 1 &&
           std::equal(shape.begin(), shape.end(), array->shape + 1,
                      [](std::size_t wanted, Py_ssize_t found) { return std::cmp_equal(wanted, found); });
  }

  const Codec* item_;
  std::optional<nb::tuple> items_;
  std::optional<Buffer> array_;
  std::size_t width_ = 1;
};

class OptionalCodec final : public Codec {
 public:
  OptionalCodec(const Storage& own, const Codec& item, OptionalOperations operations)
      : Codec(own), item_(&item), operations_(operations) {}

  void read(nb::handle from, void* into, const Place& place) const override {
    if (from.is_none()) {
      operations_.reset(into);
    } else {
      item_->read(from, operations_.emplace(into), place);
    }
  }
  [[nodiscard]] nb::object write(const Held& value, nb::handle origin) const override {
    void* content = operations_.content(value.get());
    return content ? item_->write({value, content}, origin) : nb::none();
  }

 private:
  const Codec* item_;
  OptionalOperations operations_;
};

class ListCodec final : public Codec {
 public:
  ListCodec(const Storage& own, const Codec& item, ListOperations operations)
      : Codec(own), item_(&item), operations_(operations) {}

  void read(nb::handle from, void* into, const Place& place) const override {
    if (const auto* record = dynamic_cast<const RecordCodec*>(item_)) {
      if (const auto fields = fields_of(from)) {
        read_columns(*fields, *record, into, place);
        return;
      }
    }
    const Column column(from, *item_, place);
    operations_.refill(into, column.size());
    column.read(operations_.data(into), item_->storage.size, place);
  }

  [[nodiscard]] nb::object write(const Held& value, nb::handle origin) const override {
    const Held items(value, operations_.data(value.get()));
    const std::size_t count = operations_.size(value.get());
    if (item_->fills_arrays()) return array_on(items, count, *item_);
    nb::tuple all = tuple_of(items, count, *item_, origin);
    const auto* inner = dynamic_cast<const ListCodec*>(item_);
    return inner && inner->item_->fills_arrays() ? imported_grid()(all) : std::move(all);
  }

 private:
  static nb::handle imported_grid() {
    static const nb::handle grid = imported("visviva._input", "grid");
    return grid;
  }

  /// Each field has a value for every record, or one for all. The key None may say how many records there are.
  void read_columns(const nb::dict& fields, const RecordCodec& record, void* into, const Place& place) const {
    static const nb::handle is_many = imported("visviva._input", "is_many");
    std::optional<std::size_t> count;
    nb::dict shared;
    std::vector<std::pair<const Field*, std::unique_ptr<Column>>> columns;
    for (const auto [name, value] : fields) {
      if (name.is_none()) {
        count = from_python<std::uint32_t>(value, place);
        continue;
      }
      const Field& field = record.field(name, place);
      const std::optional<Numbers>& layout = field.codec().numbers;
      if (is_many(value, layout ? layout->shape.size() : 0).is(Py_True)) {
        columns.emplace_back(&field, std::make_unique<Column>(value, field.codec(), place.field(field.name)));
      } else {
        shared[name] = value;
      }
    }
    if (!count && columns.empty() && !shared.empty()) count = 1;
    for (const auto& [field, column] : columns) {
      if (!count) count = column->size();
      if (column->size() == *count) continue;
      const Place own_place = place.field(field->name);
      throw Error(own_place.path() + " has " + std::to_string(column->size()) + " values, but " +
                      std::to_string(*count) + " are needed",
                  own_place.root());
    }
    const Held pattern = record.take(shared, place);
    const std::size_t stride = record.storage.size;
    operations_.refill(into, count.value_or(0));
    if (count.value_or(0) == 0) return;
    void* first = operations_.data(into);
    for (std::size_t i = 0; i < *count; ++i) record.storage.assign(at_offset(first, i * stride), pattern.get());
    for (const auto& [field, column] : columns)
      column->read(at_offset(first, field->offset), stride, place.field(field->name));
  }

  const Codec* item_;
  ListOperations operations_;
};

class ArrayCodec final : public Codec {
 public:
  ArrayCodec(const Storage& own, const Codec& item, std::size_t count)
      : Codec(own, layout_of(item, count)), item_(&item), count_(count) {}

  void read(nb::handle from, void* into, const Place& place) const override {
    if (PyAnySet_Check(from.ptr())) place.reject_type(from, "has no order; a tuple is needed");
    const Column column(from, *item_, place);
    if (column.size() != count_) place.reject(from, "must have " + std::to_string(count_) + " items");
    column.read(into, item_->storage.size, place);
  }

  void read_numbers(const double* from, void* into, const Place& place) const override {
    std::size_t width = 1;
    for (const std::size_t extent : item_->numbers->shape) width *= extent;
    for (std::size_t i = 0; i < count_; ++i)
      item_->read_numbers(from + i * width, at_offset(into, i * item_->storage.size), place.item(i));
  }

  [[nodiscard]] nb::object write(const Held& value, nb::handle origin) const override {
    return tuple_of(value, count_, *item_, origin);
  }
  [[nodiscard]] bool fills_arrays() const override { return item_->fills_arrays(); }

 protected:
  [[nodiscard]] nb::object describe_dtype() const override {
    if (item_->dtype().is_none()) return nb::none();
    return nb::make_tuple(item_->dtype(), nb::make_tuple(count_));
  }

 private:
  static std::optional<Numbers> layout_of(const Codec& item, std::size_t count) {
    std::optional<Numbers> layout = item.numbers;
    if (layout) layout->shape.insert(layout->shape.begin(), count);
    return layout;
  }

  const Codec* item_;
  std::size_t count_;
};

class MapCodec final : public Codec {
 public:
  MapCodec(const Storage& own, const Codec& item, MapOperations operations)
      : Codec(own), item_(&item), operations_(operations) {}

  void read(nb::handle from, void* into, const Place& place) const override {
    const auto entries = fields_of(from);
    if (!entries) place.reject_type(from, "is not a mapping");
    operations_.clear(into);
    for (const auto [key, value] : *entries) {
      const auto name = from_python<std::string>(key, place);
      item_->read(value, operations_.insert(into, name), place.field(name));
    }
  }

  [[nodiscard]] nb::object write(const Held& value, nb::handle origin) const override {
    const nb::dict entries;
    for (const auto& [key, item] : operations_.entries(value.get()))
      entries[to_python(*key)] = item_->write({value, item}, origin);
    return nb::steal(PyDictProxy_New(entries.ptr()));
  }

 private:
  const Codec* item_;
  MapOperations operations_;
};

class TableCodec final : public Codec {
 public:
  TableCodec() : Codec(storage_of<Table>()) {}

  [[nodiscard]] nb::object write(const Held& value, nb::handle origin) const override {
    const auto& [rows, count, row] = *static_cast<const Table*>(value.get());
    if (row().dtype().is_none()) return tuple_of(rows, count, row(), origin);
    return array_on(rows, count, row(), true);
  }
};

}  // namespace

const Codec& new_optional_codec(const Storage& storage, CodecOf item, OptionalOperations operations) {
  return *new OptionalCodec(storage, item(), operations);
}
const Codec& new_list_codec(const Storage& storage, CodecOf item, ListOperations operations) {
  return *new ListCodec(storage, item(), operations);
}
const Codec& new_array_codec(const Storage& storage, CodecOf item, std::size_t count) {
  return *new ArrayCodec(storage, item(), count);
}
const Codec& new_map_codec(const Storage& storage, CodecOf item, MapOperations operations) {
  return *new MapCodec(storage, item(), operations);
}
const Codec& new_table_codec() { return *new TableCodec(); }

}  // namespace visviva::python
