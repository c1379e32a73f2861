# Upstream's inih takes its options when it is compiled. These are the ones that core/base/settings.c gives Debian's.
cmake_minimum_required(VERSION 3.21)
project(inih LANGUAGES C)

add_library(inih STATIC ini.c)
target_compile_definitions(inih PRIVATE INI_ALLOW_MULTILINE=0 INI_STOP_ON_FIRST_ERROR=1 INI_MAX_LINE=65536)
install(TARGETS inih DESTINATION lib)
install(FILES ini.h DESTINATION include)
