# shellcheck shell=bash
# Sourced by the other scripts: finds or installs what they need, and says so before it installs.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
tools=${LLVM_ADDRSPACES_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/llvm-addrspaces}
newest_llvm_first=(22 21 20 19 18 17 16 15)
export CARGO_TARGET_DIR=$target
cd "$root"

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2 && exit 1; }
has() { command -v "$1" >/dev/null; }

# from_conda NAME SPEC...: prints the prefix of an environment of conda-forge packages.
from_conda() {
  local prefix=$tools/$1 conda
  shift
  if [[ ! -e $prefix/.complete ]]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
      fail "installing $* needs micromamba, mamba or conda on the PATH"
    say "Installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
      fail "cannot install $*"
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

conda_llvm() { from_conda "llvm$1" "llvmdev=$1"; }
conda_julia() { from_conda "julia$1" "julia=$1"; }
llvm_of_julia() { if [[ $1 == 1.10 ]]; then echo 15; else echo 18; fi; }

apt_get() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes --no-install-recommends "$@" >&2
}

# need PROGRAM...: installs each missing program from the system's package of the same name.
need() {
  local program missing=()
  for program; do has "$program" || missing+=("$program"); done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  if has apt-get; then
    apt_get update && apt_get install "${missing[@]}"
  elif has brew; then
    brew install "${missing[@]}"
  else
    fail "install ${missing[*]}, and try again"
  fi
}

installed_llvm() {
  local major config prefix
  for prefix in $(compgen -e | grep -E '^LLVM_SYS_(1[5-9]|2[0-2]).*_PREFIX$' | sort -r); do
    echo "${!prefix}/bin/llvm-config" && return
  done
  for major in "${newest_llvm_first[@]}"; do
    for config in "llvm-config-$major" llvm-config; do
      has "$config" && [[ $("$config" --version) == "$major".* && -d $("$config" --includedir)/llvm/IR ]] &&
        command -v "$config" && return
    done
  done
  return 1
}

install_llvm() {
  local major
  say "Found no LLVM from 15 to 22 with its headers, so one will be installed"
  if has apt-get && { ((EUID == 0)) || has sudo; } && apt_get update; then
    for major in "${newest_llvm_first[@]}"; do
      apt-cache show "llvm-$major-dev" &>/dev/null || continue
      say "Installing llvm-$major-dev with apt-get"
      apt_get install "llvm-$major-dev" && command -v "llvm-config-$major"
      return
    done
  fi
  if has brew; then
    say "Installing llvm@22 with Homebrew"
    brew install llvm@22 >&2 && echo "$(brew --prefix llvm@22)/bin/llvm-config"
  else
    local prefix
    prefix=$(conda_llvm 22) && echo "$prefix/bin/llvm-config"
  fi
}

# Sets LLVM_CONFIG to the LLVM that a plain `cargo build` would choose, after installing one if there is none.
need_llvm() {
  has cargo || fail "install Rust 1.88 or later, for instance with rustup, and try again"
  has c++ || need g++
  LLVM_CONFIG=${LLVM_CONFIG:-$(installed_llvm || install_llvm)}
  export LLVM_CONFIG
}
