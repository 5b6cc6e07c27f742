#!/usr/bin/env bash
# Installs what is missing, builds, and runs.
set -euo pipefail

usage() {
  cat <<'END'
usage: ./x [--llvm 16|22] COMMAND [ARGUMENTS]

  run ARGS     run genx-opt
  build        build the tools and the plugin into target/release
  test [ARGS]  run every test; ARGS go to cargo test
  lint         rustfmt, clippy, shellcheck, ruff and mypy
  conform ARGS run lit-style tests by their RUN lines; --plugin first uses opt and the plugin
  prove ARGS   prove the recipes with z3
  fuzz ARGS    compare random programs before and after, on the CPU or in machine code
  cost FILES   price kernels in Intel's machine code, without and with -O2
  bench ARGS   time and price genx-opt beside Intel's tools
  dist         make an archive in target/dist

With --llvm 22, target/llvm22 stands for target.
END
}

root=$(cd "$(dirname "$0")" && pwd)
llvm=16
if [[ ${1:-} == --llvm ]]; then
  llvm=${2:-}
  shift 2 || true
fi
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}
case $llvm in
  16) features=() ;;
  22) features=(--no-default-features --features genx/llvm22) CARGO_TARGET_DIR+=/llvm22 ;;
  *) usage >&2 && exit 2 ;;
esac

# shellcheck source=scripts/install.sh
source "$root/scripts/install.sh"

# Leaves the working folder alone, so that the user's relative paths hold.
cargo_() {
  local command=$1
  shift
  cargo "$command" --manifest-path "$root/Cargo.toml" --locked "${features[@]}" "$@"
}

build() {
  need rust "llvm$llvm"
  cargo_ build --release -p genx-opt -p genx-plugin "$@"
}

lint() {
  need rust "llvm$llvm" shellcheck python-linters
  cd "$root"
  cargo fmt --all --check
  cargo_ clippy --workspace --all-targets -- -D warnings
  shellcheck -x x .ci/run scripts/* tests/conformance/*.sh bench/peer/igc-opt bench/kernels/src/build
  cd bench
  ruff check --no-cache --config pyproject.toml . ../tests
  ruff format --no-cache --check --config pyproject.toml . ../tests
  mypy --cache-dir "$CARGO_TARGET_DIR/mypy"
}

conform() {
  need rust "llvm$llvm" llvm16 spirv-tools
  # The whole workspace, so that the build of ./x test serves.
  cargo_ build --workspace
  local built=$CARGO_TARGET_DIR/debug
  if [[ ${1:-} == --plugin ]]; then
    set -- --define "opt=opt -opaque-pointers=0 -load-pass-plugin='$built/libgenx_plugin.so'" "${@:2}"
  fi
  "$built/genx-conformance" "$@"
}

command=${1:-}
shift || true
case $command in
  run)
    need rust "llvm$llvm"
    cargo_ run --release -p genx-opt -- "$@"
    ;;
  build) build ;;
  test)
    need rust "llvm$llvm" llvm16 z3 spirv-tools make intel-compiler
    cargo_ test --workspace "$@"
    ;;
  lint) lint ;;
  conform) conform "$@" ;;
  prove)
    need rust "llvm$llvm" z3
    cargo run --manifest-path "$root/Cargo.toml" --locked --release -p genx-prove -- "$@"
    ;;
  fuzz)
    need rust "llvm$llvm"
    [[ $* != *--device* ]] || need intel-compiler
    cargo_ run --release -p genx-fuzz -- "$@"
    ;;
  cost)
    need intel-compiler benchmark-peers
    build
    "$root/bench/peer/isa-cost" --as spv --via "'$CARGO_TARGET_DIR/release/genx-opt' -O2 -mcpu={cpu} {in} -o {out}" "$@"
    ;;
  bench)
    need intel-compiler benchmark-peers
    build --example optimize --bins --lib
    "$root/bench/run" --bin "$CARGO_TARGET_DIR/release" "$@"
    ;;
  dist)
    build
    "$root/scripts/dist.sh" "$CARGO_TARGET_DIR" "$llvm"
    ;;
  help | -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
