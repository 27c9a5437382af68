find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Widgets PrintSupport Qml Quick Quick3D)
find_package(QCustomPlotQt6 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(XKB REQUIRED IMPORTED_TARGET xkbcommon-x11)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(AL REQUIRED IMPORTED_TARGET openal alsa)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/app/(main\\.cpp$|lab/)")
add_library(kb_app STATIC ${sources})
set_target_properties(kb_app PROPERTIES AUTOMOC ON)
publish_headers(kb_app app ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(kb_app PUBLIC QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(kb_app
    PUBLIC kb_shell Qt6::Concurrent Qt6::Widgets Qt6::PrintSupport Qt6::Quick Qt6::Quick3D QCustomPlotQt6 PkgConfig::SDL
    PRIVATE PkgConfig::AL PkgConfig::XKB ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
target_include_directories(kb_app SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})

# SDL defines _REENTRANT, and GCC rejects a precompiled header that was built without it.
add_precompiled_header(widgets USES Qt6::Widgets PkgConfig::SDL
    HEADERS <QApplication> <QJsonObject> <QMatrix4x4> <QPainter> <QTimer> <QUrl> <QWidget>)
use_precompiled_header(kb_app widgets)

# A player waits for the bake, whose loops only -O3 turns into vector instructions.
set_source_files_properties(view/baked_light.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)

# Qt's generated registration includes the headers of QML types by their bare names.
target_include_directories(kb_app PRIVATE hud menus view)

file(GLOB qml_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/qml/*.qml)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
list(FILTER shaders EXCLUDE REGEX "arena\\.frag$")
foreach(SHADOW_MAP 0 1)
    configure_file(${PROJECT_SOURCE_DIR}/resources/shaders/arena.frag arena-${SHADOW_MAP}.frag @ONLY)
    list(APPEND shaders ${CMAKE_CURRENT_BINARY_DIR}/arena-${SHADOW_MAP}.frag)
endforeach()
foreach(file IN LISTS qml_files shaders)
    cmake_path(GET file FILENAME name)
    set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${name})
endforeach()
qt_add_qml_module(kb_app
    URI KartBattle
    VERSION 1.0
    RESOURCE_PREFIX /qml
    OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/qml/KartBattle
    DEPENDENCIES QtQuick QtQuick3D
    NO_CACHEGEN
    QML_FILES ${qml_files}
    RESOURCES ${shaders})

add_executable(kartbattle main.cpp)
target_link_libraries(kartbattle PRIVATE kb_app kb_appplugin)
add_dependencies(kartbattle kartbattle-server)
