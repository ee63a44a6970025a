#include "places.hpp"

#include <cstdlib>

#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::programs {
namespace {

std::string global_array(const Place& place, const Launch& launch) {
  return concat(place.space.is_variable ? launch.prefix : "", "all_", place.name);
}

std::string copy_array(const Place& place) { return "copies_of_" + place.name; }

std::string copy_loop(const Place& place, const Launch& launch, Text assignment) {
  return filled(
      concat("  for (int i = thread; i < $size; i += ", launch.threads, ") ", assignment, ";\n"),
      {{"$copy", copy_array(place) + "[instance * $size + i]"},
       {"$shared", "shared_" + place.name + "[i]"},
       {"$size", concat(place.elements())}});
}

}  // namespace

void fit_space(Choice<spaces>& space, bool is_within_block, const Dialect& dialect) {
  if (!dialect.has_shared_memory && contains(space->code, "$shared")) space = {};
  if (!is_within_block && space->reach != Reach::global) space = {};
}

unsigned Place::elements() const {
  constexpr unsigned spare = 16;
  return slots_per_array * std::abs(addressing.form->stride) + spare;
}

void Place::add_arrays(Launch& launch, unsigned instances, Bits fill) const {
  const std::size_t size = std::size_t{instances} * elements();
  launch.add(global_array(*this, launch), type, element_bytes,
             space.is_variable ? Array::Role::variable : Array::Role::argument, size, fill);
  if (reaches_shared()) {
    launch.add(copy_array(*this), type, element_bytes, Array::Role::argument, size, fill);
  }
}

std::string Place::array_with(unsigned slot, const Launch& launch) const {
  const bool is_shared = space.reach == Reach::shared || (reaches_shared() && slot % 2 != 0);
  return is_shared ? copy_array(*this) : global_array(*this, launch);
}

std::size_t Place::element_of(unsigned instance, unsigned slot) const {
  const int within = addressing.form->stride * static_cast<int>(slot) + addressing.form->shift;
  return std::size_t{instance} * elements() + within;
}

std::string Place::declarations(const Launch& launch) const {
  std::string text;
  if (contains(space.code, "$global")) {
    text += concat("  ", type, "* const ", name, " = ", global_array(*this, launch),
                   " + instance * ", elements(), ";\n");
  }
  if (contains(space.code, "$shared")) {
    text += concat("  SHARED ", type, " shared_", name, '[', elements(), "];\n");
  }
  return reaches_shared() ? text + copy_loop(*this, launch, "$shared = $copy") : text;
}

std::string Place::copy_back(const Launch& launch) const {
  return reaches_shared() ? "  SYNC();\n" + copy_loop(*this, launch, "$copy = $shared") : "";
}

std::string Place::address(Text slot, Text arm) const {
  const Text cast = addressing.index->value;
  std::string index = addressing.index.is_plainest() ? "$slot" : concat(cast, "($slot)");
  if (!addressing.offset.is_plainest()) {
    // An optimizer takes an int's sum apart only if the constant comes last.
    const std::string there = concat(" + ", addressing.offset->value);
    const std::string back = concat(" - ", cast, "(back)");
    index += addressing.index.is_plainest() ? back + there : there + back;
  }
  std::string code(space.code);
  while (contains(code, "{")) {
    const std::string array(between(code, "{", "}"));
    code = filled(code,
                  {{concat('{', array, '}'), filled(addressing.form->code, {{"$array", array}})}});
  }
  return filled(code, {{"$index", index},
                       {"$arm", std::string(arm)},
                       {"$mode", std::string(space.mode)},
                       {"$slot", std::string(slot)},
                       {"$type", std::string(type)},
                       {"$global", name},
                       {"$shared", "shared_" + name}});
}

}  // namespace cts::programs
