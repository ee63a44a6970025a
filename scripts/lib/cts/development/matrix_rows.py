"""The toolchains, architectures and variants that scripts/matrix covers."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Iterable

# The toolchains that scripts/current-rocm provides, and its options for each.
ROCM_OPTIONS = {"current": (), "hip6": ("--hip", "6.4")}


@dataclass(frozen=True)
class Row:
    name: str
    toolchain: str  # oldest: this machine's ROCm; nvidia; or one of ROCM_OPTIONS
    built_for: tuple[str, ...]
    runs_on: str | None  # None only builds
    variant: str = "default"
    level: str = "quick"
    flags: str = ""
    runtime: str = "own"  # hipsim's, or "rocm" for AMD's
    clang: int = 0  # another release than the toolchain's, which compiles the kernels at run time
    builds_with_clang: bool = False  # or the build does so, with that release
    compiler_flags: str = ""  # for that release, at run time
    targets: str = ""  # for the lowering checks, if not only the one that it runs on
    then_tests: tuple[str, ...] = ()  # files for pytest that need this row's toolchain or results
    scores_faults: bool = False  # runs scripts/fault-score in place of the suite


# Only the standard level tries every lane mask, which is what a scan has to get right.
_AT_STANDARD = ("oldest-gfx90a", "current-gfx942-dpp-unsafe", "current-gfx1100-dpp-unsafe")


def _rows(toolchain: str, targets: str, suffix: str = "", variant: str = "default",
          flags: str = "") -> list[Row]:
    """A row for each of the targets, all served by one fat binary."""
    built_for = tuple(targets.split())
    names = {target: f"{toolchain}-{target.partition(':')[0]}{suffix}" for target in built_for}
    return [Row(name, toolchain, built_for, target, variant,
                "standard" if name in _AT_STANDARD else "quick", flags)
            for target, name in names.items()]


_DPP_UNSAFE = "optimizer-dpp,unsafe-fp-atomics"
_DEFAULT_ROWS = _rows("current", "gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201",
                      flags="--offload-compress")
# conda-forge's clang does not look in /usr, and clang 20 cannot read the newest device libraries.
_CONDA_PATHS = "--rocm-path=/usr --rocm-device-lib-path=/usr/lib/llvm-20/lib/amdgcn/bitcode"
# Each has a build of its own, since CI runs only the first.
[_DPP_GFX942] = _rows("current", "gfx942:sramecc+:xnack-", "-dpp-unsafe", _DPP_UNSAFE)
_INVENTORY = "tests/catalog/test_inventory.py"
[_DPP_GFX1100] = _rows("current", "gfx1100", "-dpp-unsafe", _DPP_UNSAFE)
FAULT_ROW = replace(_DPP_GFX942, name="current-gfx942-faults", scores_faults=True)


def _as_hardware_too(rows: Iterable[Row]) -> list[Row]:
    """One row for each clang also checks that a real GPU would get no known wild pointer."""
    return [replace(row, then_tests=("tests/programs/test_on_hardware.py",))
            if row.runs_on == "gfx942" else row for row in rows]


# Compiling the kernels is most of the cost, so independent variants share a build. The iterative
# scan is the current ROCm's default, which the scan check confirms in each of those rows.
ROWS = (
    *_rows("oldest", "gfx90a"),
    *_rows("oldest", "gfx1030"),
    *_as_hardware_too(_rows("hip6", "gfx942 gfx1201")),
    *_as_hardware_too(replace(row, level="standard") for row in _DEFAULT_ROWS),
    *_as_hardware_too(
        replace(row, name=f"clang{clang}-{row.runs_on}", clang=clang, compiler_flags=flags)
        for clang, flags in ((20, _CONDA_PATHS), (23, ""), (24, ""))
        for row in _DEFAULT_ROWS if row.runs_on in ("gfx942", "gfx1201")),
    Row("clang24-built-gfx942", "current", ("gfx942",), "gfx942", clang=24, builds_with_clang=True,
        targets="gfx942,gfx1250", then_tests=("tests/reproducer/lost_release.py", _INVENTORY)),
    FAULT_ROW,
    replace(_DPP_GFX942, then_tests=("tests/programs/test_caught_bugs.py", _INVENTORY)),
    replace(_DPP_GFX942, name="current-gfx942-rocm-runtime", level="quick", runtime="rocm"),
    _DPP_GFX1100,
    replace(_DPP_GFX1100, name="current-gfx1100-rocm-runtime", level="quick", runtime="rocm"),
    *_rows("current", "gfx1151"),
    *_rows("current", "gfx1100", "-dpp-wave64", "optimizer-dpp,wave64"),
    *_rows("current", "gfx90a gfx1030", "-off-cumode", "optimizer-off,cumode"),
    *_rows("current", "gfx942 gfx1100", "-global-isel", "global-isel"),
    *_rows("current", "gfx90a", "-O0", "O0"),
    Row("current-build-only", "current", ("gfx908", "gfx950:sramecc+:xnack+"), None,
        "optimizer-iterative"),
    Row("nvidia", "nvidia", ("sm_90",), "sm_90", level="standard"),
)

# The oldest ROCm, and the newest with the DPP scan.
CI_ROWS = ("oldest-gfx90a", "current-gfx942-dpp-unsafe")
