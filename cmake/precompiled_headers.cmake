# In C++23 the library headers take most of the time for each source, so they are parsed once.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(pch_cache_options -fpch-preprocess) # for ccache
else()
    set(pch_cache_options "SHELL:-Xclang -fno-pch-timestamp")
endif()

# add_precompiled_header(NAME HEADERS headers... [USES targets...]) makes the target kb_pch_NAME.
function(add_precompiled_header name)
    cmake_parse_arguments(PARSE_ARGV 1 pch "" "" "HEADERS;USES")
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(kb_pch_${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(kb_pch_${name} PRIVATE ${pch_USES})
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        target_compile_options(kb_pch_${name} PRIVATE ${pch_cache_options})
    endif()
    target_precompile_headers(kb_pch_${name} PRIVATE
        <algorithm> <array> <chrono> <cmath> <deque> <format> <functional> <list> <map> <memory>
        <mutex> <optional> <ranges> <set> <span> <string> <variant> <vector> ${pch_HEADERS})
endfunction()

function(use_precompiled_header target name)
    target_precompile_headers(${target} REUSE_FROM kb_pch_${name})
    target_compile_options(${target} PRIVATE ${pch_cache_options})
endfunction()

add_precompiled_header(std)
