"""genx-spirv against llvm-spirv-15, whole process, in each direction"""

from collections.abc import Iterator
from pathlib import Path

from support.bench import KERNELS, Bench, Command, execute, table

PEER_TOOL = "llvm-spirv-15"
WRITING = [
    "--spirv-ext=+SPV_INTEL_vector_compute,+SPV_INTEL_arbitrary_precision_integers",
    "--spirv-allow-unknown-intrinsics=llvm.genx.",
]


def rows(bench: Bench, label: str, text: Path) -> Iterator[list[str]]:
    bitcode, spirv, out = bench.bitcode(text), bench.work / "in.spv", bench.work / "out"
    # Both read what the peer wrote.
    execute([PEER_TOOL, *WRITING, bitcode, "-o", spirv])
    directions: dict[str, Command] = {"bitcode to SPIR-V": [*WRITING, bitcode], "SPIR-V to bitcode": ["-r", spirv]}
    for direction, arguments in directions.items():
        theirs, ours = bench.fastest(
            *([tool, *arguments, "-o", out] for tool in (PEER_TOOL, bench.programs / "genx-spirv"))
        )
        figures = (
            f"{theirs.wall:.1f}",
            f"{ours.wall:.1f}",
            f"{theirs.wall / ours.wall:.2f}x",
            f"{theirs.cpu / ours.cpu:.2f}x",
        )
        yield [f"{label}, {direction}", f"{spirv.stat().st_size / 1000:,.0f}", *figures]


def run(bench: Bench) -> None:
    inputs = {"pcg32": KERNELS / "pcg32.ll", "400 functions": bench.stress("i64", 400, 400)}
    found = (row for label, text in inputs.items() for row in rows(bench, label, text))
    table(["Input and direction", "SPIR-V, kB", "llvm-spirv-15, ms", "Ours, ms", "Ratio", "Ratio of CPU time"], found)
