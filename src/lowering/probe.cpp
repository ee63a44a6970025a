#include "probe.hpp"

#include "cts/case_words.hpp"

namespace cts::lowering {

bool Probe::releases() const {
  const bool writes =
      fence != nullptr ? operation() == Operation::store : operation() != Operation::load;
  return writes && is_release(access.order);
}

bool Probe::acquires() const {
  if (operation() == Operation::store || (fence != nullptr && follows_store())) return false;
  return is_acquire(access.order) || is_acquire(access.failure_order);
}

// A read-modify-write is known by its mnemonic, and its loop may start with a load of 32 bits.
unsigned Probe::width_before() const {
  return info(access.api).is_load_or_store() && width() == 8 ? 32 : 8;
}

unsigned Probe::width_after() const {
  return info(access.api).is_load_or_store() && width() == 16 ? 32 : 16;
}

std::string name_of_call(const KernelSpec& call) {
  std::string name = "scope=";
  name.append(word_for(call.scope)).append(" order=").append(word_for(call.order));
  if (info(call.api).returns_flag()) name.append(" failure=").append(word_for(call.failure_order));
  if (call.weak) name += " weak";
  if (call.is_volatile) name += " volatile";
  return name;
}

std::string name_of(const Probe& probe) {
  constexpr std::string_view arounds[] = {"nothing",      "global", "shared", "global-store",
                                          "shared-store", "itself", "loop"};
  const KernelSpec& access = probe.access;
  std::string name;
  if (probe.fence == nullptr) {
    name.append("type=").append(info(access.type).name);
  } else if (info(access.api).is_load_or_store()) {
    name = probe.operation() == Operation::load ? "with=load" : "with=store";
  } else {
    name = "with=add";
  }
  name.append(" ").append(name_of_call(access)).append(" space=").append(word_for(access.space));
  if (access.shape != Shape::per_lane) name += " shape=uniform";
  if (probe.identity_operand) name += " operand=identity";
  if (access.discards) name += " result=discarded";
  return name.append(" around=").append(arounds[static_cast<int>(probe.around)]);
}

}  // namespace cts::lowering
