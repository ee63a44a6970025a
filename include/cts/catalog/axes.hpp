// The axes that several topics share, and how case names spell their values. Users' filters and
// known-issues files hold these words, so they never change.
#pragma once

#include <cstdint>
#include <string_view>

namespace cts {

// From the narrowest to the widest.
enum class Scope : std::uint8_t { singlethread, wavefront, workgroup, cluster, agent, system };
enum class Order : std::uint8_t { relaxed, consume, acquire, release, acq_rel, seq_cst };
// A buffer is global memory behind a fat pointer, of AMDGPU's address space 7. No built kernel has
// one, so it is not among `all_spaces`.
enum class Space : std::uint8_t { global, shared, generic, buffer };

inline constexpr Scope all_scopes[] = {Scope::singlethread, Scope::wavefront, Scope::workgroup,
                                       Scope::cluster,      Scope::agent,     Scope::system};
inline constexpr Order all_orders[] = {Order::relaxed, Order::consume, Order::acquire,
                                       Order::release, Order::acq_rel, Order::seq_cst};
inline constexpr Space all_spaces[] = {Space::global, Space::shared, Space::generic};

constexpr bool is_release(Order order) {
  return order == Order::release || order == Order::acq_rel || order == Order::seq_cst;
}

constexpr bool is_acquire(Order order) {
  return order != Order::relaxed && order != Order::release;
}

// How the memory was allocated.
enum class Memory {
  device,
  fine_grained,
  host_coherent,
  host_noncoherent,
  host_registered,
  device_variable,
  managed,
  managed_prefetched,
};

constexpr bool is_managed(Memory memory) {
  return memory == Memory::managed || memory == Memory::managed_prefetched;
}

// Who works on that memory at once.
enum class Parties { one_kernel, two_streams, host_and_gpu, peers, host_and_peers };

constexpr bool has_host(Parties parties) {
  return parties == Parties::host_and_gpu || parties == Parties::host_and_peers;
}

constexpr bool has_peer(Parties parties) {
  return parties == Parties::peers || parties == Parties::host_and_peers;
}

std::string_view word_for(Scope scope);
std::string_view word_for(Order order);
std::string_view word_for(Space space);
std::string_view word_for(Memory memory);
std::string_view word_for(Parties parties);

}  // namespace cts
