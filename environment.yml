# Current libraries, compiler and tools, beside the older ones of Debian 12. CONTRIBUTING.md says what uses them.
name: retrotex
channels: [conda-forge]
dependencies:
  # The library and the program
  - cli11
  - cpp-httplib
  - fmt
  - isa-l
  - libdeflate
  - libhwy
  - libjpeg-turbo
  - libpng
  - libutf8proc
  - libwebp-base
  - nlohmann_json
  - xxhash
  - zlib
  # Building
  - cmake
  - ninja
  - pkg-config
  # Versions are named so that a new release's new warnings arrive with a commit.
  - clang-tools=22
  - clangxx=22
  - compiler-rt=22
  - gxx=16
  - libcxx-devel=22
  - lld=22
  - llvm-tools=22
  - mypy=2.3
  # The Python package, for the same Python as Debian's
  - numpy
  - pillow
  - pip
  - pybind11>=3
  - pytest
  - python=3.11
  - scikit-build-core>=1
