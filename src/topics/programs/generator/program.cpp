#include "program.hpp"

#include "cts/random.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs {
namespace {

template <const auto& table>
std::uint8_t draw_row(std::uint64_t dice) {
  unsigned total = 0;
  for (const auto& row : table) total += row.weight;
  std::uint8_t row = 0;
  for (dice %= total; dice >= table[row].weight; ++row) dice -= table[row].weight;
  return row;
}

template <const auto& table>
std::uint8_t find_row(Text name) {
  Choice<table> choice;
  choice.set(name);
  return choice.row;
}

constexpr ReleaseNumber first_with_masks{19, 1};

struct AxisList {
  std::vector<Axis> axes;
  unsigned edge = 0;

  template <const auto& table>
  AxisList& add(Text key, Choice<table>& choice) {
    axes.push_back({key, edge, &choice.row, choice->name, draw_row<table>, find_row<table>});
    return *this;
  }
};

// Later generations describe a buffer in another way.
bool has_buffers(Generation generation) {
  return generation >= Generation::gfx9 && generation <= Generation::gfx12;
}

bool can_call(Api api, const TypeRow& type, const Dialect& dialect) {
  const ApiInfo& row = info(api);
  if (!type.is_taken_by(row)) return false;
  if (dialect.library == Library::atomic_ref && !type.spelling.empty()) return false;
  if (!row.reaches(Space::global) && !dialect.has_shared_memory) return false;
  if (contains(row.call, "BUFFER_AT") && !has_buffers(dialect.release.generation)) return false;
  // A release does not say whether it has these.
  const bool is_asked =
      row.family == Family::amdgcn ||
      (row.family == Family::builtin && dialect.release.clang >= hip_builtins_deprecated_in);
  return (is_asked && dialect.builtins.contains(std::string(row.name))) ||
         !reason_for_absence({.api = api, .type = type.value}, dialect.release);
}

// Keeps the function, if it can take any type.
template <const auto& function_table, const auto& type_table>
void fit_call(Choice<function_table>& function, Choice<type_table>& type, const Dialect& dialect) {
  const auto fits = [&](const TypeRow& row) { return can_call(function->value, row, dialect); };
  if (std::ranges::none_of(type_table, fits)) function = {};
  while (std::ranges::none_of(type_table, fits)) ++function.row;  // the plainest may be gone
  if (fits(type_table[type.row])) return;
  type.row = std::ranges::find_if(type_table, fits) - type_table.begin();
}

void fit_space(Choice<spaces>& space, bool is_within_block, const Dialect& dialect) {
  if (!dialect.has_shared_memory && contains(space->code, "$shared")) space = {};
  if (!is_within_block && space->reach != Reach::global) space = {};
}

void fit_context(Program& program, const Dialect& dialect) {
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
  if (!api.takes_scope()) context.scope = {};
  if (api.family > Family::gnu || (context.late->value == Late::scope && !api.takes_scope())) {
    context.late = {};
  }
  if (!api.takes_order() || dialect.library == Library::atomic_ref) context.is_volatile = {};
  if (api.returns == Returns::nothing) context.use = {};
  const TypeRow& type = cell_types[context.type.row];
  if (!type.takes_any_bits()) {
    context.around = {};
    if (!context.operand->is_given()) context.operand = {};
  }

  const bool is_contended = !context.sharing.is_plainest();
  if (context.scope->value < Scope::workgroup && (is_contended || dialect.release.cuda)) {
    context.scope = {};
  }
  if (is_contended) context.around = {};
  // A pair is atomic only in each of its halves.
  if (is_contended && info(type.value).elements > 1) context.use.set("dropped");
  // Among rivals that differ, only the old values tell which came first. A reproducer then does the
  // arithmetic itself, which it cannot do on mere bits.
  const bool tells_order = context.use->keeps_bits && (type.spelling.empty() || moves(api)) &&
                           (api.returns == Returns::old_value || api.returns_flag());
  const bool needs_no_order = context.use->name == "dropped" && info(api.operation).commutes &&
                              !types::halves.contains(type.value);
  if (is_contended && context.operand->varies && !tells_order && !needs_no_order) {
    context.operand = {};
  }
  const bool has_epilogue = program.space->reach != Reach::global || context.around->loads_after ||
                            !program.pressure.is_plainest();
  if (has_epilogue && contains(context.flow->code, "return")) context.flow = {};
}

void fit_end(End& end, Reach payload, const Dialect& dialect) {
  const FenceInfo* const fence = end.fence->value;
  if (fence != nullptr && reason_for_absence(*fence, dialect.release)) end.fence = {};
  if (end.fence.is_plainest() || fence->fence != Fence::amdgcn || payload == Reach::shared_if_odd ||
      dialect.release.clang < first_with_masks) {
    end.is_masked = {};
  }
}

void fit_flag(Edge& edge, Lanes lanes, const Dialect& dialect) {
  if (lanes == Lanes::counted && info(edge.signal->value).operation != Operation::add) {
    edge.signal.set("__hip_atomic_fetch_add");
  }
  // An exchange takes the signal away from the other lanes.
  const bool share_flag = lanes == Lanes::broadcast || lanes == Lanes::counted;
  if (share_flag && info(edge.poll->value).operation == Operation::exchange) edge.poll = {};
  if (!can_call(edge.signal->value, flag_types[0], dialect)) edge.signal = {};
  if (!can_call(edge.poll->value, flag_types[0], dialect)) edge.poll = {};
  for (const Api api : {edge.signal->value, edge.poll->value}) {
    if (!can_call(api, flag_types[edge.type.row], dialect)) edge.type = {};
  }
  if (!info(edge.poll->value).returns_flag()) edge.acquires_by_failing = {};
  const auto fit_order = [](End& end, Api api) {
    if (end.fence.is_plainest() && !info(api).takes_order()) end.fence.set("__threadfence");
    if (end.fence.is_plainest() && !is_valid_order(info(api).operation, end.strength->value)) {
      end.strength = {};
    }
  };
  fit_order(edge.release, edge.signal->value);
  fit_order(edge.acquire, edge.poll->value);
}

bool has_path(Path path, const Program& program, const Dialect& dialect) {
  constexpr ReleaseNumber first_with_builtins{19, 1};
  if (path == Path::any) return true;
  if (dialect.release.clang < first_with_builtins) return false;
  // No part of a buffer's offset may be negative.
  if (path == Path::buffer) {
    return has_buffers(dialect.release.generation) && program.space->code == "{$global}" &&
           program.addressing.offset.is_plainest() && program.addressing.form->stride > 0;
  }
  // Each lane's word lands after that of the lane before, and nothing orders it after a read.
  const HandOff& chain = program.hand_off;
  return dialect.release.generation == Generation::gfx942 && program.space->code == "{$shared}" &&
         chain.lanes->value == Lanes::each && program.addressing.form->stride == 1 &&
         chain.traffic->value != Traffic::updated;
}

void fit_hand_off(Program& program, const Dialect& dialect) {
  HandOff& chain = program.hand_off;
  const unsigned length = chain.length->value;
  std::fill(chain.edges.begin() + length, chain.edges.end(), Edge{});
  if (chain.edges[0].distance->value == Distance::back) chain.edges[0].distance = {};
  const std::vector<HandOff::Seat> seats = chain.seats();
  fit_space(program.space, std::ranges::count(seats, 0, &HandOff::Seat::block) > length, dialect);

  // Its readers are many, and none of them may write.
  if (chain.lanes->value == Lanes::broadcast && !chain.traffic.is_plainest()) chain.lanes = {};
  if (program.space->reach == Reach::shared) chain.warms_cache = {};
  const auto fit_move = [&, bytes = chain.payload->bytes](auto& move) {
    const bool has_width = bytes >= move->least_bytes && bytes <= move->most_bytes;
    if (!has_width || !has_path(move->path, program, dialect)) move = {};
  };
  fit_move(chain.writer);
  fit_move(chain.reader);

  for (unsigned i = 0; i < length; ++i) {
    Edge& edge = chain.edges[i];
    const bool is_within_block = seats[i].block == seats[i + 1].block;
    if (!is_within_block ||
        (edge.by->name == "split-barrier" && dialect.release.generation != Generation::gfx12)) {
      edge.by = {};
    }
    const bool lacks_masks = dialect.release.clang < first_with_masks;
    if (dialect.release.cuda || (lacks_masks && contains(edge.extra->value, "$elsewhere"))) {
      edge.extra = {};
    }
    fit_end(edge.release, program.space->reach, dialect);
    fit_end(edge.acquire, program.space->reach, dialect);
    fit_space(edge.space, is_within_block, dialect);
    if (edge.is_barrier()) {
      edge = {edge.distance,
              edge.by,
              edge.scope,
              edge.release,
              edge.acquire,
              edge.extra,
              {},
              {},
              {},
              {},
              {},
              {},
              {}};
    } else {
      fit_flag(edge, chain.lanes->value, dialect);
    }
  }
}

}  // namespace

std::vector<HandOff::Seat> HandOff::seats() const {
  std::vector<Seat> all(1);
  unsigned blocks = 1;
  for (unsigned i = 0; i < length->value; ++i) {
    Seat next = all.back();
    switch (edges[i].distance->value) {
      case Distance::block: next = {blocks++, 0}; break;
      case Distance::back: next = all[i - 1]; break;
      case Distance::wave:
        while (std::ranges::count(all, next) != 0) ++next.team;
    }
    all.push_back(next);
  }
  return all;
}

Program fitted(Program program, const Dialect& dialect) {
  if (dialect.release.cuda && !program.pressure->attribute.empty()) program.pressure = {};
  (program.kind == Kind::context ? fit_context : fit_hand_off)(program, dialect);
  return program;
}

bool is_in_atomic_ref(const ApiInfo& api) {
  const bool is_fetch = api.name.starts_with("__atomic_fetch_") && info(api.operation).has_identity;
  return is_fetch || (api.family == Family::gnu && moves_classes(api));
}

bool has_pins(Program program, const Pins& pins) {
  return std::ranges::all_of(pins, [axes = axes_of(program)](const auto& pin) {
    return std::ranges::any_of(
        axes, [&](const Axis& axis) { return axis.key == pin.first && axis.name == pin.second; });
  });
}

Program draw(Kind kind, std::uint64_t number, const Dialect& dialect, const Pins& pins) {
  // What did not fit is drawn again, or the plainest rows would crowd out the others.
  constexpr int attempts = 5;
  Random random(Random(2 * number + static_cast<unsigned>(kind)).next());
  Program program;
  program.kind = kind;
  const std::vector<Axis> axes = axes_of(program);
  std::vector<int> drawn(axes.size(), -1);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const std::uint8_t row = axes[i].draw(random.next());
      if (*axes[i].row != drawn[i]) drawn[i] = *axes[i].row = row;
      for (const auto& [key, name] : pins) {
        if (key == axes[i].key) *axes[i].row = axes[i].find(name);
      }
    }
    program = fitted(program, dialect);
  }
  return program;
}

std::vector<Axis> axes_of(Program& program) {
  AxisList list;
  Context& context = program.context;
  HandOff& chain = program.hand_off;
  if (program.kind == Kind::context) {
    list.add("function", context.function).add("type", context.type);
    list.add("order", context.order).add("scope", context.scope).add("run-time", context.late);
    list.add("volatile", context.is_volatile).add("sharing", context.sharing);
    list.add("operand", context.operand).add("use", context.use);
    list.add("flow", context.flow).add("around", context.around);
  } else {
    list.add("edges", chain.length).add("lanes", chain.lanes).add("traffic", chain.traffic);
    list.add("payload", chain.payload).add("writer", chain.writer).add("reader", chain.reader);
    list.add("looped", chain.is_looped).add("warm", chain.warms_cache);
  }
  list.add("space", program.space).add("form", program.addressing.form);
  list.add("offset", program.addressing.offset).add("index", program.addressing.index);
  list.add("calls", program.has_calls).add("pressure", program.pressure);
  if (program.kind == Kind::context) return list.axes;

  for (Edge& edge : chain.edges) {
    ++list.edge;
    list.add("distance", edge.distance).add("by", edge.by).add("scope", edge.scope);
    list.add("release-fence", edge.release.fence).add("release-mask", edge.release.is_masked);
    list.add("release-order", edge.release.strength);
    list.add("acquire-fence", edge.acquire.fence).add("acquire-mask", edge.acquire.is_masked);
    list.add("acquire-order", edge.acquire.strength).add("extra", edge.extra);
    list.add("signal", edge.signal).add("poll", edge.poll);
    list.add("by-failing", edge.acquires_by_failing).add("hidden-operands", edge.hides_operands);
    list.add("wait", edge.wait).add("flag-type", edge.type).add("flag-space", edge.space);
  }
  return list.axes;
}

Parameters with_choices(Parameters parameters, Program program) {
  const std::vector<Axis> axes = axes_of(program);
  for (const Axis& axis : axes) {
    if (axis.edge > 1) break;
    std::string value(axis.name);
    for (const Axis& later : axes) {
      if (later.key == axis.key && later.edge > 1 && later.edge <= program.hand_off.length->value) {
        value.append(" ").append(later.name);
      }
    }
    parameters.add(axis.key, value, "");
  }
  return parameters;
}

std::string traits_of(Program program) {
  std::string text;
  for (const Axis& axis : axes_of(program)) {
    if (*axis.row == 0) continue;
    text += concat(text.empty() ? "" : " ", axis.edge == 0 ? "" : concat("edge", axis.edge, '.'),
                   axis.key, '=', axis.name);
  }
  return text.empty() ? "plainest" : text;
}

}  // namespace cts::programs
