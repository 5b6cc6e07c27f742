# shellcheck shell=bash
# `need NAME...` installs what is missing, from apt or else from conda-forge. Sourced by ./x.

# What does not come from apt goes here.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/genx-opt

say() { echo "x: $*" >&2; }
has() { command -v "$1" >/dev/null; }

# Sets `apt` and `conda` to the packages that provide $1, and succeeds if it is there already.
is_present() {
  conda=
  case $1 in
    rust) apt='' conda='rust>=1.100' && has_rust ;;
    llvm16 | llvm22)
      local major=${1#llvm}
      apt="llvm-$major-dev llvm-$major-tools g++ libzstd-dev zlib1g-dev libncurses-dev"
      conda="llvmdev=$major llvm-tools=$major gxx zstd zlib ncurses"
      has_llvm "$major"
      ;;
    z3) apt=z3 conda=z3-solver && has z3 ;;
    spirv-tools) apt=spirv-tools conda=spirv-tools && has spirv-val ;;
    make) apt=make conda=make && has make ;;
    shellcheck) apt=shellcheck conda=shellcheck && has shellcheck ;;
    python-linters) apt='' conda='ruff mypy' && has ruff && has mypy ;;
    intel-compiler) apt='intel-opencl-icd libigc-dev llvm-14 clang-14 python3' && has_debs "$apt" ;;
    benchmark-peers) apt='llvm-14-dev llvm-spirv-15 hyperfine' && has_debs "$apt" ;;
  esac
}

has_debs() {
  local package
  for package in $1; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || return 1
  done
}

has_rust() {
  local version
  version=$(cargo --version 2>/dev/null) && [[ $version =~ \ 1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 100))
}

prefix_variable() { [[ $1 == 16 ]] && echo LLVM_SYS_160_PREFIX || echo LLVM_SYS_221_PREFIX; }

# An LLVM that the user points at, or that another kind of system provides, is taken on trust.
has_llvm() {
  local variable
  variable=$(prefix_variable "$1")
  if ! has dpkg-query && has "llvm-config-$1" && [[ -z ${!variable:-} ]]; then
    export "$variable=$("llvm-config-$1" --prefix)"
  fi
  [[ -n ${!variable:-} ]] || has_debs "$apt"
}

# Puts the conda environment for $1 to use, if there is one.
activate() {
  local prefix=$tools/$1
  [[ -e $prefix/.complete ]] || return 0
  if [[ $1 != llvm* ]]; then
    PATH=$prefix/bin:$PATH
    return
  fi
  export "$(prefix_variable "${1#llvm}")=$prefix"
  # The first LLVM that is asked for is the one to build with.
  if [[ -z ${conda_llvm:-} ]]; then
    conda_llvm=$prefix
    PATH=$prefix/bin:$PATH:$prefix/libexec/llvm
    export CC=$prefix/bin/gcc CXX=$prefix/bin/g++
    export RUSTFLAGS="${RUSTFLAGS:-} -Clinker=$prefix/bin/gcc -Clink-arg=-Wl,-rpath,$prefix/lib"
  fi
}

from_apt() {
  local run=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  [[ -n $apt ]] && has apt-get || return 1
  if ((EUID != 0)); then
    has sudo || return 1
    run=(sudo "${run[@]}")
  fi
  say "installing from apt: $apt"
  # One source that is out of reach should not stop the others.
  [[ -n ${apt_updated:-} ]] || "${run[@]}" update >&2 </dev/null || true
  apt_updated=1
  # shellcheck disable=SC2086
  "${run[@]}" install -y --no-install-recommends $apt >&2 </dev/null
}

from_conda() {
  local client
  [[ -n $conda ]] && client=$(command -v micromamba mamba conda | head -n 1 || true) && [[ -n $client ]] || return 1
  say "installing from conda-forge into $tools/$1: $conda"
  # shellcheck disable=SC2086
  "$client" create -q -y -p "$tools/$1" --override-channels -c conda-forge $conda >&2 </dev/null || return 1
  touch "$tools/$1/.complete"
  activate "$1"
}

need() {
  local name apt conda
  has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  for name; do
    is_present "$name" || activate "$name"
    is_present "$name" || from_apt || from_conda "$name" || {
      say "$name is missing, and could not be installed. Install it, then run this again:"
      [[ -z $apt ]] || say "  with apt: $apt"
      [[ -z $conda ]] || say "  from conda-forge (x does this itself once micromamba is installed): $conda"
      [[ $name != rust ]] || say "  with rustup: see https://rustup.rs, then 'rustup update stable'"
      [[ $name != llvm* ]] || say "  or point $(prefix_variable "${name#llvm}") at an LLVM ${name#llvm} with static libraries"
      exit 1
    }
  done
}
