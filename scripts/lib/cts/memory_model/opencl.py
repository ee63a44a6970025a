"""Translates Dat3M's OpenCL litmus tests. NotImplementedError names what LISA or HIP lacks."""

from __future__ import annotations

import re

_SCOPES = {"work_item": "singlethread", "sub_group": "wavefront", "work_group": "workgroup",
           "device": "agent", "all_svm_devices": "system"}
_OPERATORS = {"==": "eq", "!=": "neq", "+": "add"}
_HEADING = r"P\d+@wg (\d+), *dev (\d+) *\((.*?)\)"
_OPERAND = r"(-?\d+|\*?\w+(?:\([^()]*\))?)"


def _tags(arguments: list[str]) -> str:
    """The order and the scope, with OpenCL's defaults."""
    order = arguments[0].removeprefix("memory_order_") if arguments else "seq_cst"
    scope = arguments[1].removeprefix("memory_scope_") if arguments[1:] else "device"
    return f"{order},{_SCOPES[scope]}"


class _Thread:
    def __init__(self, body: str, spaces: set[str]) -> None:
        self.code: list[str] = []
        self.registers: dict[str, str] = {}
        self.barriers: list[str] = []
        self._spaces = spaces
        self._rest = re.sub(r"\bint\s|\s", "", body)
        self._statement()

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.match(pattern, self._rest)
        self._rest = self._rest[found.end() if found else 0:]
        return found

    def _register(self, name: str = "") -> str:
        """Without a name, it is a new one."""
        return self.registers.setdefault(name or str(len(self.code)), f"r{len(self.registers)}")

    def _compute(self, instruction: str) -> str:
        register = self._register()
        self.code.append(instruction.replace("%", register))
        return register

    def _value(self, text: str) -> str:
        """Adds the code for an expression, and returns its register or number."""
        if re.fullmatch(r"-?\d+", text):
            return text
        if text.isidentifier():
            return self._register(text)
        if found := re.fullmatch(r"\*(\w+)", text):
            return self._compute(f"r[plain] % {found[1]}")
        if found := re.fullmatch(r"atomic_(load|fetch_add)(?:_explicit)?\((\w+),?([\w,]*)\)", text):
            arguments = re.findall(r"\w+", found[3])
            if found[1] == "load":
                return self._compute(f"r[{_tags(arguments)}] % {found[2]}")
            return self._compute(f"rmw[{_tags(arguments[1:])}] % "
                                 f"(add % {self._value(arguments[0])}) {found[2]}")
        if found := re.fullmatch(rf"{_OPERAND}(==|!=|\+|(?=-\d)){_OPERAND}", text):
            if all(re.search(r"[*(]", operand) for operand in (found[1], found[3])):
                raise NotImplementedError("unsequenced accesses")
            left, right = self._value(found[1]), self._value(found[3])
            return self._compute(f"mov % ({_OPERATORS[found[2] or '+']} {left} {right})")
        raise ValueError(f"unknown expression {text}")

    def _fence(self, flags: str, tags: str) -> None:
        if tags.startswith("relaxed"):  # such a fence does nothing, and LLVM has none
            return
        if any(f"CLK_{space.upper()}_MEM_FENCE" not in flags for space in self._spaces):
            raise NotImplementedError("semantics that leave out some memory")
        self.code.append(f"f[{tags}]")

    def _statement(self) -> None:
        if self._take(r"\{"):
            while not self._take(r"\}"):
                self._statement()
        elif found := self._take(r"if\(((?:[^()]|\([^()]*\))*)\)"):
            # herd7 silently drops the executions in which it branches on anything but 0 or 1.
            skip = self._compute(f"mov % (eq {self._value(found[1])} 0)")
            self.code.append(f"b[] {skip} Skip{skip}")
            self._statement()
            self.code.append(f"Skip{skip}:")
        elif found := self._take(r"(\w+):barrier\(([\w|]+)\);"):
            self.barriers.append(found[1])
            self._fence(found[2], "release,workgroup")
            self.code.append("f[barrier]")
            self._fence(found[2], "acquire,workgroup")
        elif found := self._take(r"atomic_work_item_fence\(([\w|]+),(\w+),(\w+)\);"):
            self._fence(found[1], _tags([found[2], found[3]]))
        elif found := self._take(r"atomic_store(?:_explicit)?\((\w+),([^;]*)\);"):
            value, *arguments = found[2].split(",")
            self.code.append(f"w[{_tags(arguments)}] {found[1]} {self._value(value)}")
        elif found := self._take(r"\*(\w+)=([^;]*);"):
            self.code.append(f"w[plain] {found[1]} {self._value(found[2])}")
        elif found := self._take(r"(\w+)=([^;]*);"):
            self.code.append(f"mov {self._register(found[1])} {self._value(found[2])}")
        elif not self._take(r"\w+;"):
            raise ValueError(f"unknown statement {self._rest[:40]}")


def translate(text: str) -> tuple[str, list[tuple[str, ...]], list[list[str]], str]:
    """The initial values, the threads' places, their code, and what follows `scopes:`."""
    text = re.sub(r"^\(\*.*?\*\)|//[^\n]*", "", text, flags=re.DOTALL | re.MULTILINE)
    for pattern, reason in (("compare_exchange", "compare-exchange"), (r"\w\[\d+\]", "arrays")):
        if re.search(pattern, text):
            raise NotImplementedError(reason)
    program, condition = re.split(r"(?=^(?:~?exists|forall))", text, flags=re.MULTILINE)
    start, *parts = re.split(_HEADING, program, flags=re.DOTALL)
    groups, devices, parameters, bodies = (parts[column::4] for column in range(4))
    places: list[tuple[str, ...]] = [(device, "0", group, str(number))
                                     for number, (device, group) in enumerate(zip(devices, groups))]

    homes: dict[str, set[tuple[str, ...]]] = {}  # the workgroup, or () for global memory
    for place, declarations in zip(places, parameters):
        for kind, name in re.findall(r"([\w ]+)\* *(\w+)", declarations):
            homes.setdefault(name, set()).add(place[:3] if "local" in kind.split() else ())
    if any(len(home) > 1 for home in homes.values()):
        raise NotImplementedError("local memory outside its workgroup")
    shared = [name for name, home in homes.items() if home != {()}]
    threads = [_Thread(body, {"local" if name in shared else "global" for name in homes})
               for body in bodies]
    if len({(place[:3], *thread.barriers) for place, thread in zip(places, threads)}) != len(
            {place[:3] for place in places}):
        raise NotImplementedError("a barrier that is not one workgroup's")

    def register(found: re.Match[str]) -> str:
        if found[2] in homes:
            raise NotImplementedError("a condition on pointers")
        return f"{found[1]}:{threads[int(found[1])].registers[found[2]]}"

    values = "".join(f"{name}={value}; "
                     for name, value in re.findall(r"\[(\w+)\] *= *(\d+)", start))
    regions = f"regions: {', '.join(f'{name}:shared' for name in shared)}\n" if shared else ""
    return (values, places, [thread.code for thread in threads],
            regions + re.sub(r"(\d+):(\w+)", register, condition))
