#!/usr/bin/env bash
# spirv-round-trip.sh SUITE [GENX_SPIRV]: takes each test of the Khronos translator that llvm-spirv-15 reads back (by
# SUITE/index.tsv) to SPIR-V and back, with typed and with opaque pointers. Fails unless 95% give valid IR, the rest
# are refused with a message, and spirv-val accepts our module wherever it accepts theirs.
set -euo pipefail
suite=${1:?usage: spirv-round-trip.sh SUITE [GENX_SPIRV]}
tool=${2:-$(dirname "$0")/../../target/debug/genx-spirv}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The reader verifies what it gives, and so does the writer what it takes.
round_trip() {
  local test=$1 flags=("${@:2}")
  if [[ $test == *.spvasm ]]; then
    local version
    version=$(grep -om1 'spv1\.[0-9]' "$test" | head -1)
    spirv-as --target-env "${version:-spv1.4}" "$test" -o "$work/given.spv" || return
    "$tool" -r "$work/given.spv" -o "$work/given.bc" || return
    test=$work/given.bc
  fi
  "$tool" "$test" "${flags[@]}" -o "$work/ours.spv" &&
    "$tool" -r "$work/ours.spv" -o "$work/back.bc" &&
    "$tool" -r "$work/ours.spv" -emit-opaque-pointers --spirv-target-env=SPV-IR -o "$work/back.bc"
}

total=0 passed=0 faults=0
while IFS=$'\t' read -r path _ extensions other _ is_valid reads_back _; do
  [[ $reads_back == 1 ]] || continue
  flags=()
  [[ $extensions == - ]] || flags+=("--spirv-ext=$extensions")
  [[ $other == - ]] || read -ra flags <<<"${flags[*]} $other"
  total=$((total + 1)) status=0
  round_trip "$suite/$path" "${flags[@]}" 2>"$work/log" </dev/null || status=$?
  if ((status == 1)); then
    echo "refused  $path: $(grep -v warning: "$work/log" | head -2 | tr '\n' ' ')"
  elif ((status != 0)) || { [[ $is_valid == 1 ]] && ! spirv-val "$work/ours.spv" >"$work/log" 2>&1; }; then
    echo "FAILED   $path: $(head -3 "$work/log")"
    faults=$((faults + 1))
  else
    passed=$((passed + 1))
  fi
done <"$suite/index.tsv"
echo "$passed of $total go to SPIR-V and back"
((faults == 0 && passed * 100 >= total * 95))
