# Defines CTS_RUN_SCRIPT, the command that runs a module of scripts/lib/cts during the build.

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
get_filename_component(CTS_SCRIPTS_DIR "${CMAKE_CURRENT_LIST_DIR}/../scripts" REALPATH)
set(CTS_RUN_SCRIPT "${Python3_EXECUTABLE}" "${CTS_SCRIPTS_DIR}/lib/run.py")
