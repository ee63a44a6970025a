// Each block has cells of its own, and each thread records what became of its calls.
#include <map>

#include "context.hpp"
#include "cts/text.hpp"

namespace cts::programs::contexts {
namespace {

constexpr Bits untouched = 0xa5a5a5a5a5a5a5a5;

// Sums of these floats are exact in any order, and never a zero, whose sign would be open.
// Small integers make compare-exchanges succeed and increments wrap.
Bits draw_value(const Context& context, bool is_small, bool is_initial, Random& random) {
  const TypeRow& type = cell_types[context.type.row];
  const Format format = info(type.value).format;
  const OperationInfo& operation = info(info(context.function->value).operation);
  // A factor, a divisor or a shift's count.
  if (operation.kind == OperationInfo::scaling && !is_initial) {
    return number_in(format, type.is_bool() ? 1 : 1 + static_cast<int>(random.below(7)));
  }
  const bool needs_small =
      operation.operation == Operation::multiply || context.conversion->name == "double";
  if (needs_small && format.kind == Format::Kind::signed_integer) {
    return number_in(format, static_cast<int>(random.below(100)) - 50);
  }
  if (operation.kind == OperationInfo::ieee_min_max && random.one_in(2)) {
    const Bits quiet_nan = format.infinity() | format.smallest_normal() >> 1;
    return std::array{Bits{0}, format.top_bit(), quiet_nan}[random.below(3)];
  }
  if (type.is_bool()) return random.below(2);
  if (!format.is_float()) return is_small ? random.below(8) : random.next() & format.mask();
  Bits value = 0;
  for (unsigned element = 0; element < info(type.value).elements; ++element) {
    const double size = 1 + static_cast<double>(random.below(50)) + (is_initial ? 0.5 : 0);
    value |= from_double(format, random.one_in(2) ? size : -size) << element * format.width;
  }
  return value;
}

// With the calls on it, in the order of their threads and trips.
struct Cell {
  const Context& context;
  std::string name;
  std::string array;
  std::size_t element;
  std::size_t result_of_load;
  Bits first;
  std::vector<PlannedCall> calls = {};
  Format format = info(context.type->carrier()).format;
  const ApiInfo& api = info(context.function->value);

  [[nodiscard]] Bits after(Bits old, const PlannedCall& call) const {
    // As in C11, most builtins count a pointer's addend in elements. GCC's count it in bytes.
    const bool scales = context.type->is_pointer() && !moves(api) &&
                        (api.family == Family::builtin || api.is_spelling());
    const Bits operand = call.operand * (scales ? sizeof(int) : 1);
    const TypeInfo& type = info(context.type->value);
    Bits value = 0;
    for (unsigned i = 0; i < type.elements; ++i) {
      value |= info(api.operation)
                   .reference(type.format, element_of(type.format, old, i),
                              element_of(type.format, operand, i), call.expected)
               << i * type.format.width;
    }
    return context.type->is_bool() ? Bits{value != 0} : value;
  }

  [[nodiscard]] Bits record_of(Bits old, const PlannedCall& call) const {
    Bits result = api.returns == Returns::new_value ? after(old, call) : old;
    if (api.returns == Returns::truth) {
      result = api.operation == Operation::compare_exchange ? old == call.expected : old != 0;
    }
    return use_of(context).value(format, result, call.operand);
  }

  // Where every order of the calls gives the same records and the same last value.
  [[nodiscard]] Outcome judge_in_any_order(const Array& results, Bits last) const {
    std::vector<Bits> right;
    std::vector<Bits> seen;
    Bits value = first;
    for (const PlannedCall& call : calls) {
      right.push_back(record_of(value, call));
      seen.push_back(results.get(call.result));
      value = after(value, call);
    }
    if (value != last) {
      return failed(FailureKind::wrong_final, concat("ended on ", describe(format, last),
                                                     ", and not on ", describe(format, value)));
    }
    if (!context.sharing.is_plainest()) {
      std::ranges::sort(right);
      std::ranges::sort(seen);
    }
    const auto [one, other] = std::ranges::mismatch(seen, right);
    if (one == seen.end()) return passed();
    return failed(FailureKind::wrong_return,
                  concat("gave the result 0x", std::hex, *one, " where 0x", *other, " is due"));
  }

  // Each call leads from its old value to a new one. They have an order just if those steps form
  // one path from the first value to the last: all are connected, and each value is left as often
  // as it is reached.
  [[nodiscard]] Outcome judge_by_old_values(const Array& results, Bits last) const {
    std::multimap<Bits, Bits> steps;
    std::map<Bits, int> surplus{{first, 1}};
    --surplus[last];
    bool fits = true;
    for (const PlannedCall& call : calls) {
      const Bits old = results.get(call.result) & format.mask();
      fits &= record_of(old, call) == results.get(call.result);
      --surplus[old];
      ++surplus[steps.emplace(old, after(old, call))->second];
    }
    for (std::vector<Bits> reached{first}; !reached.empty();) {
      const auto [begin, end] = steps.equal_range(reached.back());
      reached.pop_back();
      for (auto step = begin; step != end; ++step) reached.push_back(step->second);
      steps.erase(begin, end);
    }
    fits &= std::ranges::all_of(surplus, [](const auto& value) { return value.second == 0; });
    if (fits && steps.empty()) return passed();
    return failed(FailureKind::wrong_return,
                  concat("ended on ", describe(format, last),
                         ", and no order of its calls gives that and their results"));
  }
};

std::vector<Cell> cells_in(const Program& program, const Launch& launch) {
  const Context& context = program.context;
  const Place place = cells_of(program);
  std::vector<Cell> cells;
  Step step{info(context.type->value).format, info(context.function->value).operation};
  step.common = launch.scalar("common");
  for (unsigned block = 0; block < launch.blocks; ++block) {
    std::map<unsigned, std::size_t> by_slot;
    for (step.thread = 0; step.thread < threads; ++step.thread) {
      const std::size_t me = block * threads + step.thread;
      const unsigned slot = context.sharing->slot(step.thread);
      if (by_slot.emplace(slot, cells.size()).second) {
        const std::string array = place.array_with(slot, launch);
        const std::size_t element = place.element_of(block, slot);
        cells.push_back({context, concat("cell ", slot, " of block ", block), array, element,
                         me * results_per_thread + most_trips,
                         context.around->stores_before ? step.number(stored_before)
                                                       : launch.array(array).get(element)});
      }
      step.count = launch.array("counts").get(me);
      step.own = launch.array("operands").get(me);
      const Bits guess =
          context.operand->varies ? launch.array("guesses").get(me) : launch.scalar("start");
      for (const Visit& visit :
           program.flow.visits({step.thread % 64, step.thread / 64, block % 2, step.count})) {
        step.trip = trip_of(program.flow, visit);
        cells[by_slot[slot]].calls.push_back(
            {context.operand->value(step), guess, me * results_per_thread + step.trip});
      }
    }
  }
  return cells;
}

}  // namespace

Place cells_of(const Program& program) {
  const TypeInfo& type = info(program.context.type->carrier());
  return {"cells", type.name, type.bytes(), spaces[program.space.row], program.addressing};
}

const UseRow& use_of(const Context& context) {
  auto use = context.use;
  if (info(context.function->value).returns == Returns::nothing) use.set("dropped");
  return uses[use.row];
}

void plan(const Program& program, Scale scale, Random& random, Launch& launch) {
  const Place cells = cells_of(program);
  const Context& context = program.context;
  const bool is_small = random.one_in(3);
  const Bits start = draw_value(context, is_small, true, random);
  const auto initial = [&] {
    return random.one_in(2) ? start : draw_value(context, is_small, true, random);
  };
  const auto draw_all = [](Array& array, const auto& draw_one) {
    for (std::size_t i = 0; i < array.size(); ++i) array.set(i, draw_one());
  };
  launch.blocks = scale.instances;
  launch.threads = threads;
  cells.add_arrays(launch, launch.blocks, 0);
  for (Array& array : launch.arrays) draw_all(array, initial);

  const std::size_t all = std::size_t{launch.blocks} * threads;
  constexpr Array::Role unaliased = Array::Role::unaliased;
  draw_all(launch.add("operands", cells.type, cells.element_bytes, unaliased, all, 0),
           [&] { return draw_value(context, is_small, false, random); });
  draw_all(launch.add("guesses", cells.type, cells.element_bytes, unaliased, all, 0), initial);
  draw_all(launch.add("counts", "int", 4, unaliased, all, 0), [&] { return random.below(4); });
  launch.add("results", "u64", 8, unaliased, all * results_per_thread, untouched);
  launch.scalars = {{"common", cells.type, draw_value(context, is_small, false, random)},
                    {"start", cells.type, start}};
}

bool order_matters(const Context& context) {
  return !context.sharing.is_plainest() && context.operand->varies && use_of(context).keeps_bits;
}

std::vector<PlannedCall> calls_of(const Program& program, const Launch& launch) {
  std::vector<PlannedCall> calls;
  for (const Cell& cell : cells_in(program, launch)) {
    calls.insert(calls.end(), cell.calls.begin(), cell.calls.end());
  }
  return calls;
}

void run_serially(const Program& program, Launch& launch) {
  for (const Cell& cell : cells_in(program, launch)) {
    Bits value = cell.first;
    for (const PlannedCall& call : cell.calls) {
      launch.array("results").set(call.result, cell.record_of(value, call));
      value = cell.after(value, call);
    }
    launch.array(cell.array).set(cell.element, value);
    if (program.context.around->loads_after)
      launch.array("results").set(cell.result_of_load, value);
  }
}

Outcome judge(const Program& program, const Launch& before, const Launch& after) {
  const Context& context = program.context;
  const Array& results = after.array("results");
  Launch right = before;  // but for the results and cells, once they have been judged
  const auto accept = [&](const std::string& array, std::size_t element) {
    right.array(array).set(element, after.array(array).get(element));
    return right.array(array).get(element);
  };
  std::uint64_t operations = 0;
  for (const Cell& cell : cells_in(program, before)) {
    const Bits last = accept(cell.array, cell.element);
    for (const PlannedCall& call : cell.calls) accept("results", call.result);
    Outcome outcome = order_matters(context) ? cell.judge_by_old_values(results, last)
                                             : cell.judge_in_any_order(results, last);
    if (context.around->loads_after && accept("results", cell.result_of_load) != last) {
      outcome = failed(FailureKind::wrong_return,
                       concat("ended on ", describe(cell.format, last), ", but a load gave ",
                              describe(cell.format, results.get(cell.result_of_load))));
    }
    if (outcome.status == Outcome::Status::fail) {
      outcome.message = concat(cell.name, " began on ", describe(cell.format, cell.first), " and ",
                               outcome.message);
      return outcome;
    }
    operations += cell.calls.size();
  }
  for (const Array& array : right.arrays) {
    const auto changed = std::ranges::mismatch(array.bytes, after.array(array.name).bytes).in1;
    if (changed == array.bytes.end()) continue;
    return failed(FailureKind::stray_write,
                  concat("element ", (changed - array.bytes.begin()) / array.element_bytes, " of ",
                         array.name, " changed, which no thread writes"));
  }
  return passed(operations);
}

}  // namespace cts::programs::contexts
