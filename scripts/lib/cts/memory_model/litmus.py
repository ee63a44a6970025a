"""A litmus test while it is being generated, and its text in LISA."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Iterator, Tuple

from cts.memory_model.herd import table_of

# How far apart two threads are, and the narrowest scope that holds both.
DISTANCES = ("lanes", "waves", "blocks", "gpus")
SCOPES = ("wavefront", "workgroup", "agent", "system")
NOT_ATOMIC = ("plain", "volatile", "av")

Position = Tuple[int, int]  # a thread, and one of its steps


@dataclass(frozen=True)
class Step:
    kind: str  # r, w, rmw or f
    location: str = ""
    register: str = ""
    operand: str = ""
    order: str = "seq_cst"  # or one of NOT_ATOMIC; a relaxed fence is no fence
    scope: str = "system"
    av_none: bool = False
    is_local: bool = False  # a fence for shared memory alone
    expects: int | None = None  # what it reads in the cycle
    guards: bool = False  # the thread goes on only if it read that

    @property
    def is_ordering(self) -> bool:
        return self.order not in ("relaxed", *NOT_ATOMIC)

    def text(self) -> str:
        if self.kind == "f" and not self.is_ordering:
            return ""
        tags = [self.order, *([] if self.order in ("plain", "volatile") else [self.scope]),
                *(["av_none"] if self.av_none and self.is_ordering else []),
                *(["local"] if self.is_local else [])]
        operands = ((self.location, self.operand) if self.kind == "w"
                    else (self.register, self.operand, self.location))
        return " ".join(filter(None, (f"{self.kind}[{','.join(tags)}]", *operands)))


@dataclass(frozen=True)
class Test:
    family: str
    threads: tuple[tuple[Step, ...], ...]
    final_values: tuple[tuple[str, int], ...]  # in the cycle
    through: str = "loads-and-stores"
    payload: str = "atomic"
    distances: tuple[str, ...] = ()  # from each thread to the next
    shared: tuple[str, ...] = ()

    def steps(self) -> Iterator[tuple[Position, Step]]:
        for thread, steps in enumerate(self.threads):
            for index, step in enumerate(steps):
                yield (thread, index), step

    def at(self, position: Position) -> Step:
        return self.threads[position[0]][position[1]]

    def changed(self, steps: dict[Position, Step]) -> Test:
        return replace(self, threads=tuple(
            tuple(steps.get((thread, index), step) for index, step in enumerate(own))
            for thread, own in enumerate(self.threads)))

    def locations(self) -> list[str]:
        return sorted({step.location for _, step in self.steps()} - {""})

    def observed(self) -> list[str]:
        """An exchange that only stands for a store drops its result, as real code does. That is
        another instruction on the GPU."""
        return [*(f"{thread}:{step.register}" for (thread, _), step in self.steps()
                  if step.expects is not None or (step.register and self.through == "rmw")),
                *self.locations()]

    def instructions(self, thread: int, marked: Position | None = None) -> list[str]:
        texts = []
        for index, step in enumerate(self.threads[thread]):
            texts.append(("!" if (thread, index) == marked else "") + step.text())
            if step.guards:
                texts += [f"mov r9 (neq {step.register} {step.expects})", f"b[] r9 End{thread}"]
        if any(step.guards for step in self.threads[thread]):
            texts.append(f"End{thread}:")
        return list(filter(None, texts))

    def _scope_tree(self) -> str:
        tree = "(system (agent (workgroup (wavefront P0"
        for thread, distance in enumerate(self.distances, 1):
            levels = SCOPES[:DISTANCES.index(distance)]
            tree += ")" * len(levels) + "".join(f" ({scope}" for scope in reversed(levels))
            tree += f" P{thread}"
        return tree + "))))"

    def lisa(self) -> str:
        cycle = [*(f"{thread}:{step.register}={step.expects}" for (thread, _), step in self.steps()
                   if step.expects is not None),
                 *(f"{location}={value}" for location, value in self.final_values)]
        regions = ", ".join(f"{location}:shared" for location in self.shared)
        return "".join((
            "{ }\n", table_of([self.instructions(thread) for thread in range(len(self.threads))]),
            f"scopes: {self._scope_tree()}\n", f"regions: {regions}\n" if regions else "",
            f"locations [{'; '.join(self.observed())}]\n", "exists (", " /\\ ".join(cycle), ")\n"))
