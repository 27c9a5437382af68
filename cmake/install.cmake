# What `cmake --install` gives. Arenas, presets, QML and shaders are inside the programs.
include(GNUInstallDirs)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/kartbattle)

install(TARGETS kartbattle-server kartbattle-lab)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${manual})
install(DIRECTORY docs DESTINATION ${manual})

if(KB_WINDOW)
    install(TARGETS kartbattle) # beside the server, where it looks for it
    install(FILES packaging/kartbattle.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES packaging/kartbattle.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

install(FILES server/deploy/haproxy.cfg server/deploy/server.toml DESTINATION ${manual}/examples)

# The unit names the server by its whole path, and the prefix is known only while installing.
install(FILES server/deploy/kartbattle-server@.service DESTINATION lib/systemd/system)
install(CODE "set(programs [[${CMAKE_INSTALL_BINDIR}]])")
install(CODE [[
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
    cmake_path(ABSOLUTE_PATH programs BASE_DIRECTORY "${prefix}")
    set(unit "$ENV{DESTDIR}${prefix}/lib/systemd/system/kartbattle-server@.service")
    file(READ "${unit}" text)
    string(REPLACE "ExecStart=/usr/bin/" "ExecStart=${programs}/" text "${text}")
    file(WRITE "${unit}" "${text}")
]])
