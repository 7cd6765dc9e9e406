# Clang and libc++ from environment.yml, which is installed in the folder that RETROTEX_ENVIRONMENT names.
set(CMAKE_C_COMPILER $ENV{RETROTEX_ENVIRONMENT}/bin/clang)
set(CMAKE_CXX_COMPILER $ENV{RETROTEX_ENVIRONMENT}/bin/clang++)
# conda-forge's compiled fmt is for libstdc++.
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -DFMT_HEADER_ONLY -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -Wl,--as-needed")
set(CMAKE_IGNORE_PREFIX_PATH /usr /)
