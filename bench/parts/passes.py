"""Time in the three passes, with the same flags on both sides"""

import re

from support.bench import CPU, PEER, Bench, Run, peer_phases, table

FLAGS = {
    "i64": ["-GenXEmulate"],
    "gep": ["-GenXGEPLowering"],
    "regions": ["-GenXRegionCollapsing"],
    "mixed": ["-GenXGEPLowering", "-GenXEmulate", "-GenXRegionCollapsing"],
}


def our_passes(run: Run) -> float:
    return sum(map(float, re.findall(r"^ *([\d.]+) .* genx-[\w-]+", run.stderr, re.MULTILINE)))


def row(bench: Bench, kind: str) -> list[str]:
    flags = [*FLAGS[kind], CPU, str(bench.bitcode(bench.stress(kind, 200, 200))), "-o", str(bench.work / "out.bc")]
    peer_runs, our_runs = bench.race([PEER / "igc-opt", "-time", *flags], [bench.opt, "-time-passes", *flags])
    peer, ours = min(peer_phases(run, "passes") for run in peer_runs), min(map(our_passes, our_runs))
    return [f"{kind}: `{' '.join(FLAGS[kind])}`", f"{peer:.0f}", f"{ours:.0f}", f"{peer / ours:.2f}x"]


def run(bench: Bench) -> None:
    print(f"200 functions of 200 operations, seed {bench.seed}.\n")
    table(["Module", "Intel, ms", "Ours, ms", "Speed-up"], (row(bench, kind) for kind in bench.chosen(FLAGS)))
