"""Acts as clang's driver and back end on sources that list kernels: "KEY [MISHAP ARCHITECTURE]"."""

import os
import re
import signal
import sys
from pathlib import Path

arguments = sys.argv[1:]
with open(Path(__file__).with_name("calls.log"), "a") as log:
    print(*arguments, file=log)


def after(option):
    return arguments[arguments.index(option) + 1]


def compile_code(code, architectures, optimizes, generates):
    for architecture in [] if "--mended" in arguments else architectures:
        if generates and f"crash {architecture}" in code:
            os.kill(os.getpid(), signal.SIGSEGV)
        if generates and (named := re.search(rf"@(\w+).*\n.*named {architecture}", code)):
            sys.exit(f"Stack dump:\n2. Running pass 'ISel' on function '@{named[1]}'")
        if generates and f"named {architecture}" in code:
            sys.exit("Stack dump:")
        if generates and f"unsupported {architecture}" in code:
            sys.exit("error: unsupported atomic")
        if optimizes and f"optimizer {architecture}" in code:
            sys.exit("PLEASE submit a bug report")
        if f"memory {architecture}" in code:
            sys.exit("error: unable to execute command: Killed\ncommand failed due to signal")


def driver():
    architectures = re.findall(r"--offload-arch=(\S+)", " ".join(arguments))
    source = next(argument for argument in arguments if argument.endswith(".hip"))
    text = Path(source).read_text()
    header = Path(after("-include")).read_text() if "-include" in arguments else ""
    left_out = re.findall(r"\d+", header.partition("\n")[0])
    lines = [line for line in text.splitlines()
             if line.split()[0] not in left_out and "CTS_CRASHED_UNIT" not in header]
    if "-###" in arguments:
        mended = ["--mended"] if "--mended" in arguments else []
        job = [after("--self"), "-cc1", *mended, "-target-cpu", architectures[0], "-x", "hip", "x"]
        print("", *(f'"{word}"' for word in job), file=sys.stderr)
    elif "-E" in arguments:
        print(text)
    elif "typo" in text:
        sys.exit("unit.hip:1:1: error: unknown type name 'typo'")
    elif "-emit-llvm" in arguments:
        compile_code(text, architectures, "-disable-llvm-passes" not in arguments, False)
        for line in lines:
            key = line.split()[0]
            name = f"_ZN3cts6values13atomic_kernelILm{key}EEEvv" if key.isdigit() else key
            print(f"define void @{name}() {{\n  {line}\n}}")
    else:
        compile_code("\n".join(lines), architectures, True, True)
        Path(after("-o")).write_text(header)


if "-cc1" in arguments:
    compile_code(sys.stdin.read(), [after("-target-cpu")],
                 "-disable-llvm-passes" not in arguments, True)
else:
    driver()
