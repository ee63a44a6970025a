// A function's machine code, reduced to what the rules need.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "cts/catalog/axes.hpp"
#include "cts/words.hpp"

namespace cts::audit {

// What AMDGPU's waits count. Where vector stores have no counter of their own, they use `vector`.
enum class Counter { vector, vector_store, shared, scalar, async, tensor };

// What the memory model asks of an instruction. The IR says so, or else a binary's own cache
// operations and scope bits do.
struct Demand {
  bool is_ordered = false;  // another thread may access its memory, so synchronization orders it
  bool is_atomic = false;
  bool releases = false;
  bool acquires = false;
  bool is_seq_cst = false;
  Scope scope = Scope::singlethread;
  bool orders_global = true;
  bool orders_shared = true;
  bool one_address_space = false;
  bool needs_scope_bits = false;
  bool needs_cache_operations = true;
  bool awaits_transfers = false;  // of every kind, and whatever its order is
  bool kernel_writes_it = false;  // of a load: the object that it reads
  bool is_masked = false;         // a fence that names its address spaces
  bool is_merged = false;         // one instruction for several of the IR's
  bool was_update = false;        // a load that stands for an update that changes nothing
  bool is_inferred = false;       // from machine code alone
  unsigned ir_block = 0;          // within which the numbers give the program order
};

using Places = std::vector<std::size_t>;

// It refers to the text that it was read from.
struct Instruction {
  enum class Kind {
    other,
    load,
    store,
    atomic,
    scalar_load,
    write_back,
    invalidate,
    fence,  // for AMDGPU, only the place where the IR has one
    barrier,
    transfer,
    call,   // to code that is not in the listing
    leave,  // a return or jump to such code
    end
  };

  std::string_view text;
  Words words;  // the mnemonic first
  Kind kind = Kind::other;
  std::optional<Space> space;  // none for what is no access; the stack has none, or is a buffer
  unsigned width = 0;
  bool returns = false;  // for an atomic: it delivers the old value
  // For a wait: how many operations of each Counter may still be outstanding after it.
  std::array<std::optional<unsigned>, 6> waits;
  std::string_view target;  // a branch's label
  bool falls_through = true;
  Places jumps;
  Places predecessors;
  unsigned block = 0;
  unsigned number = 0;  // of the IR's operation that it came from, or its address in a binary
  bool is_inline_assembly = false;
  Demand demand;

  [[nodiscard]] bool is_access() const { return kind >= Kind::load && kind <= Kind::atomic; }
  [[nodiscard]] bool in_shared() const { return space == Space::shared; }
  [[nodiscard]] bool is_wait() const { return waits != decltype(waits){}; }
  [[nodiscard]] std::optional<unsigned> wait_for(Counter counter) const {
    return waits.at(static_cast<std::size_t>(counter));
  }
  // Whether it has each of these words, or one that starts with it.
  [[nodiscard]] bool has_words(std::string_view wanted) const;
};

// Stands in an AMDGPU listing where the IR has a fence.
inline constexpr std::string_view fence_text = "(fence)";

using Listing = std::vector<Instruction>;

Instruction read_amdgpu_instruction(std::string_view text);

// The text of each function in a file of AMDGPU assembly, by name.
std::map<std::string_view, std::string_view> functions_in(std::string_view assembly);

Listing read_assembly(std::string_view body);

// One function of llvm-objdump's output.
Listing read_disassembly(std::string_view body);

Places successors(const Listing& listing, std::size_t place);

// The place of each label.
using Labels = std::map<std::string_view, std::size_t>;

// Gives each branch its jump. One whose label is not there leaves the listing.
void resolve_labels(Listing& listing, const Labels& labels);

// Follows every change to the jumps.
void find_predecessors(Listing& listing);

}  // namespace cts::audit
