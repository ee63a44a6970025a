// Gives the checker sources whose expectations are wrong in each way, and the real hipRTC.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <map>

#include "program.hpp"

namespace cts::negative {
namespace {

// Every source but the prelude gets an API of its own name, so one compilation serves them all.
constexpr EmbeddedFile sources[] = {
    {"right.hip",
     "__global__ void KERNEL(int* p) {\n"
     "  LOAD(p, __ATOMIC_ACQUIRE);  // valid\n"
     "  LOAD(1, __ATOMIC_ACQUIRE);  // error: not-a-pointer\n"
     "  LOAD(p, __ATOMIC_RELEASE);  // warning: order\n"
     "#if 0  // never\n"
     "  LOAD(2, __ATOMIC_ACQUIRE);  // valid\n"
     "#endif\n"
     "}\n"},
    {"windows.hip",
     "\xef\xbb\xbf#define TWO \\\r\n"
     "  2\r\n"
     "__global__ void KERNEL(int* p) {\r\n"
     "  LOAD(TWO, 0);  // error: not-a-pointer\r\n"
     "}"},
    {"missing.hip", "__global__ void KERNEL(int* p) {\n  LOAD(p, 0);  // error: scope\n}"},
    {"kind.hip", "__global__ void KERNEL() {\n  LOAD(1, 0);  // error: scope\n}"},
    {"severity.hip", "__global__ void KERNEL(int* p) {\n  LOAD(p, 3);  // error: order\n}"},
    {"invalid.hip", "__global__ void KERNEL() {\n  LOAD(1, 0);  // valid\n}"},
    {"warned.hip", "__global__ void KERNEL(int* p) {\n  LOAD(p, 3);  // valid\n}"},
    {"twice.hip",
     "__global__ void KERNEL(int* p) {\n  LOAD(1, 0); LOAD(p, 3);  // error: not-a-pointer\n}"},
    // As many errors as expected, and of the right kind.
    {"shifted.hip",
     "__global__ void KERNEL(int* p) {\n  LOAD(p, 0);  // error: not-a-pointer\n  LOAD(1, 0);\n}"},
    {"gained.hip", "__global__ void KERNEL(int* p) {\n  LOAD(p, 0);  // error: scope, for now\n}"},
    {"reworded.hip",
     "__global__ void KERNEL() {\n  static_assert(false, \"\");  // error: scope\n}"},
    {"vanished.hip", "__global__ void KERNEL(int* p) {\n  ATOMIC(p);  // valid\n}"},
    {"left_out.hip",
     "__global__ void KERNEL(int* p) {\n#if 0  // never\n  LOAD(p, 0);  // valid\n#endif\n}"},
    {"optional.hip", "__global__ void KERNEL(int* p) {\n  ATOMIC(p);  // valid\n}"},
};

Program program_with(std::string_view prelude) {
  std::vector<EmbeddedFile> files = {{"prelude.hip", prelude}};
  std::vector<NegativeApi> apis;
  for (const EmbeddedFile& file : sources) {
    const std::string name(file.name.substr(0, file.name.find('.')));
    files.push_back(file);
    apis.push_back({
        .name = name,
        .family = "builtin",
        .macros = "#define LOAD(p, order) __hip_atomic_load(p, order, __HIP_MEMORY_SCOPE_AGENT)\n",
        .sources = {name},
        .required = name == "optional" ? "0" : "1",
        .absence = "not in this release",
    });
  }
  return {apis, files, hiprtc_compiler("gfx90a", BuiltinHeader::needed)};
}

std::string word_for(const Outcome& outcome) {
  if (outcome.status == Outcome::Status::skip) return "skip";
  if (outcome.status == Outcome::Status::pass) return outcome.message.empty() ? "pass" : "note";
  const std::map<FailureKind, std::string> words = {
      {FailureKind::missing_diagnostic, "missing"},
      {FailureKind::unexpected_diagnostic, "unexpected"},
      {FailureKind::missing_api, "no-api"},
      {FailureKind::nothing_ran, "not-reached"},
  };
  return words.at(outcome.kind);
}

// A word for each marked line, and a last one for all other lines.
std::string results(Program& program, const std::string& api) {
  std::string words;
  for (const NegativeCase& one : program.cases_of(api)) {
    words += (words.empty() ? "" : " ") + word_for(one.check());
  }
  return words;
}

TEST_CASE("Each line must get its own diagnostic and no other", "[hiprtc]") {
  Program program = program_with("#define NEW_RELEASE 0");
  CHECK(results(program, "right") == "pass pass pass skip pass");
  CHECK(results(program, "windows") == "pass pass");
  CHECK(results(program, "missing") == "missing pass");
  CHECK(results(program, "kind") == "unexpected pass");
  CHECK(results(program, "severity") == "unexpected pass");
  CHECK(results(program, "invalid") == "unexpected pass");
  CHECK(results(program, "warned") == "unexpected pass");
  CHECK(results(program, "twice") == "unexpected pass");
  CHECK(results(program, "shifted") == "missing unexpected");
  CHECK(results(program, "gained") == "missing pass");
  CHECK(results(program, "reworded") == "unexpected pass");
  CHECK(results(program, "vanished") == "no-api pass");
  CHECK(results(program, "optional") == "skip skip");
  CHECK(program.cases_of("missing").front().check().message ==
        "rtc_negative/missing.hip:2 with missing: expected error (scope), got none");
}

TEST_CASE("A new release may reword, and accept what was refused for now", "[hiprtc]") {
  Program program = program_with("#define NEW_RELEASE 1");
  CHECK(results(program, "gained") == "note pass");
  CHECK(results(program, "reworded") == "note pass");
  CHECK(results(program, "missing") == "missing pass");
  CHECK(results(program, "kind") == "unexpected pass");
  CHECK(results(program, "severity") == "unexpected pass");
  CHECK(results(program, "invalid") == "unexpected pass");
}

TEST_CASE("An API's control does not depend on another's", "[hiprtc]") {
  Program program = program_with("#define NEW_RELEASE 0");
  CHECK(word_for(program.check_control("right")) == "pass");
  CHECK(word_for(program.check_control("invalid")) == "unexpected");
  CHECK(word_for(program.check_control("warned")) == "unexpected");
  CHECK(word_for(program.check_control("vanished")) == "no-api");
  CHECK(word_for(program.check_control("optional")) == "skip");
}

TEST_CASE("Silence about no call is no pass", "[hiprtc]") {
  Program program = program_with("#define NEW_RELEASE 0");
  CHECK(results(program, "left_out") == "skip skip");
  CHECK(word_for(program.check_control("left_out")) == "skip");
  CHECK(program.check_control("left_out").message == "never");
}

TEST_CASE("The project's sources find a builtin that every target has", "[hiprtc]") {
  const NegativeApi& api =
      *std::ranges::find(negative_apis(), "__builtin_amdgcn_ds_faddf", &NegativeApi::name);
  Program program({api}, negative_sources(), hiprtc_compiler("gfx90a", BuiltinHeader::needed));
  CHECK(results(program, api.name).starts_with("pass pass pass "));
  CHECK(word_for(program.check_control(api.name)) == "pass");
}

TEST_CASE("Silence from a compiler that gave up is no pass", "[hiprtc]") {
  Program program = program_with("#include <no_such_header>");
  CHECK(results(program, "right") == "not-reached not-reached not-reached skip unexpected");
  CHECK(word_for(program.check_control("right")) == "unexpected");
}

TEST_CASE("A control must give code, and an expected error must not") {
  const EmbeddedFile files[] = {{"prelude.hip", ""}, {"a.hip", "call;  // error: scope"}};
  const NegativeApi api = {.name = "api", .family = "builtin", .macros = "", .sources = {"a"}};
  const auto answering = [&](const Compilation& answer) {
    return Program({api}, files, [answer](const std::string& /*text*/) { return answer; });
  };
  const std::string kept = "api/a.hip:1:1: warning: " + std::string(announcement::line_is_kept);
  CHECK(word_for(answering({true, kept}).check_control("api")) == "pass");
  CHECK(word_for(answering({false, kept}).check_control("api")) == "unexpected");
  CHECK(word_for(answering({true, ""}).check_control("api")) == "not-reached");

  const std::string log = kept + "\napi/a.hip:1:1: error: scope argument is invalid\n";
  Program refusing = answering({false, log});
  Program accepting = answering({true, log});
  CHECK(results(refusing, "api") == "pass pass");
  CHECK(results(accepting, "api") == "missing pass");
}

}  // namespace
}  // namespace cts::negative
