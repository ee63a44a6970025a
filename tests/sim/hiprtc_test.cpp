// hipRTC under hipsim's own runtime.
#include <string>
#include <vector>

#include "support.hpp"

// After support.hpp, which has to include <chrono> before HIP's headers.
#include <hip/hiprtc.h>

namespace {

// The source needs an option, which shows that the program's own are passed on.
std::string compile_at_run_time(std::vector<const char*> options) {
  options.push_back("-DNAME=empty");
  hiprtcProgram program = nullptr;
  REQUIRE(hiprtcCreateProgram(&program, R"(extern "C" __global__ void NAME() {})", "empty", 0,
                              nullptr, nullptr) == HIPRTC_SUCCESS);
  REQUIRE(hiprtcCompileProgram(program, static_cast<int>(options.size()), options.data()) ==
          HIPRTC_SUCCESS);
  std::size_t size = 0;
  REQUIRE(hiprtcGetCodeSize(program, &size) == HIPRTC_SUCCESS);
  std::string code(size, '\0');
  REQUIRE(hiprtcGetCode(program, code.data()) == HIPRTC_SUCCESS);
  REQUIRE(hiprtcDestroyProgram(&program) == HIPRTC_SUCCESS);
  return code;
}

}  // namespace

TEST_CASE("hipRTC compiles for the simulated device, unless it is given another") {
  hipModule_t module = nullptr;
  hipFunction_t function = nullptr;
  REQUIRE_HIP(hipModuleLoadData(&module, compile_at_run_time({}).data()));
  CHECK(hipModuleGetFunction(&function, module, "empty") == hipSuccess);
  CHECK(compile_at_run_time({"--gpu-architecture=gfx906"}).find("amdhsa--gfx906") !=
        std::string::npos);
}
