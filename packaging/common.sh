# Sourced by scripts/package and scripts/check-packages.
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

# Prints the comment at the top of the running script.
usage() {
  sed -n '2,/^[^#]/s/^# \?//p' "$0" >&2
  exit 2
}

# prepare PRESET: gets the compiler and the sources that it needs.
prepare() {
  case $1 in
    windows*) need_packages cmake ninja-build g++-mingw-w64-x86-64-posix ;;
    linux) need_packages cmake ninja-build g++ dpkg-dev file ;;
    aarch64) need_packages cmake ninja-build clang lld libstdc++-12-dev-arm64-cross ;;
  esac
  "$root/packaging/fetch-sources"
}

# make_packages PRESET: leaves them in build-PRESET/packages.
make_packages() {
  prepare "$1"
  case $1 in
    windows*) build "$1" retrotex_cli ;;
    linux) build linux ;;
  esac
  rm -rf "$root/build-$1/packages"
  # CPack gives folders the modes that the umask leaves.
  (umask 022 && cpack --config "$root/build-$1/CPackConfig.cmake" >/dev/null)
}
