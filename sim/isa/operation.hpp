// ALU operations. Each is written once, as a function of one lane's values, and the types of its
// parameters and result say how the instruction's operands are read and written.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <utility>

#include "isa/floats.hpp"
#include "isa/operand.hpp"

namespace hipsim {

// A parameter that is the lane's own index, and has no operand.
enum class LaneIndex : u32 {};

// A result with a carry or an overflow, for SCC or a lane mask. A bool parameter reads one, and a
// bool result is such a flag alone.
template <class T>
struct Flagged {
  using Value = T;
  T value;
  bool flag;
};

constexpr std::size_t max_sources = 4;

// Each source is one vector register, or two adjacent ones.
using VectorSources = std::array<const Lanes*, max_sources>;

struct VectorResult {
  alignas(64) std::array<Lanes, 2> words;
  // All ones or all zeros.
  Lanes flags;
};

struct Operation {
  Type result;
  bool sets_flag;
  std::span<const Type> sources;
  // Either may be null.
  Flagged<u64> (*scalar)(u64, u64, u64);
  void (*vector)(const VectorSources&, VectorResult&, unsigned lanes);
};

template <class T>
constexpr Type type_of() {
  constexpr u8 width = 8 * sizeof(T);
  if (std::is_same_v<T, bool>) return {Type::flag, 1};
  if (std::is_same_v<T, LaneIndex>) return {Type::lane_index, width};
  if (mantissa_bits<T> != 0) return {Type::floating, width};
  return {std::is_signed_v<T> ? Type::signed_integer : Type::bits, width};
}

// The ALUs that have an operation.
enum class Unit { scalar, vector, both };

// Makes the scalar and the whole-wave forms of a function without state.
template <class Function, class Result, class... Sources>
class OperationOf {
 public:
  template <Unit unit>
  static constexpr Operation describe() {
    Operation operation{{}, has_flag, source_types, nullptr, nullptr};
    if constexpr (has_value) operation.result = type_of<typename Outcome::Value>();
    if constexpr (unit != Unit::scalar) {
      operation.vector = [](const VectorSources& sources, VectorResult& result, unsigned lanes) {
        each_lane(sources, result, lanes, std::index_sequence_for<Sources...>{});
      };
    }
    if constexpr (unit != Unit::vector) {
      operation.scalar = [](u64 a, u64 b, u64 c) {
        return once({a, b, c}, std::index_sequence_for<Sources...>{});
      };
    }
    return operation;
  }

 private:
  static constexpr std::array source_types{type_of<Sources>()...};
  static constexpr bool has_value = !std::is_same_v<Result, bool>;
  static constexpr bool has_both = requires(Result result) { result.flag; };
  static constexpr bool has_flag = has_both || !has_value;
  using Outcome = std::conditional_t<has_both, Result, Flagged<Result>>;

  static Outcome apply(Sources... sources) {
    if constexpr (has_both) {
      return Function{}(sources...);
    } else if constexpr (has_value) {
      return {Function{}(sources...), false};
    } else {
      return {false, Function{}(sources...)};
    }
  }

  template <class T>
  static T convert(u64 bits) {
    if constexpr (std::is_same_v<T, bool>) {
      return bits != 0;
    } else {
      return from_bits<T>(bits);
    }
  }

  template <class T>
  static T read(const Lanes* source, std::size_t lane) {
    return convert<T>(source[0][lane] | (sizeof(T) == 8 ? u64{source[1][lane]} << 32 : 0));
  }

  template <std::size_t... index>
  static Flagged<u64> once(std::array<u64, max_sources> sources, std::index_sequence<index...>) {
    const Outcome outcome = apply(convert<Sources>(sources[index])...);
    return {to_bits(outcome.value), outcome.flag};
  }

  // Inactive lanes are computed too, and dropped later: a loop without branches vectorizes.
  template <std::size_t... index>
  static void each_lane(VectorSources sources, VectorResult& __restrict result, unsigned lanes,
                        std::index_sequence<index...>) {
    for (std::size_t first = 0; first < lanes; first += 32) {
      for (std::size_t lane = first; lane != first + 32; ++lane) {
        // Not const, or GCC keeps it in memory and the loop stays scalar.
        Outcome outcome = apply(read<Sources>(sources[index], lane)...);
        const u64 bits = to_bits(outcome.value);
        if constexpr (has_value) result.words[0][lane] = static_cast<u32>(bits);
        if constexpr (sizeof outcome.value == 8)
          result.words[1][lane] = static_cast<u32>(bits >> 32);
        if constexpr (has_flag) result.flags[lane] = -u32{outcome.flag};
      }
    }
  }
};

class OperationTable {
 public:
  // In the rows that follow, '#' in a name stands for this.
  void set_suffix(std::string suffix) { suffix_ = std::move(suffix); }
  // `names` holds every generation's spelling. "name+clamp" is the form with that modifier.
  void insert(std::string_view names, const Operation& operation);
  const Operation* find(const std::string& name) const;

 private:
  std::string suffix_;
  std::unordered_map<std::string, const Operation*> operations_;
};

// Adds rows to the table, compiling only the forms that the unit needs.
template <Unit unit>
class Rows {
 public:
  explicit Rows(OperationTable& table) : table_(table) {}

  void set_suffix(std::string suffix) { table_.set_suffix(std::move(suffix)); }

  template <class Function>
  void add(std::string_view names, Function /*unused*/) {
    static constexpr Operation operation = describe<Function>(&Function::operator());
    table_.insert(names, operation);
  }

 private:
  template <class Function, class Result, class... Sources>
  static constexpr Operation describe(Result (Function::* /*unused*/)(Sources...) const) {
    return OperationOf<Function, Result, Sources...>::template describe<unit>();
  }

  OperationTable& table_;
};

using ScalarRows = Rows<Unit::scalar>;
using VectorRows = Rows<Unit::vector>;
using SharedRows = Rows<Unit::both>;

void add_scalar_operations(ScalarRows t);
void add_integer_operations(VectorRows t);
void add_float_operations(SharedRows t);
void add_math_operations(SharedRows t);

const Operation* find_operation(const std::string& name);

// A comparison is an operation whose last source is the set of relations that make it true.
struct Comparison {
  const Operation* operation;
  u32 relations;
};

// Takes what follows "cmp_" in a mnemonic, such as "lt_i32". The operation is null if unknown.
Comparison find_comparison(const std::string& condition_and_type);

// The bits of a float, with a denormal replaced by zero.
u64 flush_bits(u64 bits, Type type);

}  // namespace hipsim
