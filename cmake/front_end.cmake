# Sets FRONT_END: the folder that has, or will have, front-end-licences.txt and the bundle's files, which are the arguments.
function(bundle_front_end)
  set(root ${PROJECT_SOURCE_DIR})
  # A source archive brings them, so that it builds with neither npm nor a network.
  if(EXISTS ${root}/bundled)
    set(FRONT_END ${root}/bundled PARENT_SCOPE)
    return()
  endif()

  find_program(NODE NAMES node nodejs REQUIRED)
  find_program(NPM npm REQUIRED)
  if(NOT EXISTS ${root}/node_modules/esbuild)
    message(STATUS "Fetching the front end's packages")
    execute_process(COMMAND ${NPM} ci --omit=dev WORKING_DIRECTORY ${root} COMMAND_ERROR_IS_FATAL ANY)
  endif()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/static/*)
  list(TRANSFORM ARGN PREPEND ${PROJECT_BINARY_DIR}/ OUTPUT_VARIABLE outputs)
  add_custom_command(
    OUTPUT ${outputs} ${PROJECT_BINARY_DIR}/front-end-licences.txt
    COMMAND ${NODE} ${root}/static/build.mjs ${PROJECT_BINARY_DIR}/static
    COMMAND ${NODE} ${root}/cmake/licences.mjs ${PROJECT_BINARY_DIR}/front-end-licences.txt
    DEPENDS ${sources} ${root}/package-lock.json ${root}/cmake/licences.mjs
    COMMENT "Bundling the front end")
  set(FRONT_END ${PROJECT_BINARY_DIR} PARENT_SCOPE)
endfunction()
