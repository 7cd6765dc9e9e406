# Sourced by the other scripts: sets $root, and installs and builds what they need.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build pkg-config libhwy-dev libpng-dev libdeflate-dev libfmt-dev libcli11-dev
                nlohmann-json3-dev libcpp-httplib-dev dpkg-dev)
test_packages=(libgtest-dev librapidcheck-dev libsquish-dev libstb-dev libglide3 python3-pytest python3-pil python3-numpy
               chromium chromium-driver python3-selenium time)
sanitizer_packages=(clang libclang-rt-dev llvm)
program_sources=(cli11 cpp-httplib fmtlib highway libdeflate libpng1.6 nlohmann-json3 zlib)

# Installs those of the named Debian packages that are missing, saying so first.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so install the equivalents of these yourself: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Prints the folder of cpp-httplib's single header, taken from Debian's source package, or nothing where that cannot be
# had. The build then uses the shared library, with which every command starts more slowly.
httplib_header_dir() {
  if "$root/packaging/fetch-sources" cpp-httplib; then
    echo "$root/build-sources/cpp-httplib"
  else
    echo "cpp-httplib's source cannot be had, so its shared library is used." >&2
  fi
}

# Prints the option that gives a preset its libraries. build/bin/retrotex is static, as in the packages, because that
# halves the time of a small job. Where Debian's sources cannot be had, it links the system's libraries.
library_option() {
  if [[ ! $1 =~ ^(release|test|bench)$ ]]; then
    echo "-DHTTPLIB_HEADER_DIR=$(httplib_header_dir)"
  elif "$root/packaging/fetch-sources" "${program_sources[@]}"; then
    echo "-DRETROTEX_BUNDLED_SOURCES=$root/build-sources"
  else
    echo "The libraries' sources cannot be had, so the system's shared libraries are used." >&2
    echo "-DRETROTEX_BUNDLED_SOURCES="
  fi
}

# build PRESET [TARGET...]: its output goes to standard error, which leaves standard output to the program.
build() {
  local preset=$1
  shift
  (cd "$root" && cmake --preset "$preset" --log-level=WARNING --no-warn-unused-cli \
    "$(library_option "$preset")" >/dev/null &&
    cmake --build --preset "$preset" ${1:+--target "$@"}) >&2
}
