"""A batch of 200 kernels on one core and on two"""

import os
from itertools import cycle

from support.bench import CPU, KERNELS, Bench, Failed, table


def run(bench: Bench) -> None:
    cores = [str(core) for core in sorted(os.sched_getaffinity(0))]
    if len(cores) < 2:
        raise Failed("it needs two cores")
    kernels = zip(range(200), cycle(sorted(KERNELS.glob("*.ll"))))
    files = [bench.write(f"{number}.ll", kernel.read_text()) for number, kernel in kernels]
    batch = [str(word) for word in (bench.opt, "-O2", CPU, "--out-dir", bench.work / "out", *files)]
    one, two = bench.fastest(*(["taskset", "-c", ",".join(cores[:count]), *batch] for count in (1, 2)))
    figures = [f"{one.wall:.0f}", f"{two.wall:.0f}", f"{one.wall / two.wall:.2f}x"]
    table(["Files", "One core, ms", "Two cores, ms", "Speed-up"], [["200", *figures]])
