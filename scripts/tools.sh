# shellcheck shell=bash
# Sourced by the other scripts: finds or installs what they need, and says so before it installs.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
tools=${LLVM_ADDRSPACES_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/llvm-addrspaces}
all_llvms=(22 21 20 19 18 17 16 15)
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

# from_wheels NAME: prints the folder that holds the wheels of scripts/wheels/NAME.txt. They are other people's builds,
# so they are pinned by hash, and serve only in tests.
from_wheels() {
  local folder=$tools/$1 python
  if ! cmp -s "scripts/wheels/$1.txt" "$folder/.complete"; then
    python=$(from_conda python python=3.12 pip)/bin/python
    say "Installing the wheels of scripts/wheels/$1.txt into $folder"
    rm -rf "$folder"
    "$python" -m pip install --quiet --no-deps --only-binary :all: --require-hashes --root-user-action ignore \
      --requirement "scripts/wheels/$1.txt" --target "$folder" >&2 || fail "cannot install the wheels of $1"
    cp "scripts/wheels/$1.txt" "$folder/.complete"
  fi
  echo "$folder"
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

# installed_llvm MAJOR...: prints the llvm-config of the first of these versions that has its headers.
installed_llvm() {
  local major config variable configs=()
  for variable in $(compgen -e | grep -E '^LLVM_SYS_[0-9]+_PREFIX$'); do
    configs+=("${!variable}/bin/llvm-config")
  done
  for major; do
    for config in ${configs[@]+"${configs[@]}"} "llvm-config-$major" llvm-config; do
      has "$config" && [[ $("$config" --version) == "$major".* && -d $("$config" --includedir)/llvm/IR ]] &&
        command -v "$config" && return
    done
  done
  return 1
}

# install_llvm MAJOR...: prefers the system's packages, which a plain `cargo build` finds afterwards.
install_llvm() {
  local major prefix
  say "Found no LLVM with headers of any of the versions $*, so one will be installed"
  if has apt-get && { ((EUID == 0)) || has sudo; } && apt_get update; then
    for major; do
      apt-cache show "llvm-$major-dev" 2>/dev/null | grep ^Filename >/dev/null || continue
      say "Installing llvm-$major-dev with apt-get"
      apt_get install "llvm-$major-dev" && command -v "llvm-config-$major"
      return
    done
  fi
  if has brew; then
    say "Installing llvm@$1 with Homebrew"
    brew install "llvm@$1" >&2 && echo "$(brew --prefix "llvm@$1")/bin/llvm-config"
  else
    prefix=$(conda_llvm "$1") && echo "$prefix/bin/llvm-config"
  fi
}

# Sets LLVM_CONFIG, unless it is set, to the newest LLVM on this machine, after installing one if there is none.
need_llvm() {
  has cargo || fail "install Rust 1.88 or later, for instance with rustup, and try again"
  has c++ || need g++
  LLVM_CONFIG=${LLVM_CONFIG:-$(installed_llvm "${all_llvms[@]}" || install_llvm "${all_llvms[@]}")}
  export LLVM_CONFIG
}
