# shellcheck shell=bash
# Sourced by the other scripts: finds or installs what they need, and says so before it installs.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
tools=${LLVM_ADDRSPACES_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/llvm-addrspaces}
# Those that Debian, Homebrew and conda-forge have, and then all that the library supports.
packaged_llvms=(22 21 20 19 18 17 16 15)
all_llvms=(23 "${packaged_llvms[@]}")
export CARGO_TARGET_DIR=$target
cd "$root"

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2 && exit 1; }
has() { command -v "$1" >/dev/null; }

# entry_points OTHER...: prints the functions of the C header and the other names, sorted.
entry_points() { printf '%s\n' "$@" | sort -u - packaging/entry_points.txt | sed '/^$/d'; }

# from_conda NAME SPEC...: prints the prefix of an environment of conda-forge packages.
from_conda() {
  local prefix=$tools/$1 conda
  shift
  if [[ ! -e $prefix/.complete || $(<"$prefix/.complete") != "$*" ]]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
      fail "installing $* needs micromamba, mamba or conda on the PATH"
    say "Installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
      fail "cannot install $*"
    echo "$*" >"$prefix/.complete"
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

# need PROGRAM[=PACKAGE]...: installs each missing program from the system's package, by default of the same name.
need() {
  local program missing=()
  for program; do has "${program%=*}" || missing+=("${program#*=}"); done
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

# unpacked NAME PACKAGE...: prints a folder with the files of these Debian packages. Nothing of them is installed.
unpacked() {
  local folder=$tools/$1 package
  shift
  if [[ ! -e $folder/.complete ]]; then
    say "Unpacking Debian's $* into $folder"
    rm -rf "$folder" && mkdir -p "$folder"
    { apt_get update && (cd "$folder" && apt-get -qq download "$@"); } >&2 || fail "cannot download them"
    for package in "$folder"/*.deb; do dpkg-deb --extract "$package" "$folder" || fail "cannot unpack $package"; done
    touch "$folder/.complete"
  fi
  echo "$folder"
}

opencl_packages() { unpacked opencl-packages darktable ufo-filters-data python3-silx librandom123-dev; }
cuda_tools() { from_conda ptxas cuda-nvcc-tools=12.9; }

# Prints a folder with Thrust, CUB and their examples, which clang also accepts as its `--cuda-path`.
cuda_examples() {
  local folder runtime compiler
  folder=$(unpacked cuda-examples libthrust-dev libcub-dev) && compiler=$(cuda_tools) &&
    runtime=$(from_conda cuda-headers cuda-cudart-dev_linux-64=12.9 cuda-crt-dev_linux-64=12.9) || return
  ln -sf "$runtime"/targets/x86_64-linux/{include,lib} "$compiler"/{bin,nvvm} "$folder"
  # clang includes this header of cuRAND, which no example needs.
  touch "$folder/usr/include/curand_mtgp32_kernel.h"
  echo "$folder"
}

conda_pocl() { from_conda opencl pocl-cpu=7.1 pyopencl=2026.1 python=3.12; }

# Builds the command for LLVM 19, whose bitcode PoCL's SPIR-V translator reads, and puts both on the PATH.
use_pocl() {
  need clang-19
  LLVM_CONFIG=$(scripts/find-llvm 19)
  LLVM_CONFIG=$LLVM_CONFIG CARGO_TARGET_DIR=$target/llvm19 cargo build --locked --quiet
  PATH=$target/llvm19/debug:$("$LLVM_CONFIG" --bindir):$(conda_pocl)/bin:$PATH
  export PYTHONDONTWRITEBYTECODE=1
}

# Installs libclc and the linker for ROCm, and puts CUDA's assembler on the PATH.
use_gpu_tools() {
  need ld.lld-19=lld-19
  if [[ $(dpkg-query --show --showformat '${db:Status-Status}' libclc-19 2>/dev/null) != installed ]]; then
    say "Installing libclc-19"
    apt_get update && apt_get install libclc-19
  fi
  PATH=$PATH:$(cuda_tools)/bin
}

# The scripts compile the shim many times for the same LLVM.
use_ccache() {
  need ccache
  PATH=/usr/lib/ccache:$PATH
  export CCACHE_DIR=$tools/ccache CCACHE_NOHASHDIR=1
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
  LLVM_CONFIG=${LLVM_CONFIG:-$(installed_llvm "${all_llvms[@]}" || install_llvm "${packaged_llvms[@]}")}
  export LLVM_CONFIG
}
