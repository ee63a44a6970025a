"""Configures and builds the suite in a directory that may last have held another build."""

from __future__ import annotations

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Mapping, Sequence

from cts.console import Refusal
from cts.tools import SOURCE_DIR, cores, first_error, run_logged

VARIANTS = ("default", "optimizer-off", "optimizer-iterative", "optimizer-dpp",
            "unsafe-fp-atomics", "cumode", "wave64", "global-isel", "O0")
# The project's own builds all use these, and so share their cached objects.
DEVELOPER_ARGUMENTS = ("-DCTS_WARNINGS_AS_ERRORS=ON", "-DCTS_BUILD_SELF_TESTS=ON")
# CMake reads these on the first configure only.
_SETTING_VARIABLES = ("CXX", "CXXFLAGS", "LDFLAGS", "HIPCXX", "HIPFLAGS", "ROCM_PATH", "CUDACXX",
                      "CUDAFLAGS", "CUDAToolkit_ROOT", "CUDA_PATH", "CMAKE_PREFIX_PATH",
                      "CMAKE_CXX_COMPILER_LAUNCHER", "CTS_CRASH_CACHE_DIR")


@dataclass(frozen=True)
class Build:
    directory: Path
    device: str
    architectures: Sequence[str] = ()
    variant: str = "default"
    cmake_arguments: Sequence[str] = ()

    @property
    def executable(self) -> Path:
        return self.directory / "bin" / "hip-atomics-cts"

    def cache(self) -> dict[str, str]:
        path = self.directory / "CMakeCache.txt"
        lines = path.read_text(errors="replace").splitlines() if path.exists() else []
        return {line.partition(":")[0]: line.partition("=")[2] for line in lines
                if "=" in line and line[0] not in "#/"}

    def _definitions(self) -> list[str]:
        definitions = [f"-DCTS_DEVICE={self.device}", f"-DCTS_VARIANT={self.variant}"]
        if self.architectures:
            language = "CUDA" if self.device == "nvidia" else "HIP"
            names = ";".join(name.removeprefix("sm_") for name in self.architectures)
            definitions.append(f"-DCMAKE_{language}_ARCHITECTURES={names}")
        return [*definitions, *self.cmake_arguments]

    def _check_directory(self) -> None:
        if (self.directory / "CMakeLists.txt").exists():
            raise Refusal(f"{self.directory} is a source directory; choose another --build-dir")
        project = self.cache().get("CMAKE_PROJECT_NAME", "hip-atomics-cts")
        if project != "hip-atomics-cts":
            raise Refusal(f"{self.directory} holds a build of {project}; "
                          "choose another --build-dir")
        self.directory.mkdir(parents=True, exist_ok=True)

    def _compilers(self) -> dict[str, int]:
        """Tells apart two compilers at one path, as after an upgrade or in another root."""
        cache = self.cache()
        paths = (cache.get(f"CMAKE_{language}_COMPILER") for language in ("CXX", "HIP", "CUDA"))
        return {path: os.stat(path).st_mtime_ns for path in paths if path and os.path.exists(path)}

    def _forget_configuration(self) -> None:
        """What `cmake --fresh` does, in releases that lack it too. Objects stay."""
        cache = self.directory / "CMakeCache.txt"
        if cache.exists():
            cache.unlink()
            shutil.rmtree(self.directory / "CMakeFiles", ignore_errors=True)

    def _run(self, activity: str, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        log = self.directory / f"{activity}.log"
        if not run_logged(activity, ["cmake", *arguments], log, environment):
            raise Refusal(f"{activity} failed: {first_error(log)}\nThe whole output is in {log}")

    def configure(self, environment: Mapping[str, str]) -> None:
        self._check_directory()
        stamp = self.directory / "conform-settings.json"
        try:
            last = json.loads(stamp.read_text())
        except (OSError, ValueError):
            last = {}
        path = environment.get("PATH")
        settings = [str(SOURCE_DIR), str(self.directory), shutil.which("cmake", path=path),
                    self._definitions(), [environment.get(name) for name in _SETTING_VARIABLES]]
        known_compilers = last.get("compilers", {})
        replaced = any(known_compilers.get(compiler, modified) != modified
                       for compiler, modified in self._compilers().items())
        cache = self.cache()
        # Someone may have run cmake here since, with a preset for instance.
        if last.get("settings") == settings and last.get("cache") == cache and not replaced:
            return

        self._forget_configuration()
        generator = []
        chosen = any(argument.startswith("-G") for argument in self.cmake_arguments)
        if not chosen and "CMAKE_GENERATOR" not in environment and shutil.which("ninja", path=path):
            generator = ["-GNinja"]
        self._run("configuring", ["-S", str(SOURCE_DIR), "-B", str(self.directory), *generator,
                                  *self._definitions()], environment)
        compilers = self._compilers()
        if any(known_compilers.get(name, time) != time for name, time in compilers.items()):
            self.build(environment, ["clean"])
        stamp.write_text(json.dumps({"settings": settings, "cache": self.cache(),
                                     "compilers": {**known_compilers, **compilers}}))

    def build(self, environment: Mapping[str, str],
              targets: Sequence[str] = ("cts-suite",)) -> None:
        jobs = environment.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(cores())
        self._run("building", ["--build", str(self.directory), "--parallel", jobs,
                               "--target", *targets], environment)
