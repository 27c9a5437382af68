# The Debian package of this build. Each is whole in itself, so `kartbattle`, which has all three
# programs, takes the place of `kartbattle-server`.
if(KB_WINDOW)
    set(CPACK_PACKAGE_NAME kartbattle)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer 3D kart battle")
    set(CPACK_PACKAGE_DESCRIPTION
        "Four modes, items and bots, with a tuning workbench and a netcode debugger.
It holds the game, its room server and its command-line lab.")
    foreach(relation PROVIDES CONFLICTS REPLACES)
        set(CPACK_DEBIAN_PACKAGE_${relation} kartbattle-server)
    endforeach()
    # dpkg-shlibdeps finds what is linked. These are loaded as the app runs.
    string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
        qml6-module-qtqml qml6-module-qtqml-models qml6-module-qtqml-workerscript
        qml6-module-qtquick qml6-module-qtquick-window qml6-module-quick3d
        libgl1 libgl1-mesa-dri fonts-manrope fonts-dejavu-core ca-certificates hicolor-icon-theme)
else()
    set(CPACK_PACKAGE_NAME kartbattle-server)
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "room server for KartBattle")
    set(CPACK_PACKAGE_DESCRIPTION
        "The server of a multiplayer 3D kart battle, and the command-line lab that
puts it under load. It needs no display and no GUI library.")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The KartBattle authors <kartbattle@example.org>"
    CACHE STRING "The maintainer that the package names")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "haproxy, redis-server")

# Install rules then see the true prefix, and not the folder where the package is put together.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)

install(FILES packaging/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${CPACK_PACKAGE_NAME})
include(CPack)
