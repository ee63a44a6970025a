# Installed as CTestTestfile.cmake, at the top of the tree. ctest knows no current directory here,
# and only REALPATH turns to the working one.
get_filename_component(register share/hip-atomics-cts/ctest/register.cmake REALPATH)
include("${register}")
