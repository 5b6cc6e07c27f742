"""A whole -O2 run, bitcode to bitcode: time and peak memory"""

from pathlib import Path

from support.bench import CPU, PEER, Bench, Command, peak_memory, peer_phases, table

PEER_PASSES = ["-GenXGEPLowering", "-GenXEmulate", "-GenXRegionCollapsing", "-early-cse", "-dce"]


def row(bench: Bench, functions: int, operations: int) -> list[str]:
    def peer(module: Path) -> Command:
        return [PEER / "igc-opt", "-time", *PEER_PASSES, CPU, module, "-o", bench.work / "out.bc"]

    module = bench.bitcode(bench.stress("mixed", functions, operations))
    ours: Command = [bench.opt, "-O2", CPU, module, "-o", bench.work / "out.bc"]
    peer_runs, our_runs = bench.race(peer(module), ours)
    times = min(map(peer_phases, peer_runs)), min(run.wall for run in our_runs)
    memory = peak_memory(peer(module)) - peak_memory(peer(bench.write("empty.ll", ""))), peak_memory(ours)
    figures = (figure for a, b in (times, memory) for figure in (f"{a:.0f}", f"{b:.0f}", f"{a / b:.2f}x"))
    return [f"{functions} of {operations} operations", *figures]


def run(bench: Bench) -> None:
    print(f"Mixed modules, seed {bench.seed}. Intel's figures leave out its start-up, and ours include ours.\n")
    header = ["Functions", "Intel, ms", "Ours, ms", "Ratio", "Intel, MiB", "Ours, MiB", "Ratio"]
    table(header, (row(bench, *size) for size in [(200, 200), (4000, 10), (4, 10000)]))
