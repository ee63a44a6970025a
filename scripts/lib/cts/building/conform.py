"""Configures, builds and runs the suite, and prints a summary.

It uses an AMD GPU if the machine has one, and otherwise hipsim, the simulator.
"""

from __future__ import annotations

import argparse
import os
import re
from pathlib import Path

from cts.building.build import VARIANTS, Build
from cts.building.devices import choose_device
from cts.console import GREEN, Parser, Refusal, say
from cts.results.run_directory import RunDirectory
from cts.run import run_options
from cts.run.run_tests import run_tests
from cts.run.tree import Tree
from cts.tools import SOURCE_DIR, set_up

_DEVICE_NAMES = {"rocm": "an AMD GPU", "sim": "hipsim, a simulator", "nvidia": "an NVIDIA GPU"}
_AMD_ARCHITECTURE = r"gfx[0-9][0-9a-z-]+(:[a-z]+[+-])*"
_NVIDIA_ARCHITECTURE = r"sm_[0-9]+[a-z]?"


def _parser_of_places() -> Parser:
    parser = Parser("conform", f"{__doc__}{run_options.FILTER_HELP}",
                    f"Arguments after -- are passed to CMake.\n\n{run_options.EXIT_HELP}",
                    run_options.MANUAL)
    parser.add_argument("--build-dir", metavar="DIR", type=Path, default=SOURCE_DIR / "build",
                        help="where to build; default build/ in the source directory")
    run_options.add_results_dir(parser)
    parser.add_argument("--build-only", action="store_true", help="build, and run nothing")
    return parser


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _parser_of_places()
    add = parser.add_argument
    add("--device", choices=("auto", *_DEVICE_NAMES), default="auto",
        help="where the tests run: an AMD GPU (rocm), hipsim (sim) or an NVIDIA GPU (nvidia); "
        "the default, auto, uses hipsim only if the machine has no AMD GPU")
    add("--arch", default="",
        help="the architectures to build for, such as gfx90a,gfx942; hipsim simulates the first, "
        "or the one in $CTS_ARCH")
    variant = f"({'|'.join(VARIANTS)})"
    add("--variant", default="default",
        type=run_options.matching(f"{variant}(,{variant})*", f"made of {', '.join(VARIANTS)}"),
        help="build with flags that test another code path of the compiler; one or more of "
        f"these, separated by commas: {', '.join(VARIANTS)}")
    run_options.add_to(parser)
    return parser.parse_intermixed_args(arguments)


def _architectures(text: str, device: str) -> list[str]:
    pattern, example = ((_NVIDIA_ARCHITECTURE, "sm_90") if device == "nvidia"
                        else (_AMD_ARCHITECTURE, "gfx942"))
    names = re.split("[,;]", text) if text else []
    for name in names:
        if not re.fullmatch(pattern, name):
            raise Refusal(f"unknown architecture '{name}'; --device {device} takes "
                          f"names such as {example}")
    return names


def _run_directory(options: argparse.Namespace) -> RunDirectory:
    return RunDirectory((options.results_dir or options.build_dir / "results").resolve())


def main(arguments: list[str]) -> int:
    arguments = run_options.with_flags_attached(arguments)
    end = arguments.index("--") if "--" in arguments else len(arguments)
    arguments, cmake_arguments = arguments[:end], arguments[end + 1:]
    # A bad option or a failed build must not leave the last run's results standing.
    places, _ = _parser_of_places().parse_known_args(run_options.without_help(arguments))
    if not places.build_only and arguments == run_options.without_help(arguments):
        _run_directory(places).void_last_run()

    options = _parse(arguments)
    has_launcher = os.environ.get("CTS_LAUNCHER") or any(
        "CTS_LAUNCHER" in argument for argument in cmake_arguments)
    if options.runtime:
        if options.device not in ("auto", "sim"):
            raise Refusal(f"--runtime is for hipsim only, and not for --device {options.device}")
        options.device = "sim"
    device = choose_device(options.device, needs_gpu=not (options.build_only or has_launcher))
    if options.compiler or options.compiler_flags:
        cmake_arguments.insert(0, "-DCTS_BUILD_KERNELS=OFF")
    build = Build(options.build_dir.resolve(), device, _architectures(options.arch, device),
                  options.variant, cmake_arguments)
    why = ": this machine has no AMD GPU" if (options.device, device) == ("auto", "sim") else ""
    say(f"Building for {_DEVICE_NAMES[device]}{why}")

    environment = {**set_up(device), **run_options.variables(options)}
    build.configure(environment)
    build.build(environment)
    if options.build_only:
        say(f"Built for {_DEVICE_NAMES[device]}, in {build.directory}; nothing was run")
        return GREEN
    return run_tests(Tree(build.directory), _run_directory(options), options, environment)
