# Sourced by scripts/package and scripts/check-packages.
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

# prepare PRESET: gets the compiler and the libraries that it needs, and configures it.
prepare() {
  local system=${1%-quick} libraries test_libraries=
  libraries=$("$root/packaging/build-libraries" "$system" product)
  [[ $1 != windows ]] || test_libraries=$("$root/packaging/build-libraries" windows tests)
  forget_other_prefixes "$root/build-$1" "$libraries"
  configure "$1" -DRETROTEX_PACKAGED_LIBRARIES="$libraries" -DCMAKE_PREFIX_PATH="$test_libraries"
}

# make_packages PRESET: leaves them in build-PRESET/packages.
make_packages() {
  need_packages dpkg-dev file
  prepare "$1"
  build "$1" retrotex_product
  rm -rf "$root/build-$1/packages"
  # CPack gives folders the modes that the umask leaves.
  (umask 022 && cpack --config "$root/build-$1/CPackConfig.cmake" >/dev/null)
}
