#include <catch2/catch_test_macros.hpp>
#include <fstream>

#include "cts/compiler/kernel_modules.hpp"
#include "cts/words.hpp"
#include "scratch.hpp"

namespace cts {
namespace {

using Steps = std::vector<std::pair<std::size_t, std::size_t>>;

TEST_CASE("A repair that the compiler rejects does not stop the later ones") {
  const Compiler compiler = compiler_under_test(build_toolchain(), "gfx90a", 0);
  const Repair repairs[] = {
      {.name = "rejected", .back_end_flags = "-mllvm -no-such-option"},
      {.name = "invalid", .edit_ir = [](const std::string& ir) { return ir + "nonsense"; }},
      {.name = "sound",
       .edit_assembly = [](const std::string& code) { return code + "; mended"; }}};
  const Finished code = Stages(compiler).assembly(
      {"__attribute__((global)) void empty() {}", compiler.flags, Headers::none}, repairs);
  CHECK(code.status == 0);
  CHECK(contains(code.output, "s_endpgm"));
  CHECK(code.output.ends_with("; mended"));
}

TEST_CASE("Trouble with one piece leaves the others built and cached") {
  const Scratch scratch;
  setenv("CTS_TOOLS_DIR", scratch.path.c_str(), 1);
  Toolchain tested = build_toolchain();
  tested.compiler_path = scratch.path + "/clang";
  std::ofstream(tested.compiler_path)
      << "#!/bin/sh\nsource=$(cat)\n"
      << "case $source in *collective::register_keys*) [ -e \"$0.mended\" ] || exit 137;; esac\n"
      << "printf '%s\\n' \"$source\" | \"" << build_toolchain().compiler_path << "\" \"$@\"\n";
  std::filesystem::permissions(tested.compiler_path, std::filesystem::perms::owner_all);
  const Compiler compiler = compiler_under_test(tested, "gfx90a", 0);

  const KernelId troubled{"collective", 4};
  const KernelId sound{"values",
                       key_of({.api = Api::api___hip_atomic_fetch_add, .type = Type::u32})};
  // Where the compiler has no flags for any memory, this one shares the other's cache.
  const KernelId twin{sound.topic, sound.key, sound.headers, true};
  Steps steps;
  const auto compile = [&] {
    steps.clear();
    return compile_kernels(
        compiler, {troubled, sound, twin}, SOURCE_DIR,
        [&](std::size_t done, std::size_t all) { steps.emplace_back(done, all); });
  };

  auto kernels = compile();
  CHECK(contains(kernels[troubled].trouble, "was killed"));
  CHECK(!kernels[troubled].obstacle);
  CHECK(kernels[sound].trouble.empty());
  CHECK(std::filesystem::exists(kernels[sound].module));
  CHECK(kernels[twin].symbol == kernels[sound].symbol);

  std::ofstream(tested.compiler_path + ".mended").close();
  kernels = compile();
  CHECK(steps == Steps{{0, 1}, {1, 1}});
  CHECK(std::filesystem::exists(kernels[troubled].module));
}

}  // namespace
}  // namespace cts
