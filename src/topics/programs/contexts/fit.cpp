#include "context.hpp"
#include "cts/words.hpp"

namespace cts::programs::contexts {
namespace {

// Keeps the function, if it can take any type.
template <const auto& function_table, const auto& type_table>
void fit_call(Choice<function_table>& function, Choice<type_table>& type, const Dialect& dialect) {
  const auto fits = [&](const TypeRow& row) { return can_call(function->value, row, dialect); };
  if (std::ranges::none_of(type_table, fits)) function = {};
  while (std::ranges::none_of(type_table, fits)) ++function.row;  // the plainest may be gone
  if (fits(type_table[type.row])) return;
  type.row = std::ranges::find_if(type_table, fits) - type_table.begin();
}

// Whether the result is the same as with an operand of the cell's type.
bool can_convert(const Context& context) {
  const ApiInfo& api = info(context.function->value);
  const TypeInfo& type = info(context.type->value);
  if (!api.is_operator() || moves(api) || api.fixed_operand() || !context.type->spelling.empty()) {
    return false;
  }
  if (context.conversion->name != "double") return type.format.is_float() || type.bytes() < 8;
  return type.format.kind == Format::Kind::signed_integer && type.bytes() >= 4 &&
         api.takes(Type::f64);
}

// Keeps the arithmetic of the rarer operations defined, and the same in every order of the calls.
void fit_to_operation(Context& context) {
  const ApiInfo& api = info(context.function->value);
  const Format format = info(context.type->value).format;
  const OperationInfo::Kind kind = info(api.operation).kind;
  if (const std::optional<int> operand = api.fixed_operand()) {
    context.operand.set(*operand == 0 ? "zero" : "one");
  }
  if (!can_convert(context)) context.conversion = {};
  if (!context.conversion.is_plainest() && !context.operand->is_given()) context.operand = {};
  if (kind < OperationInfo::scaling) return;
  if (!context.operand->is_given()) context.operand = {};
  if (format.is_float() && !context.use->keeps_bits) context.use.set("dropped");
  const bool may_overflow =
      api.operation == Operation::multiply && format.kind != Format::Kind::unsigned_integer;
  if (kind == OperationInfo::scaling && (may_overflow || format.is_float())) context.sharing = {};
}

// A call whose result would overwrite that of an earlier one, if there is one.
std::optional<std::size_t> repeated_call(const Flow& flow) {
  for (const unsigned lane : typical_lanes) {
    for (unsigned rest = 0; rest < 16; ++rest) {
      unsigned made = 0;
      for (const Visit& visit : flow.visits({lane, rest & 1, rest >> 1 & 1, rest >> 2})) {
        const unsigned bit = 1U << trip_of(flow, visit);
        if ((made & bit) != 0) return visit.statement;
        made |= bit;
      }
    }
  }
  return std::nullopt;
}

// Whatever the counts are, which are random.
bool makes_calls(const Flow& flow) {
  const auto calls_in = [&](unsigned lane) {
    unsigned counts = 0;
    for (unsigned count = 0; count < 4; ++count) {
      counts += flow.visits({lane, 0, 0, count}).empty() ? 0 : 1;
    }
    return lane == 0 || lane == partner_bits ? counts == 4 : counts != 0;
  };
  return std::ranges::any_of(typical_lanes, calls_in);
}

void fit_flow(Flow& flow, bool has_epilogue) {
  if (flow == Flow::straight()) return;
  flow.tidy(!has_epilogue);
  while (const std::optional<std::size_t> place = repeated_call(flow)) {
    flow.erase(*place);
    flow.tidy(!has_epilogue);
  }
  if (!makes_calls(flow)) flow = Flow::straight();
}

// Old compilers repeat a narrow compare-exchange if two lanes meet in one word.
Flow in_leaders() {
  Statement branch;
  branch.construct.set("branch");
  branch.selector.set("leader");
  Flow flow;
  flow.append(branch);
  flow.append({.construct = {}, .selector = {}, .difference = {}, .depth = 1});
  return flow;
}

}  // namespace

void add_axes(Program& program, Axes& axes) {
  Context& context = program.context;
  axes.add("function", context.function).add("type", context.type);
  axes.add("order", context.order).add("scope", context.scope).add("run-time", context.late);
  axes.add("volatile", context.is_volatile).add("sharing", context.sharing);
  axes.add("operand", context.operand).add("operand-type", context.conversion);
  axes.add("use", context.use).add("around", context.around);
}

void grow(Program& program, Random& random) {
  Flow& flow = program.flow = {};
  for (auto left = random.below(4); left > 0;) {
    // has_calls gives a context its calls, and its atomics are all alike.
    const Statement statement = any_construct(random);
    if (contains(statement.construct->code, "$twin") || statement.construct->form == Form::call) {
      continue;
    }
    flow.insert_anywhere(statement, random);
    --left;
  }
  unsigned leaves = 0;
  const auto add_call = [&](std::size_t construct, unsigned arm) {
    Statement call = leaf_number(leaves++ % 4);
    call.arm = arm;
    flow.insert_into(construct, call, random);
  };
  for (std::size_t i = flow.statements().size(); i-- > 0;) {
    for (unsigned arm = 0; arm < flow.statements()[i].construct->arms; ++arm) {
      if (!random.one_in(4)) add_call(i, arm);
    }
  }
  while (leaves == 0 || random.one_in(3)) add_call(Flow::most_statements, 0);
}

void fit(Program& program, const Dialect& dialect) {
  Context& context = program.context;
  fit_space(program.space, true, dialect);
  fit_call(context.function, context.type, dialect);
  const ApiInfo& api = info(context.function->value);
  // Even a cast that is never executed may be refused.
  if (!api.reaches(Space::shared) && contains(program.space->code, "$shared")) program.space = {};
  if (!api.reaches(Space::global) && contains(program.space->code, "$global")) {
    program.space.set("shared");
  }
  if (!api.takes_order() || !is_valid_order(api.operation, context.order->value))
    context.order = {};
  if (!api.takes_scope() || !api.takes(context.scope->value)) context.scope = {};
  if (program.space->is_buffer() &&
      !takes_fat_pointer(api.api, cell_types[context.type.row], dialect))
    program.space = {};
  if (api.family > Family::opencl || !api.takes_order() ||
      (context.late->value == Late::scope && !api.takes_scope())) {
    context.late = {};
  }
  if (!api.takes_volatile() || dialect.library == Library::atomic_ref) context.is_volatile = {};
  if (api.returns == Returns::nothing) context.use = {};
  const TypeRow& type = cell_types[context.type.row];
  if (!type.takes_any_bits()) {
    context.around = {};
    if (!context.operand->is_given()) context.operand = {};
  }
  fit_to_operation(context);
  // Should a compiler leave a 2 in a bool, its loop for a second call would never end.
  if (type.is_bool() && api.is_operator() && !moves(api)) {
    context.sharing = {};
    program.flow = dialect.release.clang.first < 17 ? in_leaders() : Flow::straight();
  }

  const bool is_contended = !context.sharing.is_plainest();
  if (context.scope->value < Scope::workgroup && (is_contended || dialect.release.cuda)) {
    context.scope = {};
  }
  if (is_contended) context.around = {};
  // The value of a volatile assignment is read again.
  if (is_contended && api.is_operator()) context.is_volatile = {};
  // A pair is atomic only in each of its halves.
  if (is_contended && info(type.value).elements > 1) context.use.set("dropped");
  // Among rivals that differ, only the old values tell which came first. A reproducer then does the
  // arithmetic itself, which it cannot do on mere bits.
  const bool tells_order = context.use->keeps_bits && (type.spelling.empty() || moves(api)) &&
                           info(api.operation).kind < OperationInfo::scaling &&
                           (api.returns == Returns::old_value || api.returns_flag());
  const bool needs_no_order = context.use->name == "dropped" && info(api.operation).commutes &&
                              !types::halves.contains(type.value);
  if (is_contended && context.operand->varies && !tells_order && !needs_no_order) {
    context.operand = {};
  }
  const bool has_epilogue = program.space->reach != Reach::global || context.around->loads_after ||
                            !program.pressure.is_plainest();
  fit_flow(program.flow, has_epilogue);
}

}  // namespace cts::programs::contexts
