"""Finds the programs, makes inputs, and measures commands."""

import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PEER = ROOT / "bench/peer"
KERNELS = ROOT / "bench/kernels"
CPU = "-mcpu=XeLP"

Command = Sequence[str | Path]


class Failed(Exception):
    """A command could not be run, or reported an error."""


@dataclass(frozen=True)
class Run:
    """One run of a command. Times are in milliseconds."""

    wall: float
    cpu: float
    stdout: str
    stderr: str


def execute(command: Command) -> Run:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    cpu, start = spent(), time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    except FileNotFoundError as error:
        raise Failed(f"{command[0]} is not installed") from error
    if done.returncode:
        raise Failed(f"{' '.join(map(str, command))} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return Run((time.perf_counter() - start) * 1000, (spent() - cpu) * 1000, done.stdout, done.stderr)


def peak_memory(command: Command) -> float:
    """In MiB. A child starts with its parent's peak, so a fresh and small Python starts the command."""
    script = "import os, sys; print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
    return int(execute([sys.executable, "-S", "-c", script, *command]).stdout.split()[-1]) / 1024


def peer_phases(run: Run, name: str = r"\w+") -> float:
    """The milliseconds that `igc-opt -time` reports for the phases called `name`."""
    return sum(map(float, re.findall(rf"^{name} ([\d.]+) ms$", run.stderr, re.MULTILINE)))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints each row as it comes. The first column is text, and the others are figures."""
    print(f"| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


@dataclass(frozen=True)
class Bench:
    programs: Path
    work: Path
    out: Path
    runs: int
    seed: int
    only: Sequence[str]

    @property
    def opt(self) -> Path:
        return self.programs / "genx-opt"

    def chosen(self, names: Iterable[str]) -> list[str]:
        """Those of `names` that `--only` asks for, or all if it asks for none of them."""
        names = list(names)
        return [name for name in names if name in self.only] or names

    def race(self, *commands: Command, runs: int | None = None) -> list[list[Run]]:
        """The runs of each command. They take turns, so that a busy machine slows all alike."""
        rounds = [[execute(command) for command in commands] for _ in range(runs or self.runs)]
        return [list(runs) for runs in zip(*rounds, strict=True)]

    def fastest(self, *commands: Command, runs: int | None = None) -> list[Run]:
        return [min(each, key=lambda run: run.wall) for each in self.race(*commands, runs=runs)]

    def write(self, name: str, text: str) -> Path:
        path = self.work / name
        path.write_text(text)
        return path

    def stress(self, kind: str, functions: int, operations: int) -> Path:
        """A random module, as text."""
        text = execute([PEER / "stress-module", kind, str(functions), str(operations), str(self.seed)]).stdout
        return self.write(f"{kind}-{functions}-{operations}.ll", text)

    def bitcode(self, text: Path) -> Path:
        """As LLVM 14 writes it, which both sides can read."""
        path = self.work / f"{text.stem}.bc"
        execute(["llvm-as-14", text, "-o", path])
        return path
