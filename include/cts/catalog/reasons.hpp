// Why a case skipped, or why its pass has a note. Tools go by these codes, never by a message.
#pragma once

#include <string_view>

namespace cts {

// docs/results.md explains each.
enum class Reason {
  none,
  // Skips.
  function_absent,
  no_clusters,
  no_cooperative_launch,
  no_peer,
  no_managed_memory,
  no_link_atomics,
  memory_unavailable,
  not_promised,
  not_gated_wrong,
  never_met,
  no_compiler,
  built_in_kernel,
  no_hiprtc,
  no_rules,
  option_absent,
  headers_unusable,
  unreadable_code,
  could_harm_gpu,
  other,
  // Notes.
  unconfirmed,
  not_gated_right,
  unspecified,
  diagnostic_changed,
  header_warning,
  unknown_scope,
  not_timed,
  without_model,
};

std::string_view code_of(Reason reason);

}  // namespace cts
