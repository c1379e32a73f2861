cmake_minimum_required(VERSION 3.21)
project(quipu VERSION 0.1.0 LANGUAGES C)

option(QUIPU_WERROR "Treat warnings as errors" OFF)
option(QUIPU_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
set(QUIPU_FUZZ "" CACHE STRING "With QUIPU_SANITIZE and clang, build quipu-fuzz, guided by: edges, or comparisons too")
option(QUIPU_TESTS "Build the unit tests, which need cmocka" OFF)
option(QUIPU_COLLECTOR "Build quipu-collect, if Slurm's headers and library are found" ON)
set(QUIPU_SLURM_PREFIX "" CACHE PATH "Where Slurm is installed, if not where the compiler looks")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET gio-2.0>=2.56 gio-unix-2.0 libpq jansson zlib icu-i18n)
pkg_check_modules(DRAWING REQUIRED IMPORTED_TARGET pangocairo cairo-pdf>=1.15.12 gdk-pixbuf-2.0 libarchive)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)
include(cmake/pinned.cmake)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE QUIPU_VERSION="${PROJECT_VERSION}"
                        GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_56 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_56)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral -Wstrict-prototypes
                    -fstack-protector-strong $<$<BOOL:${QUIPU_WERROR}>:-Werror>)
if(QUIPU_SANITIZE)
  # A report needs only line numbers, and instrumented code compiles far faster at -O1.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1)
  add_link_options(-fsanitize=address,undefined)
  set_source_files_properties(core/report/render/draw/type.c PROPERTIES COMPILE_DEFINITIONS QUIPU_SANITIZE)
endif()

if(QUIPU_FUZZ)
  # Tracing comparisons finds more, but slows every other test of the same build. GLib calls destructors through casts.
  # Warnings are the plain build's business.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table -fno-sanitize=function -w
                      $<$<STREQUAL:${QUIPU_FUZZ},comparisons>:-fsanitize-coverage=trace-cmp>)
endif()

include(cmake/embed.cmake)

file(GLOB_RECURSE CORE_SOURCES CONFIGURE_DEPENDS core/*.c)
file(GLOB_RECURSE RENDER_SOURCES CONFIGURE_DEPENDS core/report/render/*.c)
list(REMOVE_ITEM CORE_SOURCES ${RENDER_SOURCES})
add_library(core STATIC ${CORE_SOURCES} ${EMBEDDED_SOURCE})
target_link_libraries(core PUBLIC pinned_core PkgConfig::LIBRARIES ${CSV_LIBRARY} Threads::Threads m)

# Apart from the rest of core, so that quipu-collect links none of its libraries.
add_library(render STATIC ${RENDER_SOURCES})
target_link_libraries(render PRIVATE pinned_render PkgConfig::DRAWING PUBLIC core)

file(GLOB HANDLER_SOURCES CONFIGURE_DEPENDS handlers/*.c)
add_library(handlers STATIC ${HANDLER_SOURCES})
target_link_libraries(handlers PUBLIC render)

file(GLOB_RECURSE SERVER_SOURCES CONFIGURE_DEPENDS server/*.c)
list(REMOVE_ITEM SERVER_SOURCES ${PROJECT_SOURCE_DIR}/server/main.c)
add_library(server STATIC ${SERVER_SOURCES})
target_link_libraries(server PUBLIC handlers ${CIVETWEB_LIBRARY})

# This saves a third of the compiler's time. The linter does without, so a missing include still shows.
foreach(library core render handlers server)
  target_precompile_headers(${library} PRIVATE <glib.h> <jansson.h>)
endforeach()

add_executable(quipu server/main.c)
target_link_libraries(quipu PRIVATE server)
install(TARGETS quipu COMPONENT quipu)

add_subdirectory(packaging)

if(QUIPU_COLLECTOR)
  add_subdirectory(collector)
endif()

# For ./dev bench waits and requests, which build them.
add_executable(score-pending EXCLUDE_FROM_ALL tests/bench/score_pending.c)
target_link_libraries(score-pending PRIVATE core)
add_executable(load-client EXCLUDE_FROM_ALL tests/bench/load_client.c)
target_link_libraries(load-client PRIVATE server)

if(QUIPU_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
  add_subdirectory(tests/fuzz)
endif()
