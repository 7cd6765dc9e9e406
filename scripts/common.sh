# Sourced by the other scripts: sets $root, and installs and builds what they need.
set -euo pipefail
shopt -s inherit_errexit
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# What is slow to get and does not depend on the checkout. It may be deleted at any time.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/retrotex-build
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

build_packages=(g++ cmake ninja-build pkg-config libhwy-dev libfmt-dev libpng-dev libjpeg-dev libwebp-dev libdeflate-dev
                libisal-dev libutf8proc-dev libxxhash-dev libcli11-dev nlohmann-json3-dev libcpp-httplib-dev)
test_packages=(libgtest-dev librapidcheck-dev libsquish-dev libstb-dev libglide3 python3-pytest python3-pytest-xdist
               python3-pil python3-numpy imagemagick chromium chromium-driver firefox-esr python3-selenium time unzip)
sanitizer_packages=(clang libclang-rt-dev llvm)

# Prints the comment at the top of the running script.
usage() {
  sed -n '2,/^[^#]/s/^# \?//p' "$0" >&2
  exit 2
}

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

# cached_folder NAME RECIPE_FILE...: prints a path in the cache that changes when the recipe does.
cached_folder() {
  echo "$cache/$1-$(cat "${@:2}" | sha256sum | cut -c 1-12)"
}

# Sets RETROTEX_ENVIRONMENT to the folder that holds the packages of environment.yml, installing them if need be.
need_environment() {
  RETROTEX_ENVIRONMENT=$(cached_folder environment "$root/environment.yml")
  export RETROTEX_ENVIRONMENT
  [[ ! -e $RETROTEX_ENVIRONMENT/complete ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to install the packages of environment.yml. Install it, and try again." >&2
    return 1
  fi
  echo "Installing the packages of environment.yml in $RETROTEX_ENVIRONMENT" >&2
  rm -rf "$RETROTEX_ENVIRONMENT"
  micromamba create -q -y -p "$RETROTEX_ENVIRONMENT" -f "$root/environment.yml" >&2
  touch "$RETROTEX_ENVIRONMENT/complete"
}

# For scripts that test or time the program: it must not touch the user's own cache.
use_scratch_folder() {
  scratch=$(mktemp -d)
  trap "rm -rf $(printf %q "$scratch")" EXIT
  export RETROTEX_CACHE=$scratch/cache
}

# Debian's packages are installed for Debian's own Python.
run_pytest() {
  /usr/bin/python3 -m pytest -q -p no:cacheprovider "$@"
}

# With these, checkouts in different folders share ccache's results.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

# configure PRESET [CMAKE_OPTION...]
configure() {
  local options=("${@:2}")
  # Clang's precompiled headers hold the path of their checkout, so only GCC's builds go through ccache.
  if [[ $1 =~ ^(release|test|bench|shared|linux|windows.*)$ ]] && command -v ccache >/dev/null; then
    options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  fi
  (cd "$root" && cmake --preset "$1" --log-level=WARNING --no-warn-unused-cli "${options[@]}" >/dev/null)
}

# forget_other_prefixes BUILD_FOLDER PREFIX: CMake would keep the libraries that it found under an earlier recipe.
forget_other_prefixes() {
  grep -qsF "$2" "$1/CMakeCache.txt" || rm -rf "$1"
}

# build PRESET [TARGET...]: its output goes to standard error, which leaves standard output to the program. It goes
# on past an error, so that one run shows them all.
build() {
  configure "$1"
  (cd "$root" && cmake --build --preset "$1" --parallel "$jobs" ${2:+--target "${@:2}"} -- -k 0) >&2
}
