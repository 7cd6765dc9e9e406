# Sourced after common.sh. Debian 12's pybind11 and mypy are too old for the Python package.
tools=(pip "pybind11>=3" "scikit-build-core>=1" pytest mypy numpy pillow)
has_tools() {
  "$1" -c 'import pip, pybind11, scikit_build_core, pytest, mypy, numpy, PIL' 2>/dev/null
}

# Prints the path of a Python that has the tools.
find_python() {
  local own=$root/build-python-tools python=${PYTHON:-python3}
  if has_tools "$python"; then
    "$python" -c 'import sys; print(sys.executable)'
  elif [[ -z ${PYTHON:-} ]] && has_tools "$own/bin/python"; then
    echo "$own/bin/python"
  elif [[ -z ${PYTHON:-} ]] && command -v micromamba >/dev/null; then
    echo "Installing from conda-forge into $own: ${tools[*]}" >&2
    micromamba create -q -y -p "$own" -c conda-forge python=3.11 "${tools[@]}" >&2 && echo "$own/bin/python"
  else
    echo "$python lacks some of: ${tools[*]}" >&2
    echo "Install them, name a Python that has them in PYTHON, or unset PYTHON and install micromamba." >&2
    return 1
  fi
}
