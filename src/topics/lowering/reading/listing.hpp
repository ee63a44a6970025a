// A kernel's assembly, AMDGPU or PTX, reduced to what the rules need.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "cts/words.hpp"
#include "topics/lowering/probes/probe.hpp"

namespace cts::lowering {

// What AMDGPU's waits count. Where vector stores have no counter of their own, they use `vector`.
enum class Counter { vector, vector_store, shared, scalar, async, tensor };

// It refers to the text that it was read from.
struct Instruction {
  enum class Kind {
    other,
    load,
    store,
    atomic,
    write_back,
    invalidate,
    fence,
    barrier,
    transfer,
    call,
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
  std::vector<std::size_t> successors;

  [[nodiscard]] bool is_access() const { return kind >= Kind::load && kind <= Kind::atomic; }
};

using Listing = std::vector<Instruction>;
using Places = std::vector<std::size_t>;

enum class Syntax { amdgpu, ptx };

// The text of each kernel in a file of assembly, by name.
std::map<std::string_view, std::string_view> kernels_in(std::string_view file, Syntax syntax);

// A comment in AMDGPU assembly. The accesses before it fetch the kernel's arguments.
inline constexpr std::string_view start_marker = "; the probe starts";

// Throws std::out_of_range for a branch to a label that is not there.
Listing read_listing(std::string_view body, Syntax syntax);

Instruction read_amdgpu_instruction(std::string_view text);
Instruction read_ptx_instruction(std::string_view text);

// Of an AMDGPU instruction. PCIe carries only integer add, swap and compare-and-swap.
bool needs_more_than_pcie(const Instruction& instruction);
bool works_on_floats(const Instruction& atomic);

Scope ptx_scope(const Instruction& instruction);

Places accesses(const Listing& listing, Instruction::Kind kind, Space space, unsigned width);

// The instructions that the probe's access became. There can be one for each address space.
Places atomics_of(const Probe& probe, const Listing& listing);

}  // namespace cts::lowering
