#include "cts/words.hpp"
#include "hand_off.hpp"

namespace cts::programs::hand_offs {
namespace {

void fit_end(End& end, Reach payload, const Dialect& dialect) {
  const FenceInfo* const fence = end.fence->value;
  if (fence != nullptr && reason_for_absence(*fence, dialect.release)) end.fence = {};
  if (end.fence.is_plainest() || fence->fence != Fence::amdgcn || payload == Reach::shared_if_odd ||
      !dialect.has_fence_masks()) {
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
  for (const Api api : {edge.signal->value, edge.poll->value}) {
    if (edge.space->is_buffer() && !takes_fat_pointer(api, flag_types[edge.type.row], dialect))
      edge.space = {};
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
    return dialect.has_buffers() && program.space->code == "{$global}" &&
           program.addressing.offset.is_plainest() && program.addressing.form->stride > 0;
  }
  // Each lane's word lands after that of the lane before, and nothing orders it after a read.
  const HandOff& chain = program.hand_off;
  return dialect.release.generation == Generation::gfx942 && program.space->code == "{$shared}" &&
         chain.lanes->value == Lanes::each && program.addressing.form->stride == 1 &&
         chain.traffic->value != Traffic::updated;
}

}  // namespace

void add_axes(Program& program, Axes& axes) {
  HandOff& chain = program.hand_off;
  axes.add("edges", chain.length).add("lanes", chain.lanes).add("traffic", chain.traffic);
  axes.add("payload", chain.payload).add("writer", chain.writer).add("reader", chain.reader);
  axes.add("transfer", chain.transfer).add("warm", chain.warms_cache);
  for (Edge& edge : chain.edges) {
    ++axes.part;
    axes.add("distance", edge.distance).add("by", edge.by).add("scope", edge.scope);
    axes.add("release-fence", edge.release.fence).add("release-mask", edge.release.is_masked);
    axes.add("release-order", edge.release.strength);
    axes.add("acquire-fence", edge.acquire.fence).add("acquire-mask", edge.acquire.is_masked);
    axes.add("acquire-order", edge.acquire.strength).add("extra", edge.extra);
    axes.add("signal", edge.signal).add("poll", edge.poll);
    axes.add("by-failing", edge.acquires_by_failing).add("hidden-operands", edge.hides_operands);
    axes.add("wait", edge.wait).add("flag-type", edge.type).add("flag-space", edge.space);
  }
}

std::vector<Program> smaller(const Program& program) {
  std::vector<Program> programs;
  const unsigned length = program.hand_off.length->value;
  for (unsigned i = 0; i < length && length > 1; ++i) {
    HandOff& chain = programs.emplace_back(program).hand_off;
    std::rotate(chain.edges.begin() + i, chain.edges.begin() + i + 1, chain.edges.end());
    --chain.length.row;
  }
  return programs;
}

void fit(Program& program, const Dialect& dialect) {
  HandOff& chain = program.hand_off;
  const unsigned length = chain.length->value;
  std::fill(chain.edges.begin() + length, chain.edges.end(), Edge{});
  if (chain.edges[0].distance->value == Distance::back) chain.edges[0].distance = {};
  const std::vector<HandOff::Seat> seats = chain.seats();
  fit_space(program.space, std::ranges::count(seats, 0, &HandOff::Seat::block) > length, dialect);

  if (program.space->is_buffer()) program.space = {};  // only an atomic takes a fat pointer

  // Its readers are many, and none of them may write.
  if (chain.lanes->value == Lanes::broadcast && !chain.traffic.is_plainest()) chain.lanes = {};
  if (program.space->reach == Reach::shared) chain.warms_cache = {};
  const auto fit_move = [&, bytes = chain.payload->bytes](auto& move) {
    const bool has_width = bytes >= move->least_bytes && bytes <= move->most_bytes;
    if (!has_width || !has_path(move->path, program, dialect)) move = {};
  };
  fit_move(chain.writer);
  fit_move(chain.reader);
  if (chain.writer->path != Path::load_to_shared ||
      reason_for_absence(*chain.transfer->value, dialect.release)) {
    chain.transfer = {};
  }

  for (unsigned i = 0; i < length; ++i) {
    Edge& edge = chain.edges[i];
    const bool is_within_block = seats[i].block == seats[i + 1].block;
    if (!is_within_block ||
        (edge.by->name == "split-barrier" && dialect.release.generation != Generation::gfx12)) {
      edge.by = {};
    }
    if (dialect.release.cuda ||
        (!dialect.has_fence_masks() && contains(edge.extra->value, "$elsewhere"))) {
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

}  // namespace cts::programs::hand_offs

namespace cts::programs {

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

}  // namespace cts::programs
