#include "isa/operation.hpp"

namespace hipsim {
namespace {

enum Relation : u32 { less = 1, equal = 2, greater = 4, unordered = 8 };

constexpr auto conditions = std::to_array<std::pair<std::string_view, u32>>({
    {"lt", less},
    {"eq", equal},
    {"gt", greater},
    {"le", less | equal},
    {"ge", greater | equal},
    {"ne", less | greater},
    {"lg", less | greater},
    {"o", less | equal | greater},
    {"u", unordered},
    {"nlt", unordered | greater | equal},
    {"neq", unordered | less | greater},
    {"ngt", unordered | less | equal},
    {"nle", unordered | greater},
    {"nge", unordered | less},
    {"nlg", unordered | equal},
});

template <class T>
void add_comparison(OperationTable& table, std::string_view name) {
  SharedRows(table).add(name, [](T a, T b, u32 relations) {
    u32 relation = a < b ? less : a == b ? equal : greater;
    if constexpr (!std::is_integral_v<T>) relation = is_nan(a) || is_nan(b) ? unordered : relation;
    return (relations & relation) != 0;
  });
}

const OperationTable* make_table() {
  auto* const table = new OperationTable;
  add_scalar_operations(ScalarRows(*table));
  add_integer_operations(VectorRows(*table));
  add_float_operations(SharedRows(*table));
  add_math_operations(SharedRows(*table));
  add_comparison<u16>(*table, "compare_u16");
  add_comparison<i16>(*table, "compare_i16");
  add_comparison<u32>(*table, "compare_u32");
  add_comparison<i32>(*table, "compare_i32");
  add_comparison<u64>(*table, "compare_u64");
  add_comparison<i64>(*table, "compare_i64");
  add_comparison<Half>(*table, "compare_f16");
  add_comparison<float>(*table, "compare_f32");
  add_comparison<double>(*table, "compare_f64");
  return table;
}

}  // namespace

void OperationTable::insert(std::string_view names, const Operation& operation) {
  for (std::string& name : split(names, ' ')) {
    replace(name, "#", suffix_);
    if (!operations_.emplace(name, &operation).second)
      stop(Limit("two operations are named " + name));
  }
}

const Operation* OperationTable::find(const std::string& name) const {
  const auto found = operations_.find(name);
  return found != operations_.end() ? found->second : nullptr;
}

const Operation* find_operation(const std::string& name) {
  // Never destroyed: a kernel may still be running while the program exits.
  static const OperationTable* const table = make_table();
  return table->find(name);
}

Comparison find_comparison(const std::string& condition_and_type) {
  for (const auto& [name, relations] : conditions) {
    if (condition_and_type.starts_with(join(name, '_'))) {
      return {find_operation("compare" + condition_and_type.substr(name.size())), relations};
    }
  }
  return {nullptr, 0};
}

u64 flush_bits(u64 bits, Type type) {
  if (type.width == 16) return to_bits(flushed(from_bits<Half>(bits)));
  if (type.width == 32) return to_bits(flushed(from_bits<float>(bits)));
  return to_bits(flushed(from_bits<double>(bits)));
}

}  // namespace hipsim
