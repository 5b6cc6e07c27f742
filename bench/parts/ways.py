"""-O2 through each way in, against Intel's passes on the same module"""

from pathlib import Path

from parts.whole import PEER_PASSES
from support.bench import CPU, KERNELS, PEER, Bench, Command, execute, peer_phases, table


def rows(bench: Bench, label: str, text: Path) -> list[list[str]]:
    bitcode, spirv, out = bench.bitcode(text), bench.work / "in.spv", bench.work / "out"
    execute([bench.opt, text, "-o", spirv])
    plugin = f"-load-pass-plugin={bench.programs / 'libgenx_plugin.so'}"
    ways: dict[str, Command] = {
        "text": [bench.opt, "-O2", CPU, text, "-o", f"{out}.ll"],
        "bitcode": [bench.opt, "-O2", CPU, bitcode, "-o", f"{out}.bc"],
        "SPIR-V": [bench.opt, "-O2", CPU, spirv, "-o", f"{out}.spv"],
        "library": ["sh", "-c", '"$0" <"$1" >"$2"', bench.programs / "examples/optimize", text, f"{out}.ll"],
        "plugin": ["opt-16", plugin, "-passes=genx-O2", CPU, bitcode, "-o", f"{out}.bc"],
        "--check": [bench.opt, "-O2", "--check", CPU, bitcode, "-o", f"{out}.bc"],
    }
    peer: Command = [PEER / "igc-opt", "-time", *PEER_PASSES, CPU, "-o", out]
    on_text, on_bitcode = (min(map(peer_phases, runs)) for runs in bench.race([*peer, "-S", text], [*peer, bitcode]))
    names = bench.chosen(ways)
    result = []
    for name, ours in zip(names, bench.fastest(*(ways[name] for name in names)), strict=True):
        theirs = on_text if name in ("text", "library") else on_bitcode
        result.append([f"{label}, {name}", f"{theirs:.1f}", f"{ours.wall:.1f}", f"{theirs / ours.wall:.2f}x"])
    return result


def run(bench: Bench) -> None:
    print("Intel's figure leaves out its start-up. It is for text on the text and library rows, else for bitcode.\n")
    inputs = {"sha512": KERNELS / "sha512.ll", "50 mixed functions": bench.stress("mixed", 50, 200)}
    found = (row for label, text in inputs.items() for row in rows(bench, label, text))
    table(["Input and way in", "Intel, ms", "Ours, ms", "Ratio"], found)
