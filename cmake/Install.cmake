# Installs a tree that can be moved, and in which ctest works on its own; CPack archives it.

install(TARGETS hip-atomics-cts RUNTIME DESTINATION bin)

install(FILES "${CMAKE_CURRENT_LIST_DIR}/ctest/InstalledTestfile.cmake"
  DESTINATION . RENAME CTestTestfile.cmake)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/ctest/CTestCustom.cmake" test_categories.yaml
  DESTINATION .)
install(DIRECTORY "${PROJECT_BINARY_DIR}/${CTS_DATA_DIR}/ctest" DESTINATION ${CTS_DATA_DIR})
set(cts_installed_scripts audit compare compiles-to known-bugs merge report run-tests summarize)
if(CTS_DEVICE STREQUAL "sim")
  list(APPEND cts_installed_scripts fault-score)
endif()
foreach(script IN LISTS cts_installed_scripts)
  install(PROGRAMS "${CTS_SCRIPTS_DIR}/${script}" DESTINATION ${CTS_DATA_DIR}/scripts)
endforeach()
install(DIRECTORY examples DESTINATION ${CTS_DATA_DIR} USE_SOURCE_PERMISSIONS)
install(DIRECTORY "${CTS_SCRIPTS_DIR}/lib" DESTINATION ${CTS_DATA_DIR}/scripts
  USE_SOURCE_PERMISSIONS
  REGEX "/(__pycache__|cts/building|cts/development|cts/memory_model|backports.sh|debian-source|suites.sh)$"
  EXCLUDE)

if(EXISTS "${PROJECT_SOURCE_DIR}/known_bugs")
  # scripts/conform builds only cts-suite, so that must include the programs that the scripts run.
  set(cts_script_programs hip-atomics-cts-audit hip-atomics-cts-bugs)
  add_dependencies(cts-suite ${cts_script_programs})
  install(TARGETS ${cts_script_programs} RUNTIME DESTINATION bin)
  install(DIRECTORY known_bugs DESTINATION ${CTS_DATA_DIR})
endif()

# For reading: the executable has its own copies of the first two.
install(FILES known-issues.toml CHANGELOG.md DESTINATION ${CTS_DATA_DIR})
install(DIRECTORY rtc_negative docs DESTINATION ${CTS_DATA_DIR})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME "${PROJECT_NAME}-${PROJECT_VERSION}-${CTS_DEVICE}")
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
