#include "reproducer.hpp"

#include <algorithm>
#include <set>

#include "cts/abi/value_kernels.hpp"
#include "cts/catalog/numbers.hpp"
#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "right_outcomes.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values {
namespace {

constexpr unsigned launches_for_a_race = 2000;

std::string hex(Bits bits) { return concat(std::showbase, std::hex, bits); }

std::string value_text(Type type, Bits bits) {
  const Format format = info(type).format;
  const auto element = [&](unsigned index) {
    const std::string text = describe(format, element_of(format, bits, index));
    return text.substr(0, text.find(' '));
  };
  return info(type).elements == 1 ? element(0) : concat('(', element(0), ", ", element(1), ')');
}

bool compares(const KernelSpec& kernel) {
  return info(kernel.api).operation == Operation::compare_exchange;
}

// The member of a step that has what its call read.
std::string_view result_name(const KernelSpec& kernel) {
  return info(kernel.api).returns_flag() ? "expected" : "result";
}

unsigned steps_a_party(const Layout& layout) { return layout.rounds * layout.threads(); }

std::string types_text(const Excerpt& excerpt) {
  const KernelSpec& kernel = excerpt.test_case.kernel;
  const ApiInfo& api = info(kernel.api);
  const unsigned bytes = info(kernel.type).bytes();
  const Layout layout = excerpt.layout();
  std::string text = api.is_builtin() ? "" : "#include <hip/hip_runtime.h>\n";
  if (types::halves.contains(kernel.type)) {
    const bool is_half = kernel.type == Type::f16 || kernel.type == Type::f16x2;
    text += concat("#include <hip/hip_", is_half ? "fp16" : "bf16", ".h>\n");
  }
  return concat(
      text, "\nusing T = ", spell_type(kernel.type, kernel.api),
      ";  // The host handles it as Bits.\n", "using Bits = __UINT", 8 * bytes, "_TYPE__;\n",
      "template <class V> struct Step { bool active", api.is_load_or_store() ? ", stores" : "",
      kernel.space == Space::generic ? ", shared" : "", api.returns_flag() ? ", done" : "",
      "; int cell; V operand", compares(kernel) ? ", expected" : "",
      api.returns_flag() ? "" : ", result", "; };\n", "template <class V> struct Data { V cells[",
      excerpt.image.size() / bytes, "]; Step<V> steps[",
      layout.participants * steps_a_party(layout), "]; };\n",
      excerpt.test_case.memory == Memory::device_variable ? "__device__ Data<Bits> variable;\n"
                                                          : "");
}

std::string call_statement(const KernelSpec& kernel) {
  const ApiInfo& api = info(kernel.api);
  const std::string_view operand = has_uniform_operand(kernel.shape) ? "operand" : "step.operand";
  const std::string_view other = compares(kernel) ? "step.expected" : "step.result";
  if (kernel.discards && reads_into_other(kernel.api)) {
    return concat("T other = ", other, ";\n    ", spell_call(kernel, {.operand = operand}), ';');
  }
  const std::string call = spell_call(kernel, {.operand = operand, .other = other}) + ';';
  if (api.returns_flag()) return "step.done = " + call;
  const bool returns =
      !kernel.discards && api.returns != Returns::nothing && !reads_into_other(kernel.api);
  return returns ? "step.result = " + call : call;
}

// The lines for an active step. They leave the compiler knowing what it knows in the suite's
// kernel.
std::vector<std::string> step_lines(const KernelSpec& kernel) {
  const bool uniform = kernel.shape != Shape::per_lane;
  const std::string_view step = uniform ? "first" : "step";
  std::vector<std::string> lines;
  if (uniform) lines.emplace_back("auto& first = data->steps[__builtin_amdgcn_readfirstlane(i)];");
  const std::string cells = kernel.space == Space::generic
                                ? concat('(', step, ".shared ? shared : data->cells)")
                            : kernel.space == Space::shared ? "shared"
                                                            : "data->cells";
  lines.push_back(
      concat(kernel.is_volatile ? "volatile " : "", "T* cell = ", cells, " + ", step, ".cell;"));
  if (kernel.shape == Shape::uniform_operand) lines.emplace_back("T operand = first.operand;");
  if (kernel.shape == Shape::constant_operand) {
    const Format format = info(kernel.type).format;
    const Bits constant = constant_operand(info(kernel.api).operation, format);
    lines.push_back(concat(
        "T operand(",
        format.is_float() ? concat(to_double(format, constant), ".0f") : hex(constant), ");"));
  }
  if (!info(kernel.api).is_load_or_store()) {
    lines.push_back(call_statement(kernel));
    return lines;
  }
  const bool stores = info(kernel.api).operation == Operation::store;
  const KernelSpec partner = partner_of(kernel);
  lines.push_back("if (step.stores) " + call_statement(stores ? kernel : partner));
  lines.push_back("else " + call_statement(stores ? partner : kernel));
  return lines;
}

std::string kernel_text(const Excerpt& excerpt) {
  const KernelSpec& kernel = excerpt.test_case.kernel;
  const Layout layout = excerpt.layout();
  const bool has_parties = layout.participants > 1;
  std::string text = concat(
      "\n__global__ void test(Data<T>* data", has_parties ? ", int party" : "", ") {\n",
      "  int i = ", has_parties ? concat("party * ", steps_a_party(layout), " + ") : "",
      layout.blocks > 1 ? concat("__builtin_amdgcn_workgroup_id_x() * ", layout.block_size, " + ")
                        : "",
      "__builtin_amdgcn_workitem_id_x();\n");
  if (kernel.space != Space::global) {
    text += "  alignas(16) __shared__ T shared[sizeof data->cells / sizeof(T)];\n";
  }
  if (excerpt.in_shared) {
    text += "  if (i == 0) __builtin_memcpy(shared, data->cells, sizeof shared);\n";
    text += "  __syncthreads();\n";
  }
  if (layout.rounds > 1) {
    text += concat("  for (int round = 0; round < ", layout.rounds,
                   "; ++round, i += ", layout.threads(), ")\n");
  }
  text += "  if (Step<T>& step = data->steps[i]; step.active) {\n";
  for (const std::string& line : step_lines(kernel)) text += concat("    ", line, '\n');
  text += "  }\n";
  if (excerpt.in_shared) {
    text += concat("  __syncthreads();\n  if (i == ", layout.rounds > 1 ? steps_a_party(layout) : 0,
                   ") __builtin_memcpy(data->cells, shared, sizeof shared);\n");
  }
  return text + "}\n";
}

// One value that the program looks at.
struct Column {
  std::string expression;
  std::string label;
  bool is_value = true;  // of the cell's type, and not a flag or a sum
};

using Row = std::vector<Bits>;

// What the program looks at, what that may be, and what it was.
struct Table {
  std::vector<Column> columns = {};
  std::vector<Row> right = {};
  Row seen = {};
  std::size_t nan_columns = 0;  // in so many of the first, any NaN is as good as another

  void add(Column column, Bits observed, const std::function<Bits(std::size_t row)>& expected) {
    columns.push_back(std::move(column));
    seen.push_back(observed);
    for (std::size_t row = 0; row < right.size(); ++row) right[row].push_back(expected(row));
  }
};

class Printer {
 public:
  Printer(const Shrunk& shrunk, bool may_flush_denormals)
      : excerpt_(shrunk.excerpt),
        kernel_(excerpt_.test_case.kernel),
        bytes_(info(kernel_.type).bytes()),
        plan_(excerpt_.plan()),
        seen_(shrunk.seen.value_or(
            Observation{std::vector<Result>(plan_.steps.size()), plan_.image})) {
    if (excerpt_.is_crowd) {
      tabulate_crowd();
    } else {
      tabulate_calls(right_outcomes(plan_, excerpt_.test_case.edge_values, may_flush_denormals));
    }
    tabulate_damage();
  }

  [[nodiscard]] std::string expected() const {
    const std::size_t rows = right_rows().size();
    return words_for(table_.right.front()) +
           (rows > 1 ? concat("; or another row of `right`") : "");
  }
  [[nodiscard]] std::string observed() const { return words_for(table_.seen); }

  [[nodiscard]] std::string main_text(const Device& device) const {
    const TestLaunch launch{device,
                            "Data<T>*",
                            plan_.layout.blocks,
                            plan_.layout.block_size,
                            excerpt_.test_case.memory,
                            excerpt_.test_case.parties};
    return concat(host_part, "int main() {\n  static Data<Bits> host;\n", launch.allocation(),
                  "  for (int launch = 0; launch < ", launches_for_a_race, "; ++launch) {\n",
                  setup_text(), launch.round_trip(), check_text(), "  }\n}\n");
  }

 private:
  [[nodiscard]] unsigned index_of(std::uint32_t offset) const {
    return (offset - excerpt_.image_start()) / bytes_;
  }

  // The program has no rows for the threads' signatures.
  [[nodiscard]] std::string step_at(Slot slot) const {
    const Slot signatures = plan_.layout.position_of(slot).participant * plan_.layout.threads();
    return concat("steps[", slot - signatures, ']');
  }

  void add_cell(std::uint32_t offset, const std::function<Bits(std::size_t row)>& expected) {
    const std::string cell = concat("cells[", index_of(offset), ']');
    table_.add({"host." + cell, cell}, read_cell(seen_.image, {offset}, kernel_.type), expected);
    // An atomic on a narrow cell works on its whole word.
    for (unsigned at = offset & ~3U; at < (offset | 3U); at += bytes_) initialized_.insert(at);
    initialized_.insert(offset);
  }

  void tabulate_calls(const RightOutcomes& outcomes) {
    const std::vector<Ending>& endings = outcomes.endings;
    table_.right.resize(endings.size());
    for (std::size_t i = 0; i < plan_.cells.size(); ++i) {
      add_cell(plan_.cells[i].offset, [&](std::size_t row) { return endings[row].cells[i]; });
    }
    for (std::size_t i = 0; i < plan_.members.size(); ++i) {
      const Slot slot = plan_.members[i];
      if (!records_result(kernel_, plan_.steps[slot])) continue;
      const std::string result = concat(step_at(slot), '.', result_name(kernel_));
      table_.add({"host." + result, result}, seen_.results[slot].value,
                 [&](std::size_t row) { return endings[row].results[i].value; });
      if (!info(kernel_.api).returns_flag()) continue;
      table_.add({concat("host.", step_at(slot), ".done"), "done", false}, seen_.results[slot].flag,
                 [&](std::size_t row) { return endings[row].results[i].flag; });
    }
    if (outcomes.any_nan) table_.nan_columns = table_.columns.size();
  }

  void tabulate_crowd() {
    const Cell& cell = plan_.cells.front();
    Bits held = cell.initial;
    Bits right_sum = 0;
    Bits sum = 0;
    for (const Slot slot : plan_.members) {
      const Result result = result_of(kernel_, plan_.steps[slot], held);
      right_sum += result.value + result.flag;
      sum += seen_.results[slot].value + seen_.results[slot].flag;
      held = value_after(kernel_, plan_.steps[slot], held);
    }
    table_.right.resize(1);
    add_cell(cell.offset, [&](std::size_t /*row*/) { return held; });
    if (kernel_.discards) return;
    table_.add({"sum", "the sum of the results' bits", false}, sum,
               [&](std::size_t /*row*/) { return right_sum; });
  }

  // The first place that changed, and should not have.
  void tabulate_damage() {
    const std::uint32_t start = excerpt_.image_start();
    for (std::uint32_t offset = start; offset < start + excerpt_.image.size(); offset += bytes_) {
      const Bits initial = read_cell(plan_.image, {offset}, kernel_.type);
      if (initial == read_cell(seen_.image, {offset}, kernel_.type)) continue;
      if (std::ranges::count(plan_.cells, offset, &Cell::offset) > 0) continue;
      return add_cell(offset, [&](std::size_t /*row*/) { return initial; });
    }
  }

  [[nodiscard]] std::string words_for(const Row& row) const {
    std::string text;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Column& column = table_.columns[i];
      text += concat(i > 0 ? ", " : "", column.label, " = ",
                     column.is_value ? value_text(kernel_.type, row[i]) : std::to_string(row[i]));
      // The program prints bits, and a reader must be able to find them here.
      if (column.is_value) text += concat(" (", hex(row[i]), ')');
    }
    return text;
  }

  [[nodiscard]] std::string step_text(const Step& step) const {
    const bool loads = info(kernel_.api).is_load_or_store() && (step.flags & Step::stores) == 0;
    const bool chooses = kernel_.space == Space::generic && excerpt_.in_shared;
    return concat("{.active = true", (step.flags & Step::stores) != 0 ? ", .stores = true" : "",
                  chooses ? ", .shared = true" : "", ", .cell = ", index_of(step.offset),
                  loads ? "" : ", .operand = " + hex(step.operand),
                  compares(kernel_) ? ", .expected = " + hex(step.expected) : "", "};",
                  loads ? "" : "  // " + value_text(kernel_.type, step.operand), '\n');
  }

  [[nodiscard]] std::string setup_text() const {
    std::string text;
    for (const std::uint32_t offset : initialized_) {
      const Bits bits = read_cell(plan_.image, {offset}, kernel_.type);
      text += concat("    host.cells[", index_of(offset), "] = ", hex(bits), ";  // ",
                     value_text(kernel_.type, bits), '\n');
    }
    if (excerpt_.is_crowd) {
      return concat(text, "    for (Step<Bits>& step : host.steps) step = ",
                    step_text(plan_.steps[plan_.members.front()]));
    }
    for (const Slot slot : plan_.members) {
      text += concat("    host.", step_at(slot), " = ", step_text(plan_.steps[slot]));
    }
    return text;
  }

  // With every NaN as all ones, where any will do.
  [[nodiscard]] std::set<Row> right_rows() const {
    const TypeInfo& type = info(kernel_.type);
    std::set<Row> rows;
    for (Row row : table_.right) {
      for (std::size_t i = 0; i < table_.nan_columns * type.elements; ++i) {
        Bits& bits = row[i / type.elements];
        const unsigned element = i % type.elements;
        if (is_nan(type.format, element_of(type.format, bits, element))) {
          bits |= type.format.mask() << element * type.format.width;
        }
      }
      rows.insert(row);
    }
    return rows;
  }

  [[nodiscard]] std::string nan_text() const {
    const TypeInfo& type = info(kernel_.type);
    if (table_.nan_columns == 0) return {};
    std::string text =
        concat("    for (int i = 0; i < ", table_.nan_columns, "; ++i) {  // Any NaN will do.");
    for (unsigned shift = 0; shift < 8 * bytes_; shift += type.format.width) {
      text += concat("\n      if ((seen[i] & ", hex((type.format.top_bit() - 1) << shift), ") > ",
                     hex(type.format.infinity() << shift),
                     ") seen[i] |= ", hex(type.format.mask() << shift), ';');
    }
    return text + "\n    }\n";
  }

  [[nodiscard]] std::string check_text() const {
    std::string text;
    if (excerpt_.is_crowd && !kernel_.discards) {
      text = concat("    unsigned long long sum = 0;\n",
                    "    for (Step<Bits>& step : host.steps) sum += step.", result_name(kernel_),
                    info(kernel_.api).returns_flag() ? " + 0ULL + step.done" : "", ";\n");
    }
    std::string seen;
    std::string names;
    for (const Column& column : table_.columns) {
      names += concat(names.empty() ? "" : ", ", '"', column.label, '"');
      seen += (seen.empty() ? "" : ", ") + column.expression;
    }
    std::string right;
    for (const Row& row : right_rows()) {
      right += right.empty() ? "{" : ", {";
      for (const Bits& bits : row) right += hex(bits) + (&bits == &row.back() ? "}" : ", ");
    }
    return concat(
        text, "    unsigned long long seen[] = {", seen, "};\n", "    const char* names[] = {",
        names, "};\n    unsigned long long right[][", table_.columns.size(), "] = {", right, "};\n",
        nan_text(),
        "    int matches = 0;\n"
        "    for (auto& row : right) matches += !__builtin_memcmp(row, seen, sizeof seen);\n"
        "    if (matches > 0) continue;\n"
        "    for (int i = 0; i < ",
        table_.columns.size(),
        "; ++i) {\n"
        "      printf(\"%s: expected %#llx, got %#llx\\n\", names[i], right[0][i], seen[i]);\n"
        "    }\n",
        right_rows().size() > 1 ? "    puts(\"Nor is that any other row of `right`.\");\n" : "",
        "    return 1;\n");
  }

  const Excerpt& excerpt_;
  const KernelSpec& kernel_;
  unsigned bytes_;
  Plan plan_;
  Observation seen_;
  Table table_;
  std::set<std::uint32_t> initialized_;  // offsets in the plan's image
};

}  // namespace

Reproducer reproducer_of(const Shrunk& shrunk, const Outcome& failure, const Device& device,
                         bool may_flush_denormals) {
  const Excerpt& excerpt = shrunk.excerpt;
  if (has_host(excerpt.test_case.parties)) {
    return no_reproducer("it fails only while host threads take part; use the replay command");
  }
  if (excerpt.cluster_size > 1 && std::ranges::any_of(excerpt.calls, &Call::block)) {
    return no_reproducer("it needs a cluster launch; use the replay command");
  }
  const Printer printer(shrunk, may_flush_denormals);
  return {.source = types_text(excerpt) + kernel_text(excerpt) + printer.main_text(device),
          .expected = printer.expected(),
          .observed = shrunk.seen ? printer.observed() : "in the suite, " + failure.message,
          .needs_headers = !info(excerpt.test_case.kernel.api).is_builtin(),
          .is_race = excerpt.calls.size() > 1};
}

Reproducer kernel_alone(const KernelSpec& kernel, const Outcome& failure) {
  const Excerpt excerpt{{kernel}, 64, 1, 1, kernel.space != Space::global, Image(16)};
  const bool crashed = failure.kind == FailureKind::compiler_crash;
  return {.shows = crashed ? Reproducer::Shows::as_crash : Reproducer::Shows::in_output,
          .source = types_text(excerpt) + kernel_text(excerpt),
          .expected = "this compiles",
          .observed = failure.message,
          .needs_headers = !info(kernel.api).is_builtin(),
          .check =
              "grep -Eq 'error: (no matching function|use of un)' \"$out/repro.log\" && exit 1\n"
              "[ $status = 0 ] || exit 125\n"};
}

}  // namespace cts::values
