#!/usr/bin/env bash
# driver.sh [SEEDS] [BIN]: random nests of regions must give the same results after -O2, and still after the InstCombine
# and the region collapsing that Intel's driver runs next. Needs g++, llvm-14-dev and intel-opencl-icd.
set -euo pipefail
root=$(dirname "$0")/../..
seeds=${1:-200}
bin=${2:-$root/target/debug}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# One module holds a kernel for each seed, since Intel's tool is slow to start.
for ((seed = 0; seed < seeds; seed++)); do
  "$root/bench/peer/stress-module" regions 1 1 "$seed" | sed "s/@k0(/@seed$seed(/"
done | awk '!/^(target|declare|attributes)/ || !seen[$0]++' >"$work/in.ll"

for cpu in Gen9 XeLP; do
  "$bin/genx-opt" -O2 -mcpu=$cpu -S "$work/in.ll" | sed 's/memory(none)/readnone/' >"$work/ours.ll"
  "$root/bench/peer/igc-opt" -mcpu=$cpu -GenXRegionCollapsing -S "$work/ours.ll" -o "$work/collapsed.ll"
  "$root/bench/peer/igc-opt" -mcpu=$cpu -instcombine -GenXRegionCollapsing -S "$work/ours.ll" -o "$work/combined.ll"
  for stage in ours collapsed combined; do
    "$bin/genx-run" "$work/in.ll" --against "$work/$stage.ll" --trials 2 >"$work/log" || { cat "$work/log" && exit 1; }
    echo "ok      $seeds nests: $stage, -mcpu=$cpu"
  done
done
