cmake_minimum_required(VERSION 4.4)
project(KartBattle VERSION 0.1.0 LANGUAGES CXX)

option(KB_WINDOW "Build the desktop app, which needs Qt Widgets and Quick 3D" ON)
option(KB_TESTS "Build the tests" ON)
option(KB_FUZZ "Link the targets in tests/fuzz with libFuzzer" OFF)
option(KB_ODR_CHECK "Fail the build on an ODR violation; needs the options of the lint preset" OFF)

include(cmake/toolchain.cmake)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-adds round differently, and every machine must simulate the same bits.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)
add_compile_options(-fPIC) # Qt needs it, and a precompiled header needs one setting for all targets
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)

find_package(Bullet REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network WebSockets)

include(cmake/layers.cmake)
add_precompiled_header(qt USES Qt6::Core
    HEADERS <QCoreApplication> <QDateTime> <QDebug> <QFile> <QJsonObject> <QTimer> <QUrl> <QVariant>)

add_subdirectory(tuning)
add_subdirectory(game)
add_subdirectory(shell)
add_subdirectory(server)
add_subdirectory(app/lab)
if(KB_WINDOW)
    add_subdirectory(app)
endif()
if(KB_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tests/bench)
    add_subdirectory(tests/fuzz)
endif()

if(KB_ODR_CHECK)
    include(cmake/odr_check.cmake)
endif()

include(cmake/install.cmake)
include(cmake/package.cmake)
