# The language standard and the compilers that may build the project. Include it after project().
set(required_gcc_version 16)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # the project has none, and scanning defeats ccache

set(gcc_version ${CMAKE_CXX_COMPILER_VERSION})
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Clang and clang-tidy would pick Debian's libstdc++ 12, which lacks most of C++23.
    set(KB_GCC_INSTALL_DIRECTORY "" CACHE PATH "The directory of libgcc.a, if not that of KB_GCC")
    set(gcc_install_directory ${KB_GCC_INSTALL_DIRECTORY})
    if(gcc_install_directory)
        cmake_path(GET gcc_install_directory FILENAME gcc_version)
    else()
        find_program(KB_GCC g++ REQUIRED DOC "The GCC whose standard library clang uses")
        execute_process(COMMAND ${KB_GCC} -dumpfullversion OUTPUT_VARIABLE gcc_version
                        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
        execute_process(COMMAND ${KB_GCC} -print-libgcc-file-name OUTPUT_VARIABLE libgcc_path
                        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
        cmake_path(NORMAL_PATH libgcc_path)
        cmake_path(GET libgcc_path PARENT_PATH gcc_install_directory)
    endif()
    add_compile_options(--gcc-install-dir=${gcc_install_directory})
    add_link_options(--gcc-install-dir=${gcc_install_directory})
endif()
if(gcc_version VERSION_LESS required_gcc_version)
    message(FATAL_ERROR "KartBattle needs GCC ${required_gcc_version} or newer, but found ${gcc_version}.")
endif()
