// How case names spell the axes that several topics share.
#pragma once

#include <string_view>

#include "cts/case.hpp"

namespace cts {

std::string_view word_for(Scope scope);
std::string_view word_for(Order order);
std::string_view word_for(Space space);
std::string_view word_for(Pattern pattern);
std::string_view word_for(Memory memory);

}  // namespace cts
