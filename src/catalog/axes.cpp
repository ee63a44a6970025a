#include "cts/catalog/axes.hpp"

namespace cts {
namespace {

// Each in the order of its enumeration.
constexpr std::string_view scopes[] = {"singlethread", "wavefront", "workgroup",
                                       "cluster",      "agent",     "system"};
constexpr std::string_view orders[] = {"relaxed", "consume", "acquire",
                                       "release", "acq_rel", "seq_cst"};
constexpr std::string_view spaces[] = {"global", "shared", "generic", "buffer"};
constexpr std::string_view memories[] = {"device",           "fine-grained",      "host-coherent",
                                         "host-noncoherent", "host-registered",   "device-variable",
                                         "managed",          "managed-prefetched"};
constexpr std::string_view party_words[] = {"one-kernel", "two-streams", "host-and-gpu", "peers",
                                            "host-and-peers"};

}  // namespace

std::string_view word_for(Scope scope) { return scopes[static_cast<int>(scope)]; }
std::string_view word_for(Order order) { return orders[static_cast<int>(order)]; }
std::string_view word_for(Space space) { return spaces[static_cast<int>(space)]; }
std::string_view word_for(Memory memory) { return memories[static_cast<int>(memory)]; }
std::string_view word_for(Parties parties) { return party_words[static_cast<int>(parties)]; }

}  // namespace cts
