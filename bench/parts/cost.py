"""Machine code: issue slots from Intel's compiler alone, over those with -O2 before it"""

import re
import shlex
from statistics import geometric_mean

from support.bench import KERNELS, PEER, Bench, execute, table
from support.chart import bars

DEVICES = ["tgllp", "dg2", "skl", "icllp"]
SETS = {"kernels": KERNELS, "more": KERNELS / "more", "unseen": KERNELS / "unseen"}


def run(bench: Bench) -> None:
    devices = bench.chosen(DEVICES)
    via = f"{shlex.quote(str(bench.opt))} -O2 -mcpu={{cpu}} {{in}} -o {{out}}"
    for name in bench.chosen(SETS):
        kernels = sorted(SETS[name].glob("*.ll"), key=lambda path: (path.stem.startswith("div_"), path.stem))
        flags = [f"--device={device}" for device in devices]
        report = execute([PEER / "isa-cost", "--via", via, "--as", "spv", *flags, *kernels]).stdout
        slots: dict[str, dict[str, tuple[int, int]]] = {}
        for kernel, device, stock, ours in re.findall(r"^(\w+) +(\w+) +(\d+) -> *(\d+)", report, re.MULTILINE):
            slots.setdefault(kernel, {})[device] = int(stock), int(ours)

        ratios = {
            kernel: {device: stock / ours for device, (stock, ours) in row.items()} for kernel, row in slots.items()
        }
        rows = [[kernel, *(f"{a} / {b} = {a / b:.2f}x" for a, b in row.values())] for kernel, row in slots.items()]
        for group, divides in ("general", False), ("division", True):
            members = [kernel for kernel in slots if kernel.startswith("div_") == divides]
            means = {device: geometric_mean(ratios[kernel][device] for kernel in members) for device in devices}
            ratios[f"{group} geomean"] = means
            rows.append([f"**{group} geomean**", *(f"**{mean:.2f}x**" for mean in means.values())])
        table([name.capitalize(), *devices], rows)

        bench.out.mkdir(parents=True, exist_ok=True)
        chart = bench.out / f"cost-{name}.svg"
        chart.write_text(bars("Issue slots without genx-opt -O2, over those with it (higher is better)", ratios))
        print(f"Chart: {chart}\n")
