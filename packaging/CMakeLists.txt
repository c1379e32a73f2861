# All that is installed beside the programs. A component is a package.
set(QUIPU_UNIT_DIR lib/systemd/system CACHE STRING "Where systemd's units go")
set(data ${CMAKE_INSTALL_DATADIR}/quipu)

# install_units(COMPONENT UNIT...). The services share one sandbox, and each adds what only it can bear.
# NAME@.TYPE is made from NAME.TYPE, and needs an environment of its own.
function(install_units component)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/systemd)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/sandbox.conf)
  file(READ ${folder}/sandbox.conf SANDBOX)
  string(STRIP "${SANDBOX}" SANDBOX)
  foreach(unit ${ARGN})
    string(REPLACE "@" "" source ${unit})
    if(source STREQUAL unit)
      set(ENVIRONMENT_FILE -/etc/quipu/collect.env)
    else()
      set(ENVIRONMENT_FILE /etc/quipu/collect-%i.env)
    endif()
    configure_file(${folder}/${source} ${PROJECT_BINARY_DIR}/units/${unit} @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/units/${unit} DESTINATION ${QUIPU_UNIT_DIR} COMPONENT ${component})
  endforeach()
endfunction()

add_executable(quipu-manual manual/main.c manual/man.c manual/completion.c)
target_compile_definitions(quipu-manual PRIVATE QUIPU_DOCS="${CMAKE_INSTALL_FULL_DOCDIR}")
target_link_libraries(quipu-manual PRIVATE server)
set(manual ${PROJECT_BINARY_DIR}/manual)
add_custom_command(
  OUTPUT ${manual}/bash/quipu
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${manual}
  COMMAND quipu-manual ${manual}
  COMMAND ${CMAKE_COMMAND} -E cat ${manual}/bash/table ${CMAKE_CURRENT_SOURCE_DIR}/manual/completion.bash
          > ${manual}/bash/quipu
  DEPENDS quipu-manual manual/completion.bash
  COMMENT "Writing the man pages and the completion")
add_custom_target(manual ALL DEPENDS ${manual}/bash/quipu)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME quipu)
install_units(quipu quipu.service quipu-database.service quipu-storage.service quipu-storage.timer)
install(PROGRAMS read-storage DESTINATION ${data})
install(FILES systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME quipu.conf)
# The packages copy quipu.ini to /etc, where they can keep a site's changes. cmake --install could not.
install(FILES quipu.ini systemd/remote-database.conf DESTINATION ${data})
install(DIRECTORY ${manual}/man1 TYPE MAN)
install(FILES ${manual}/bash/quipu DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(FILES ${FRONT_END}/front-end-licences.txt TYPE DOC)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/ood-app DESTINATION ${data} COMPONENT quipu-ondemand)
install(PROGRAMS ondemand-links DESTINATION ${data} COMPONENT quipu-ondemand)
