#!/usr/bin/env bash
# inputs.sh FOLDER [GENX_OPT]: every .ll module under FOLDER must come out valid from -O2 and from each pass alone, for
# three targets. The text that is written must also read back.
set -euo pipefail
folder=${1:?usage: inputs.sh FOLDER [GENX_OPT]}
opt=${2:-$(dirname "$0")/../../target/debug/genx-opt}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A batch writes to one folder, so the inputs get names that differ.
mkdir "$work/in"
while IFS= read -r -d '' module; do
  name=${module#"$folder"/}
  cp "$module" "$work/in/${name//\//-}"
done < <(find "$folder" -name '*.ll' -print0)
modules=("$work"/in/*.ll)

pipelines=(-O2 -GenXEmulate -GenXGEPLowering -GenXRegionCollapsing)
pipelines+=(-passes=genx-{emulate,gep-lowering,addressing,region-collapsing})
failures=0
for cpu in Gen9 XeHPG XeHPC; do
  for pipeline in "${pipelines[@]}"; do
    rm -rf "$work/out"
    if "$opt" "$pipeline" -mcpu="$cpu" -S -verify-each --out-dir "$work/out" "${modules[@]}" 2>"$work/log" &&
      "$opt" -disable-output "$work"/out/*.ll --out-dir "$work/out" 2>"$work/log"; then
      echo "ok      ${#modules[@]} modules: $pipeline -mcpu=$cpu"
    else
      echo "FAILED  $pipeline -mcpu=$cpu"
      cat "$work/log"
      failures=$((failures + 1))
    fi
  done
done
((failures == 0))
