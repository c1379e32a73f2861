# Nothing found here is cached, so that building again after Slurm's upgrade, or with another prefix, is enough.
unset(SLURM_INCLUDE_DIR CACHE)
unset(SLURM_LIBRARY CACHE)

if(QUIPU_SLURM_PREFIX)
  set(search PATHS ${QUIPU_SLURM_PREFIX} NO_DEFAULT_PATH)
endif()
find_path(SLURM_INCLUDE_DIR slurm/slurmdb.h ${search} PATH_SUFFIXES include)
find_library(SLURM_LIBRARY slurm ${search} PATH_SUFFIXES lib64 lib lib/${CMAKE_LIBRARY_ARCHITECTURE})

if(NOT SLURM_INCLUDE_DIR OR NOT SLURM_LIBRARY)
  if(QUIPU_SLURM_PREFIX)
    message(FATAL_ERROR "QUIPU_SLURM_PREFIX: ${QUIPU_SLURM_PREFIX} lacks include/slurm/slurmdb.h or libslurm")
  endif()
  message(STATUS "Leaving out quipu-collect: install libslurm-dev or slurm-devel, or set QUIPU_SLURM_PREFIX")
  return()
endif()
message(STATUS "Building quipu-collect against ${SLURM_LIBRARY}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SLURM_INCLUDE_DIR}/slurm/slurm_version.h)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(quipu-collect ${sources})
target_include_directories(quipu-collect SYSTEM PRIVATE ${SLURM_INCLUDE_DIR})
target_link_libraries(quipu-collect PRIVATE core ${SLURM_LIBRARY})
# quipu runs the collector that is beside it.
set_target_properties(quipu-collect PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                               INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS quipu-collect)

# Defines the macro NAME for compat.h if EXPRESSION compiles.
include(CheckCSourceCompiles)
function(probe name expression)
  unset(${name} CACHE)
  set(CMAKE_REQUIRED_INCLUDES ${SLURM_INCLUDE_DIR})
  set(CMAKE_REQUIRED_QUIET ON)
  check_c_source_compiles("#include <slurm/slurm.h>\nint main(void) { return !sizeof(${expression}); }" ${name})
  if(${name})
    target_compile_definitions(quipu-collect PRIVATE ${name})
  endif()
endfunction()
probe(FREE_CONF_IS_RENAMED "&slurm_free_conf")
probe(PRIORITY_LOAD_HAS_FILTERS "slurm_load_job_prio(0, 0, 0, 0, 0)")
probe(PRIORITY_HAS_FACTORS_APART "((priority_factors_object_t *)0)->prio_factors")
probe(PRIORITY_HAS_STEP_ID "((priority_factors_object_t *)0)->step_id")
