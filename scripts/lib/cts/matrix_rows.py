"""The toolchains, architectures and variants that scripts/matrix covers."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    name: str
    toolchain: str  # oldest: this machine's ROCm; current: scripts/current-rocm; nvidia
    built_for: tuple[str, ...]
    runs_on: str | None  # None only builds
    variant: str = "default"
    level: str = "quick"
    flags: str = ""


_OLDEST = ("gfx90a", "gfx1030")
_CURRENT = ("gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201")
_AT_STANDARD = ("oldest-gfx90a", "current-gfx942", "current-gfx1100")


def _architecture_rows(toolchain: str, architectures: tuple[str, ...], flags: str) -> list[Row]:
    """One fat binary serves them all."""
    names = {architecture: f"{toolchain}-{architecture}" for architecture in architectures}
    return [Row(name, toolchain, architectures, architecture, flags=flags,
                level="standard" if name in _AT_STANDARD else "quick")
            for architecture, name in names.items()]


def _variant_rows(variant: str, *architectures: str) -> list[Row]:
    return [Row(f"current-{architecture}-{variant}", "current", (architecture,), architecture,
                variant) for architecture in architectures]


ROWS = (
    *_architecture_rows("oldest", _OLDEST, ""),
    *_architecture_rows("current", _CURRENT, "--offload-compress"),
    *_variant_rows("optimizer-dpp", "gfx942", "gfx1100"),
    *_variant_rows("optimizer-off", "gfx90a", "gfx1201"),
    *_variant_rows("unsafe-fp-atomics", "gfx90a", "gfx1100"),
    *_variant_rows("cumode", "gfx90a", "gfx1030"),
    *_variant_rows("O0", "gfx90a"),
    *_variant_rows("optimizer-iterative", "gfx90a", "gfx1201"),
    Row("current-build-only", "current", ("gfx908", "gfx950", "gfx942:sramecc+:xnack-"), None),
    Row("nvidia", "nvidia", ("sm_90",), "sm_90", level="standard"),
)

# Both ROCm releases, both wave sizes, the DPP scan, and the NVIDIA build.
CI_ROWS = ("oldest-gfx90a", "oldest-gfx1030", "current-gfx1100-optimizer-dpp", "nvidia")
