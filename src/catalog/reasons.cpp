#include "cts/catalog/reasons.hpp"

namespace cts {

std::string_view code_of(Reason reason) {
  switch (reason) {
    case Reason::none: break;
    case Reason::function_absent: return "function-absent";
    case Reason::no_clusters: return "no-clusters";
    case Reason::no_cooperative_launch: return "no-cooperative-launch";
    case Reason::no_peer: return "no-peer";
    case Reason::no_managed_memory: return "no-managed-memory";
    case Reason::no_link_atomics: return "no-link-atomics";
    case Reason::memory_unavailable: return "memory-unavailable";
    case Reason::not_promised: return "not-promised";
    case Reason::never_met: return "never-met";
    case Reason::no_compiler: return "no-compiler";
    case Reason::built_in_kernel: return "built-in-kernel";
    case Reason::no_hiprtc: return "no-hiprtc";
    case Reason::no_rules: return "no-rules";
    case Reason::option_absent: return "option-absent";
    case Reason::headers_unusable: return "headers-unusable";
    case Reason::unreadable_code: return "unreadable-code";
    case Reason::could_harm_gpu: return "could-harm-gpu";
    case Reason::other: return "other";
    case Reason::unconfirmed: return "unconfirmed";
    case Reason::not_gated_right: return "not-gated-right";
    case Reason::not_gated_wrong: return "not-gated-wrong";
    case Reason::unspecified: return "unspecified";
    case Reason::diagnostic_changed: return "diagnostic-changed";
    case Reason::header_warning: return "header-warning";
    case Reason::unknown_scope: return "unknown-scope";
    case Reason::not_timed: return "not-timed";
    case Reason::without_model: return "without-model";
  }
  return {};
}

}  // namespace cts
