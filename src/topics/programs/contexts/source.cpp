#include "context.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs::contexts {

Code code(const Variant& variant, const Dialect& dialect, const Launch& launch) {
  constexpr Text body = R"(  using T = $type;
  const int instance = BLOCK;
  const int me = instance * $threads + thread;
  const int lane = thread % 64, team = thread / 64, block = instance % 2, trip = 0;
  const int count = counts[me];
  const T own = operands[me];
  const T guess = $guess;
  u64* const mine = results + me * $results;
$declarations  T* const cell = $address;
  const auto step = [&](int trip) INLINE {
    const auto call_on = [&](T* at) INLINE { return call(at, $operand, guess, zero); };
    mine[trip] = $calls;
  };
$store$flow$load$copy_back)";
  const Program& program = variant.program;
  const Context& context = program.context;
  const Place cells = cells_of(program);
  const Order order = context.order->value;
  const Order on_failure = order == Order::release   ? Order::relaxed
                           : order == Order::acq_rel ? Order::acquire
                                                     : order;
  const Call call{context.function->value,
                  cell_types[context.type.row],
                  order,
                  on_failure,
                  context.scope->value,
                  context.late->value,
                  context.is_volatile->value,
                  dialect.library == Library::atomic_ref,
                  !program.has_calls->value,
                  program.space->is_buffer(),
                  context.conversion->value};
  const std::string as_bits = concat("__builtin_bit_cast(u", 8 * cells.element_bytes, ", ");
  const UseRow& use = use_of(context);
  const std::string ending =
      concat(use.name == "dropped" ? "" : "  const auto bits = " + as_bits + "result);\n",
             "  return ", use.code, ";\n");
  const Bits identity = identity_of(info(call.api).operation, info(call.type.value).format);
  const std::string flow =
      program.flow.source([](unsigned leaf, Twist) { return concat("step(", leaf, " + trip);"); });
  return {function_for(call, "u64", "call", ending),
          filled(body,
                 {{"$type", std::string(cells.type)},
                  {"$threads", concat(threads)},
                  {"$guess", context.operand->varies ? "guesses[me]" : "start"},
                  {"$results", concat(results_per_thread)},
                  {"$declarations",
                   cells.declarations(launch) + (cells.reaches_shared() ? "  SYNC();\n" : "")},
                  {"$address", cells.address(context.sharing->code)},
                  {"$calls", program.space->mode.empty()
                                 ? "call_on(cell)"
                                 : cells.address(context.sharing->code, "call_on")},
                  {"$operand", std::string(context.operand->code)},
                  {"$identity", literal(call.type.carrier(), identity)},
                  {"$store",
                   context.around->stores_before ? concat("  *cell = ", stored_before, ";\n") : ""},
                  {"$flow", flow},
                  {"$return", "return"},
                  {"$load", context.around->loads_after
                                ? concat("  mine[", most_trips, "] = ", as_bits, "*cell);\n")
                                : ""},
                  {"$copy_back", cells.copy_back(launch)}})};
}

}  // namespace cts::programs::contexts
