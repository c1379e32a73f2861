# Prints the table for scripts, a line a library: cmake -P cmake/pinned/list.cmake
function(pinned_library name version)
  cmake_parse_arguments(row "" "URL;SHA256;DEBIAN" "LICENCE" ${ARGN})
  list(GET row_LICENCE 0 licence)
  execute_process(COMMAND ${CMAKE_COMMAND} -E echo ${name} ${version} ${licence} ${row_SHA256} ${row_URL} ${row_DEBIAN})
endfunction()
include(${CMAKE_CURRENT_LIST_DIR}/table.cmake)
