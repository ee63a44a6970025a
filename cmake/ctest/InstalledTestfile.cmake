# Installed as CTestTestfile.cmake, at the top of the tree.
include(share/hip-atomics-cts/ctest/register.cmake)
