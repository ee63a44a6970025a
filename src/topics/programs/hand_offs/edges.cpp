// The source of the flags, fences and barriers between two parties.
#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "hand_off.hpp"

namespace cts::programs::hand_offs {
namespace {

std::string fence_statement(const FenceInfo& fence, Order order, Scope scope, Text mask = {}) {
  return spell_fence(fence, order, scope, mask.empty() ? std::vector<Text>() : std::vector{mask}) +
         ';';
}

class EdgeWriter {
 public:
  EdgeWriter(const Program& program, const Dialect& dialect, unsigned number, bool is_weakened)
      : program_(program), dialect_(dialect), number_(number), is_weakened_(is_weakened) {
    const std::vector<HandOff::Seat> seats = program.hand_off.seats();
    const bool is_within_block = seats[number].block == seats[number + 1].block;
    scope_ = std::max(edge_.scope->value, is_within_block ? Scope::workgroup : Scope::agent);
  }

  [[nodiscard]] EdgeCode code() const {
    if (!edge_.is_barrier()) return flag_code();
    if (is_weakened_) return {};
    const std::string release = ordering_at(edge_.release, Order::release);
    const std::string acquire = ordering_at(edge_.acquire, Order::acquire);
    const std::string barrier(edge_.by->barrier);
    if (edge_.by->all_have_fences) return {{}, {}, concat(release, ' ', barrier, ' ', acquire), {}};
    return {{}, release, barrier, acquire};
  }

 private:
  [[nodiscard]] Text mask_for(bool payloads_memory) const {
    const bool is_global = (program_.space->reach == Reach::global) == payloads_memory;
    return std::ranges::find(fence_masks, is_global ? Space::global : Space::shared,
                             &FenceMask::space)
        ->name;
  }

  // The fences at one end.
  [[nodiscard]] std::string ordering_at(const End& end, Order least) const {
    if (is_weakened_) return {};
    const FenceInfo* const amdgcn = find_fence(Fence::amdgcn, scope_);
    const FenceInfo* fence = end.fence->value;
    // CUDA's barrier orders by itself, and AMD's does not.
    if (fence == nullptr && edge_.is_barrier() && !dialect_.release.cuda) fence = amdgcn;
    if (fence != nullptr && fence->fence == Fence::threadfence) {
      fence = find_fence(Fence::threadfence, scope_);
    }
    const Order order = end.order(least);
    const Text mask = end.is_masked->value ? mask_for(true) : "";
    const Order opposite = least == Order::release ? Order::acquire : Order::release;
    return filled(edge_.extra->value,
                  {{"$order", fence == nullptr ? "" : fence_statement(*fence, order, scope_, mask)},
                   {"$elsewhere", fence_statement(*amdgcn, order, scope_, mask_for(false))},
                   {"$opposite", fence_statement(*amdgcn, opposite, scope_)}});
  }

  [[nodiscard]] Call call_at(const End& end, Api api, Order least) const {
    const bool orders_itself = end.fence.is_plainest() && !is_weakened_;
    return {.api = api,
            .type = flag_types[edge_.type.row],
            .order = orders_itself ? end.order(least) : Order::relaxed,
            .failure_order = Order::relaxed,
            .scope = scope_,
            .is_inlined = !program_.has_calls->value,
            .is_through_buffer = edge_.space->is_buffer()};
  }

  [[nodiscard]] EdgeCode flag_code() const {
    const Type type = edge_.type->carrier();
    const Format format = info(edge_.type->value).format;
    const Lanes lanes = program_.hand_off.lanes->value;
    const OperationInfo& signalling = info(info(edge_.signal->value).operation);
    const Bits lowered = flag_value(edge_, lowered_flag);
    const Bits change = flag_value(edge_, signalling.litmus.write & 0xff);
    const Bits raised = lanes == Lanes::counted
                            ? flag_value(edge_, lowered_flag + lanes_per_party)
                            : signalling.reference(format, lowered, change, lowered);

    // A poll leaves the flag as it is, or at least lowered while it is lowered.
    Call poll = call_at(edge_.acquire, edge_.poll->value, Order::acquire);
    const Operation polling = info(poll.api).operation;
    Bits same = identity_of(polling, format);
    if (info(polling).kind == OperationInfo::swap) same = lowered;
    if (edge_.acquires_by_failing->value) {
      poll.failure_order = poll.order == Order::acq_rel ? Order::acquire : poll.order;
    } else if (polling == Operation::compare_exchange) {
      same = raised;
    }

    const std::string flag =
        flags_of(program_, number_).address(lanes == Lanes::each ? "lane" : "0");
    const auto call = [&](Text name, Bits operand, Bits expected) {
      const std::string hiding = edge_.hides_operands->value ? " - zero" : "";
      return concat(name, number_, '(', flag, ", ", literal(type, operand), hiding, ", ",
                    literal(type, expected), ", zero)");
    };
    const std::string is_raised = " == " + literal(type, raised);
    const std::string signal = concat(lanes == Lanes::broadcast ? "if (lane == 0) " : "",
                                      call("signal", change, lowered), ';');
    const std::string release = ordering_at(edge_.release, Order::release);
    const std::string acquire = ordering_at(edge_.acquire, Order::acquire);
    const std::string wait =
        filled(edge_.wait->value,
               {{"$look", call("poll", same, same) + is_raised},
                {"$flag", flag},
                {"$peek", "__hip_atomic_load(peeked, __ATOMIC_RELAXED, AGENT)" + is_raised},
                {"$fence", acquire}});
    return {function_for(call_at(edge_.release, edge_.signal->value, Order::release), "void",
                         concat("signal", number_), "") +
                function_for(poll, info(type).name, concat("poll", number_), "  return result;\n"),
            concat(release, ' ', signal),
            {},
            "int left = patience;\n    " + wait};
  }

  const Program& program_;
  const Dialect& dialect_;
  unsigned number_;
  bool is_weakened_;
  const Edge& edge_ = program_.hand_off.edges[number_];
  Scope scope_;
};

}  // namespace

EdgeCode code_of_edge(const Program& program, const Dialect& dialect, unsigned number,
                      bool is_weakened) {
  return EdgeWriter(program, dialect, number, is_weakened).code();
}

}  // namespace cts::programs::hand_offs
