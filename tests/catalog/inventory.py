"""Asks a toolchain what it has that synchronizes: whatever becomes an atomic, a fence, a barrier, a
wait or a transfer to shared memory in its LLVM IR."""

import re
import subprocess
from pathlib import Path

# Between them, these have every builtin.
TARGETS = ("gfx1250", "gfx950", "gfx1201", "gfx1100", "gfx1030", "gfx906")
SYNCHRONIZES = re.compile(
    r"^\s+(?:%\S+ = )?(?:atomicrmw|cmpxchg|fence|load atomic|store atomic) |call .*@llvm\.amdgcn\."
    r"[\w.]*(?:atomic|barrier|wait|asyncmark|monitor|gws|append|consume|\.lds|ds\.f[am])")
# What malloc, printf and assert are made of. Their atomics are the runtime's own affair.
SERVICES = re.compile(r"__ockl_(dm_|devmem|f?printf|hostcall)")
HEADERS = """
#include <hip/hip_runtime.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#endif
"""
# Any converts to whatever a parameter has, and is a constant if that is an integer.
PRELUDE = """
#define DEVICE extern "C" __attribute__((device))
template <class T> __attribute__((device)) T make();
template <int n> struct Any {
  template <class T> constexpr __attribute__((device)) operator T() const {
    if constexpr (__is_integral(T)) return n; else return make<T>();
  }
};
"""
# A builtin that checks its own arguments needs real ones. Each is tried as the first, then as the
# others but the last, and then as the last.
GUESSES = [
    ("Any<0>{}", "Any<0>{}", "Any<0>{}"), ("Any<4>{}", "Any<4>{}", "Any<4>{}"),
    ("Any<0>{}", "Any<1>{}", "Any<0>{}"), ("Any<5>{}", "Any<5>{}", '"agent"'),
    ("make<int*>()", "0", "0"), ("make<int*>()", "0", "2"), ("make<float*>()", "0", "0"),
    ("make<_Atomic int*>()", "0", "0"), ("make<_Atomic int*>()", "0", "2"),
    ("make<float>()", "make<float>()", "make<float>()"), ("make<double*>()", "0", "0")]
OPERATORS = {
    "read": "*to = *cell", "assign": "*cell = 1", "pre_increment": "++*cell",
    "pre_decrement": "--*cell", "post_increment": "(*cell)++", "post_decrement": "(*cell)--",
    **{f"{name}_assign": f"*cell {sign}= *to" for name, sign in {
        "add": "+", "sub": "-", "mul": "*", "div": "/", "rem": "%", "and": "&", "or": "|",
        "xor": "^", "shl": "<<", "shr": ">>"}.items()}}


def run(command, source, *more):
    return subprocess.run([*command, "-x", "hip", "--cuda-device-only", "-std=c++20", "-w",
                           "-ferror-limit=0", "-fno-caret-diagnostics", "-fno-crash-diagnostics",
                           "-S", "-o", "-", *more, "-"],
                          input=source, capture_output=True, text=True)


def bare(compiler, target):
    return [compiler, "-nogpuinc", "-nogpulib", f"--offload-arch={target}"]


def functions_in(ir):
    """Each function's callees, and whether it synchronizes by itself."""
    found = {}
    for name, body in re.findall(r'^define [^@]*@"?([^"(]+)"?\(.*?\n(.*?)^}', ir, re.M | re.S):
        found[name] = (set(re.findall(r'call [^@\n]*@"?([^"(]+)', body)),
                       any(map(SYNCHRONIZES.search, body.splitlines())))
    return found


def synchronizing(ir):
    functions = functions_in(ir)
    functions = {name: value for name, value in functions.items() if not SERVICES.match(name)}
    names = {name for name, (_, does) in functions.items() if does}
    while more := {name for name, (callees, _) in functions.items() if callees & names} - names:
        names |= more
    return names


def names_in(compiler):
    """clang has no option that lists its builtins, but its files hold their names."""
    libraries = subprocess.run(["ldd", compiler], capture_output=True, text=True).stdout
    files = [compiler, *re.findall(r"=> (\S*libclang-cpp\S*)", libraries)]
    words = {word.decode() for file in files
             for word in re.findall(rb"(?<=\0)__[a-z]\w+(?=\0)", Path(file).read_bytes())}
    # Those of the host's processor cannot be called in a kernel.
    return sorted(word for word in words if not word.startswith("__builtin_ia32_"))


def lines_with_errors(result, first):
    return {int(line) - first: text for line, text in
            re.findall(r"^<stdin>:(\d+):\d+: (?:fatal )?error: (.*)", result.stderr, re.M)}


def compile_calls(command, calls, *more):
    lines = (f"DEVICE void call{i}() {{ {call}; }}\n" for i, call in enumerate(calls))
    result = run(command, PRELUDE + "".join(lines), *more)
    return result, lines_with_errors(result, PRELUDE.count("\n") + 1)


def accepted(command, calls, *more):
    """The IR of each call that compiles. A crash costs only the call that causes it."""
    result, errors = compile_calls(command, calls, "-emit-llvm", *more)
    if result.returncode == 0:
        names = synchronizing(result.stdout)
        return {call: f"call{i}" in names for i, call in enumerate(calls)}
    blamed = {*errors, *map(int, re.findall(r"declaration 'call(\d+)'", result.stderr))}
    rest = [call for i, call in enumerate(calls) if i not in blamed]
    if len(rest) < len(calls):
        return accepted(command, rest, *more)
    half = len(calls) // 2
    return {} if half == 0 else {**accepted(command, calls[:half], *more),
                                 **accepted(command, calls[half:], *more)}


def calls_of(name, counts):
    for count in counts:
        for first, middle, last in GUESSES if count else GUESSES[:1]:
            arguments = [first, *[middle] * (count - 2), last][:count]
            yield f"{name}({', '.join(arguments)})"


def builtins_of(compiler):
    """One of which no valid call is found is judged by its name."""
    pending = names_in(compiler)
    found = set()
    for target in TARGETS:
        command = bare(compiler, target)
        survey = "".join(f'#if __has_builtin({name})\n"{name}"\n#endif\n' for name in pending)
        names = re.findall(r'^"(\w+)"', run(command, survey, "-E", "-P").stdout, re.M)
        pending = [name for name in pending if name not in names and "amdgcn" in name]
        too_many = [f"{name}({'0, ' * 20}0)" for name in names]
        _, errors = compile_calls(command, too_many, "-fsyntax-only")
        calls = {}
        for i, name in enumerate(names):
            count = re.search(r"too many.*?expected (?:at most )?(\d+)", errors.get(i, ""))
            counts = [int(count[1])] if count else range(4)
            calls.update(dict.fromkeys(calls_of(name, counts), name))
        _, errors = compile_calls(command, list(calls), "-fsyntax-only")
        chosen = {name: call for i, (call, name) in reversed(list(enumerate(calls.items())))
                  if i not in errors}
        results = accepted(command, list(chosen.values()))
        found |= {name for name, call in chosen.items() if results.get(call)}
        found |= {name for name in names if chosen.get(name) not in results and re.search(
            r"atomic|(?<!arithmetic)_fence|barrier|sync|wait|monitor|_lds|_ds_f", name)}
    return found


def operators_of(compiler):
    source = "".join(f"DEVICE void _Atomic_{name}(_Atomic int* cell, int* to) {{ {code}; }}\n"
                     for name, code in OPERATORS.items())
    return synchronizing(run(bare(compiler, "gfx90a"), PRELUDE + source, "-emit-llvm").stdout)


def header_functions_of(command, source):
    """A template counts only if something instantiates it."""
    result = run(command, source, "-emit-llvm", "-O0", "-Xclang", "-femit-all-decls", "-Xclang",
                 "-disable-llvm-passes")
    assert result.returncode == 0, result.stderr
    names = subprocess.run(["c++filt", "-p"], input="\n".join(synchronizing(result.stdout)),
                           capture_output=True, text=True, check=True).stdout
    names = (re.sub(r"<.*>|^cooperative_groups::", "", name) for name in names.splitlines())
    # The others are the standard library's, or the device library's.
    return {name for name in names if not re.match(r"std::|__ockl_|\d", name)}
