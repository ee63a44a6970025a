#include "machine/faults.hpp"

#include <algorithm>
#include <array>

#include "isa/atomic.hpp"

namespace hipsim {
namespace {

void lose_update(AtomicEvent& event) {
  if (event.wave.hardware->random.one_in(64)) event.stored = event.old;
}

void return_new_value(AtomicEvent& event) { event.returned = event.stored; }

// The inactive lane's own address is usually junk, so it borrows the first active lane's.
void include_inactive_lane(AtomicEvent& event) {
  const Wave& wave = event.wave;
  const auto inactive = static_cast<unsigned>(std::countr_one(wave.exec()));
  if (inactive == wave.size || static_cast<int>(event.lane) != std::countr_zero(wave.exec()))
    return;
  const AtomicStep& step = event.step;
  event.stored = step.operation->apply(
      event.stored & low_bits(32 * step.operation->words()),
      {read_lane(wave, step.data, inactive), read_lane(wave, step.second, inactive), {}});
}

void damage_neighbour(AtomicEvent& event) {
  if (event.neighbour != nullptr) *event.neighbour = std::byte{0};
}

void swap_signedness(Syntax& syntax) {
  std::string& name = syntax.mnemonic;
  if (!name.starts_with("ds_") && name.find("_atomic_") == std::string::npos) return;
  if (name.find("min") == std::string::npos && name.find("max") == std::string::npos) return;
  if (replace(name, "_sm", "_um") || replace(name, "_um", "_sm")) return;
  if (!replace(name, "_i", "_u")) replace(name, "_u", "_i");
}

void ignore_barrier(Syntax& syntax) {
  if (syntax.mnemonic.starts_with("s_barrier")) syntax.mnemonic = "s_nop";
}

void shift_too_far(Syntax& syntax) {
  const auto shift = syntax.modifiers.find("row_shr");
  if (shift != syntax.modifiers.end() && shift->second == "2") shift->second = "3";
}

std::optional<Syntax> tear_store(Syntax& low) {
  std::string& name = low.mnemonic;
  const bool is_wide_store = replace(name, "_store_dwordx2", "_store_dword") ||
                             replace(name, "_store_b64", "_store_b32") ||
                             replace(name, "_write_b64", "_write_b32");
  if (!is_wide_store) return std::nullopt;
  const std::size_t data = name.starts_with("buffer_") ? 0 : 1;
  // The operand is a pair such as "v[2:3]".
  const std::string pair = low.operands.at(data);
  const i64 first = parse_integer(pair.substr(2, pair.find(':') - 2));
  Syntax high = low;
  low.operands[data] = join(pair[0], first);
  high.operands[data] = join(pair[0], first + 1);
  const i64 offset = high.take_number("offset");
  high.modifiers["offset"] = join(offset + 4);
  return high;
}

constexpr auto table = std::to_array<Fault>({
    {.name = "lost-update",
     .description = "one atomic in 64 returns the old value but does not store",
     .atomic = lose_update},
    {.name = "returns-new-value",
     .description = "atomics return what they stored",
     .atomic = return_new_value},
    {.name = "inactive-lane",
     .description = "an atomic also applies the operand of its first inactive lane",
     .atomic = include_inactive_lane},
    {.name = "damaged-neighbour",
     .description = "atomics clear the byte after their cell",
     .atomic = damage_neighbour},
    {.name = "swapped-signedness",
     .description = "atomic integer minimum and maximum mistake signed for unsigned, and back",
     .rewrite = swap_signedness},
    {.name = "ignored-barrier", .description = "barriers do not wait", .rewrite = ignore_barrier},
    {.name = "wrong-dpp-step",
     .description = "DPP's shift of a row by 2 lanes shifts it by 3",
     .rewrite = shift_too_far},
    {.name = "torn-store",
     .description = "other waves run between the halves of a 64-bit store",
     .split = tear_store},
});

}  // namespace

std::span<const Fault> faults() { return table; }

const Fault& find_fault(std::string_view name) {
  const auto* const fault = std::ranges::find(table, name, &Fault::name);
  if (fault == table.end()) refuse("unknown fault '", name, "' (see --list-faults)");
  return *fault;
}

}  // namespace hipsim
