# The system's GCC, whatever CC and CXX say, since its runtime goes into the package.
set(CMAKE_C_COMPILER gcc)
set(CMAKE_CXX_COMPILER g++)
