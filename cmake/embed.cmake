# Sets EMBEDDED_SOURCE: a C file that holds the SQL, the API's schemas, the demo's site files and the bundled front end.
find_program(NODE NAMES node nodejs REQUIRED)
find_program(NPM npm REQUIRED)
find_program(COMPILE_RESOURCES glib-compile-resources REQUIRED)

set(root ${PROJECT_SOURCE_DIR})
set(bundle ${PROJECT_BINARY_DIR}/static)

if(NOT EXISTS ${root}/node_modules/esbuild)
  message(STATUS "Fetching the front end's packages")
  execute_process(COMMAND ${NPM} ci --omit=dev WORKING_DIRECTORY ${root} COMMAND_ERROR_IS_FATAL ANY)
endif()

file(GLOB_RECURSE front_end CONFIGURE_DEPENDS ${root}/static/*)
set(bundled static/index.html static/app.js static/app.css static/icon.svg)
list(TRANSFORM bundled PREPEND ${PROJECT_BINARY_DIR}/ OUTPUT_VARIABLE bundled_paths)
add_custom_command(
  OUTPUT ${bundled_paths}
  COMMAND ${NODE} ${root}/static/build.mjs ${bundle}
  DEPENDS ${front_end} ${root}/package-lock.json
  COMMENT "Bundling the front end")

file(GLOB_RECURSE plain CONFIGURE_DEPENDS RELATIVE ${root}
     ${root}/sql/*.sql ${root}/handlers/*.json ${root}/core/demo/*.txt ${root}/static/i18n/*.json)
list(TRANSFORM plain PREPEND ${root}/ OUTPUT_VARIABLE plain_paths)

set(entries ${bundled} ${plain})
list(JOIN entries "</file>\n<file>" entries)
set(manifest ${PROJECT_BINARY_DIR}/embedded.xml)
file(CONFIGURE OUTPUT ${manifest}
     CONTENT "<gresources><gresource prefix='/'>\n<file>${entries}</file>\n</gresource></gresources>\n")

set(EMBEDDED_SOURCE ${PROJECT_BINARY_DIR}/embedded.c)
add_custom_command(
  OUTPUT ${EMBEDDED_SOURCE}
  COMMAND ${COMPILE_RESOURCES} --generate-source --c-name embedded
          --sourcedir ${PROJECT_BINARY_DIR} --sourcedir ${root} --target ${EMBEDDED_SOURCE} ${manifest}
  DEPENDS ${manifest} ${bundled_paths} ${plain_paths}
  COMMENT "Embedding files")
set_source_files_properties(${EMBEDDED_SOURCE} PROPERTIES COMPILE_OPTIONS -w)
