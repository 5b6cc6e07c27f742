#!/usr/bin/env bash
# spirv.sh SHARED [TOOLS]: runs the three SPIR-V tests of SHARED/spec and the Khronos suite in SHARED/suites/khronos,
# with the genx-spirv and genx-conformance in the folder TOOLS.
set -euo pipefail
here=$(dirname "$0")
shared=${1:?usage: spirv.sh SHARED [TOOLS]}
tools=${2:-$here/../../target/debug}
conform=$tools/genx-conformance
suite=$shared/suites/khronos

"$conform" --typed-pointers "$shared"/spec/{masked-gather-scatter.ll,upsample.spvasm}
# The test's own command is llc's, which prints assembly and has an -O0 that means nothing here.
"$conform" --define 'llc=sh -c '\''shift; exec genx-spirv -S "$@"'\'' llc' "$shared/spec/subgroups.ll"

"$here/spirv-round-trip.sh" "$suite" "$tools/genx-spirv"
"$conform" "$suite" --filter SPV_INTEL_masked_gather_scatter --filter SPV_INTEL_subgroups \
  --filter SPV_INTEL_vector_compute --filter upsample

# Most of the other tests pin the exact output of another translator, so their count is only reported.
echo "The whole suite, by its own RUN lines: $({ "$conform" --quiet "$suite" || true; } | tail -1)"
