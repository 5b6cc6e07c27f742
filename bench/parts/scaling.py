"""-O2 on ten times the input, for each way in which a module can be large"""

from collections.abc import Callable
from pathlib import Path

from support import shapes
from support.bench import CPU, Bench, Command, peak_memory, table


def run(bench: Bench) -> None:
    def written(shape: Callable[[int], str]) -> Callable[[int], Path]:
        return lambda size: bench.write(f"{shape.__name__}-{size}.ll", shape(size))

    makers: dict[str, tuple[int, Callable[[int], Path]]] = {
        "one-function": (4000, lambda size: bench.stress("mixed", 1, size)),
        "many-functions": (400, lambda size: bench.stress("mixed", size, 10)),
        "read-chain": (10000, written(shapes.read_chain)),
        "write-chain": (10000, written(shapes.write_chain)),
        "gep-chain": (10000, written(shapes.gep_chain)),
        "phi-ring": (2000, written(shapes.phi_ring)),
        "phi-chain": (2000, written(shapes.phi_chain)),
        "wide-phi": (500, written(shapes.wide_phi)),
        "loop-nest": (500, written(shapes.loop_nest)),
        "wide-arithmetic": (400, written(shapes.wide_arithmetic)),
        "wide-regions": (800, written(shapes.wide_regions)),
    }

    def row(name: str) -> list[str]:
        size, make = makers[name]
        modules = [bench.bitcode(make(each)) for each in (size, 10 * size)]
        commands: list[Command] = [[bench.opt, "-O2", CPU, module, "-o", bench.work / "out.bc"] for module in modules]
        times = [min(run.cpu for run in runs) for runs in bench.race(*commands)]
        memory = [peak_memory(command) for command in commands]
        figures = (figure for a, b in (times, memory) for figure in (f"{a:.0f} to {b:.0f}", f"{b / a:.1f}x"))
        return [name, f"{size} to {10 * size}", *figures]

    table(["Shape", "Size", "CPU time, ms", "Growth", "Memory, MiB", "Growth"], map(row, bench.chosen(makers)))
