#!/usr/bin/env python3
"""Every .ll module that ocloc compiles must still compile after genx-opt, as text and as SPIR-V.

Needs the Debian packages intel-opencl-icd and llvm-14, and modules with typed pointers.
"""

import argparse
import os
import runpy
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ISA_COST = runpy.run_path(str(ROOT / "bench/peer/isa-cost"))
CPUS = {"skl": "Gen9", "dg2": "XeHPG", "pvc": "XeHPC"}
PIPELINES = ["-O2", "-GenXEmulate", "-GenXGEPLowering", "-GenXRegionCollapsing"]
PIPELINES += [f"-passes=genx-{name}" for name in ("emulate", "gep-lowering", "addressing", "region-collapsing")]


def failure(step: Callable[[], object]) -> str | None:
    try:
        step()
    except ISA_COST["Failed"] as error:
        return str(error)
    return None


def compile_for(device: str, module: Path, work: str) -> None:
    source = ["-spirv_input", "-file", str(module)]
    if module.suffix == ".ll":
        ISA_COST["run"](["llvm-as-14", "-o", f"{work}/in.bc"], stdin=ISA_COST["for_llvm14"](module.read_text()))
        source = ["-llvm_input", "-file", "in.bc"]
    command = ["ocloc", "compile", "-q", *source, "-device", device, "-options", "-vc-codegen"]
    ISA_COST["run"](["timeout", "60", *command], cwd=work)


def faults(module: Path, device: str, opt: Path, pipelines: list[str]) -> list[str] | None:
    """None if ocloc does not compile the module as it is."""
    with tempfile.TemporaryDirectory() as work:
        if failure(partial(compile_for, device, module, work)):
            return None
        found, tried = [], set()
        for pipeline in pipelines:
            for out in Path(work, "out.ll"), Path(work, "out.spv"):
                command = [str(opt), pipeline, f"-mcpu={CPUS[device]}", str(module), "-o", str(out)]
                why = failure(partial(ISA_COST["run"], command))
                # Most passes leave most modules alone, and ocloc is slow to start.
                if not why and out.read_bytes() not in tried:
                    tried.add(out.read_bytes())
                    why = failure(partial(compile_for, device, out, work))
                if why:
                    found.append(f"FAILED  {module} {device} {pipeline} {out.suffix}: {why}")
        return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="modules, or folders of them")
    parser.add_argument("-d", "--device", action="append", choices=CPUS, help="all three by default")
    parser.add_argument("--each-pass", action="store_true", help="try each pass alone as well as -O2")
    parser.add_argument("--opt", type=Path, default=ROOT / "target/debug/genx-opt")
    args = parser.parse_args()
    modules = [module for path in args.paths for module in (sorted(path.rglob("*.ll")) if path.is_dir() else [path])]
    failed = False
    for device in args.device or CPUS:
        check = partial(faults, device=device, opt=args.opt, pipelines=PIPELINES if args.each_pass else PIPELINES[:1])
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            compiled = [found for found in pool.map(check, modules) if found is not None]
        print(*(f"{line}\n" for found in compiled for line in found), sep="", end="")
        print(
            f"{device}: {compiled.count([])} of the {len(compiled)} modules that compiled before still do", flush=True
        )
        failed |= not compiled or any(compiled)
    return failed


if __name__ == "__main__":
    sys.exit(main())
