#!/usr/bin/env bash
# dist.sh TARGET_DIR LLVM_VERSION: packs a release build into TARGET_DIR/dist. `./x dist` calls it.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
built=$1/release
version=$("$built/genx-opt" --version)
name=genx-opt-${version##* }-llvm$2-$(uname -m)-linux
stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT

# put PATH: stdin becomes that file of the archive.
put() { install -D -m 644 /dev/stdin "$stage/$name/$1"; }

for tool in genx-opt genx-spirv genx-run; do
  install -D -s "$built/$tool" "$stage/$name/bin/$tool"
  "$built/$tool" --print-man-page | put "share/man/man1/$tool.1"
  "$built/$tool" --print-completions bash | put "share/bash-completion/completions/$tool"
  "$built/$tool" --print-completions zsh | put "share/zsh/site-functions/_$tool"
  "$built/$tool" --print-completions fish | put "share/fish/vendor_completions.d/$tool.fish"
done
install -D -s "$built/libgenx_plugin.so" "$stage/$name/lib/libgenx_plugin.so"
cp -r "$root"/{README.md,CHANGELOG.md,LICENSE,docs,examples} "$stage/$name"

mkdir -p "$1/dist"
tar -C "$stage" --owner=0 --group=0 --sort=name -czf "$1/dist/$name.tar.gz" "$name"
echo "$1/dist/$name.tar.gz"
