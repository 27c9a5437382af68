# The game without Qt, so that it builds with a cross compiler. The script beside this drives it.
cmake_minimum_required(VERSION 4.4)
project(KartBattlePortability LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/toolchain.cmake)

# The options that are on trial are the game's own.
file(STRINGS ${root}/CMakeLists.txt options REGEX "^add_compile_options\\(-f")
list(JOIN options "\n" option_commands)
cmake_language(EVAL CODE "${option_commands}")

find_package(Bullet REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

include(${root}/cmake/layers.cmake)
add_subdirectory(${root}/tuning tuning EXCLUDE_FROM_ALL)
add_subdirectory(${root}/game game EXCLUDE_FROM_ALL)

add_executable(pinned_match pinned_match.cpp)
target_link_libraries(pinned_match PRIVATE kb_trace)
