"""Translates Dat3M's Vulkan litmus tests, by the table at the end of LLVM's AMDGPUMemoryModel.
NotImplementedError names what LISA or HIP lacks."""

from __future__ import annotations

import re

# A queue family is, like a cluster, the one scope between a workgroup and the device.
_SCOPES = {"sg": "wavefront", "wg": "workgroup", "qf": "cluster", "dv": "agent"}
_ORDERS = {"acq": "acquire", "rel": "release", "acq_rel": "acq_rel"}
_MAKES = {"acquire": {"semvis"}, "release": {"semav"}, "acq_rel": {"semav", "semvis"}}
_TAKEN, _SPINS = "r98", "r99"
_MOST_LOADS = 16  # herd7 tries every write for every load


def _tags(words: set[str]) -> str:
    order = next((_ORDERS[word] for word in _ORDERS if word in words), "relaxed")
    scope = next((_SCOPES[word] for word in _SCOPES if word in words), "")
    if not words & {"atom", "membar", "cbar"}:
        return f"av,{scope}" if words & {"av", "vis"} else "plain"
    makes = words & {"semav", "semvis"}
    if makes and makes != _MAKES.get(order):
        raise NotImplementedError("acq_rel with only one of availability and visibility")
    return f"{order},{scope}" + ("" if makes or order == "relaxed" else ",av_none")


def _instructions(cell: str, earlier: list[str]) -> list[str]:
    name, *operands = re.split(r"[\s,]+", cell)
    kind, words = name.split(".")[0], set(name.split("."))
    tags = _tags(words)
    if kind in ("ld", "st", "membar"):
        letter = {"ld": "r", "st": "w", "membar": "f"}[kind]
        return [" ".join([f"{letter}[{tags}]", *operands])]
    if kind == "rmw":
        register, location, value = operands
        value = f"(add {register} {value})" if "add" in words else value
        return [f"rmw[{tags}] {register} {value} {location}"]
    if kind == "cbar":  # one event in Vulkan, so all of its semantics hold on both sides
        return ([f"f[{tags}]"] * bool(words & {"rel", "acq_rel"}) + ["f[barrier]"]
                + [f"f[{tags}]"] * bool(words & {"acq", "acq_rel"}))
    if kind == "add":
        return ["mov {} (add {} {})".format(*operands)]
    if kind in ("beq", "bne"):
        return [f"mov {_TAKEN} ({'eq' if kind == 'beq' else 'neq'} {operands[0]} {operands[1]})",
                f"b[] {_TAKEN} {operands[2]}"]
    if kind == "goto" and f"{operands[0]}:" in earlier:
        # A loop that only reads can be cut to its last turn. A filter drops the other executions.
        if any(re.match(r"w\[|rmw|f\[barrier", line)
               for line in earlier[earlier.index(f"{operands[0]}:"):]):
            raise NotImplementedError("a loop that does more than wait")
        return [f"mov {_SPINS} 1"]
    if re.fullmatch(r"\w+:", cell):
        return [cell]
    raise ValueError(f"unknown instruction {cell}")


def _check_accesses(columns: list[list[str]]) -> None:
    program = "\n".join(cell for column in columns for cell in column)
    classes = set(re.findall(r"\.(sc\d)", program))
    for name in re.findall(r"^\S*\.(?:acq|rel)\S*", program, re.MULTILINE):
        if not classes <= set(re.findall(r"\.sem(sc\d)", name)):
            raise NotImplementedError("semantics that leave out some memory")
    accesses = [(number, found[1], found[2]) for number, column in enumerate(columns)
                for cell in column
                if (found := re.match(r"((?:ld|st|rmw)\S*)\s+(?:r\d+,\s*)?(\w+)", cell))]
    for _, name, location in accesses:
        # To be private makes no difference unless two threads conflict at the location.
        uses = [(number, other) for number, other, where in accesses if where == location]
        if (not re.search(r"\.(atom|av|vis|nonpriv)\b", name) and len(dict(uses)) > 1
                and not all(other.startswith("ld") for _, other in uses)):
            raise NotImplementedError("private accesses")
    if sum(name.startswith("ld") for _, name, _ in accesses) > _MOST_LOADS:
        raise NotImplementedError("too many loads for herd7")


def _check_barriers(places: list[tuple[str, ...]], columns: list[list[str]]) -> None:
    barriers = [re.findall(r"(cbar\S*)\s+(\d+)", " ".join(column)) for column in columns]
    for place, own in zip(places, barriers):
        for other_place, others in zip(places, barriers):
            mine, theirs = ([number for _, number in each] for each in (own, others))
            if (any(".sg" in name for name, _ in own)
                    or (mine != theirs if place[:3] == other_place[:3] else {*mine} & {*theirs})):
                raise NotImplementedError("a barrier that is not one workgroup's")


def translate(text: str) -> tuple[str, list[tuple[str, ...]], list[list[str]], str]:
    """The initial values, the threads' places, their code, and what follows `scopes:`."""
    text = text[text.index("{"):]
    for pattern, reason in ((r"\bssw |avdevice|visdevice", "synchronization by the host"),
                            (r" aliases ", "aliases")):
        if re.search(pattern, text):
            raise NotImplementedError(reason)
    text = re.sub(r"\bP(\d+): *", r"\1:", text).replace("==", "=")
    values, table, ending = re.split(r"\}|(?=^(?:~?exists|forall|filter))", text[1:],
                                     flags=re.MULTILINE)
    heading, *rows = [row.split("|") for row in table.split(";")[:-1]]
    places = [("0", *re.findall(r" (\d+)", cell)[::-1]) for cell in heading]
    columns = [[cell.strip() for cell in column if cell.strip()] for column in zip(*rows)]
    _check_accesses(columns)
    _check_barriers(places, columns)
    threads: list[list[str]] = [[] for _ in columns]
    for code, column in zip(threads, columns):
        for cell in column:
            code += _instructions(cell, code)

    filters = [f"{number}:{_SPINS}=0" for number, code in enumerate(threads)
               if f"mov {_SPINS} 1" in code]
    if ending.startswith("filter"):
        filters.append(ending.removeprefix("filter").strip())
        ending = "exists (true)"
    if filters:
        ending = "filter (" + " /\\ ".join(filters) + ")\n" + ending
    return " ".join(values.split()), places, threads, ending
