// Joins the sources of one or more APIs into the text of one program.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "negative.hpp"
#include "source.hpp"

namespace cts::negative {

enum class Calls { all, valid_only };

// Only the preprocessor knows what its conditions find, so the program has it say so, in warnings
// that start with these words.
namespace announcement {
inline constexpr std::string_view line_is_kept = "cts: this line is compiled";
inline constexpr std::string_view api_is_optional = "cts: this API is optional";
inline constexpr std::string_view release_is_new = "cts: this release is newer than those tested";
inline constexpr std::string_view any = "cts: ";
}  // namespace announcement

inline constexpr std::string_view prelude_label = "prelude.hip";

// Diagnostics name each API's copy of a source as if it were in a directory of that API's.
std::string label(const NegativeApi& api, const Source& source);

// Throws std::invalid_argument if `sources` lacks prelude.hip or one that an API names.
std::string program_text(std::span<const NegativeApi> apis, std::span<const Source> sources,
                         Calls calls);

}  // namespace cts::negative
