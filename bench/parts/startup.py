"""A whole -O2 run on one kernel, against opt-16 on an empty module"""

from support.bench import CPU, KERNELS, Bench, table


def run(bench: Bench) -> None:
    kernels = sorted(KERNELS.glob("*.ll"), key=lambda path: path.stat().st_size)
    picks = {"smallest": kernels[0], "median": kernels[len(kernels) // 2], "largest": kernels[-1]}
    out = bench.work / "out.bc"
    empty, *ours = bench.fastest(
        ["opt-16", bench.write("empty.ll", ""), "-o", out],
        *([str(bench.opt), "-O2", CPU, str(kernel), "-o", str(out)] for kernel in picks.values()),
        runs=10 * bench.runs,
    )
    rows = (
        [f"{kernel.stem} ({size})", f"{empty.wall:.1f}", f"{run.wall:.1f}", f"{empty.wall / run.wall:.2f}x"]
        for (size, kernel), run in zip(picks.items(), ours, strict=True)
    )
    table(["Kernel", "opt-16, ms", "Ours, ms", "Ratio"], rows)
