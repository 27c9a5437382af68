include(${CMAKE_CURRENT_LIST_DIR}/precompiled_headers.cmake)

# add_layer(NAME FOLDER [PCH name] [USES targets...]) builds FOLDER's sources as the library kb_NAME.
#
# Its headers are included as "NAME/file.h" through a folder that holds nothing else, so a layer can
# include only the layers that it USES.
function(add_layer name folder)
    cmake_parse_arguments(PARSE_ARGV 2 layer "" PCH USES)
    if(NOT layer_PCH)
        set(layer_PCH std)
    endif()
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(kb_${name} STATIC ${sources})
    publish_headers(kb_${name} ${name} ${folder})
    target_link_libraries(kb_${name} PUBLIC ${layer_USES})
    use_precompiled_header(kb_${name} ${layer_PCH})
endfunction()

function(publish_headers target name folder)
    set(root ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${folder} ${root}/${name} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${root})
endfunction()
