# Adds odr_check to the default build: it fails if a function has two different definitions.
# Include it after all targets are defined. tests/odr/check says what it needs of the objects.
string(REGEX MATCH "^[0-9]+" clang_major_version ${CMAKE_CXX_COMPILER_VERSION})
find_program(KB_DWARFDUMP NAMES llvm-dwarfdump-${clang_major_version} llvm-dwarfdump REQUIRED)

function(collect_targets directory result)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    get_directory_property(subdirectories DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(subdirectory IN LISTS subdirectories)
        collect_targets(${subdirectory} nested_targets)
        list(APPEND targets ${nested_targets})
    endforeach()
    set(${result} ${targets} PARENT_SCOPE)
endfunction()

function(add_odr_check)
    collect_targets(${PROJECT_SOURCE_DIR} targets)
    list(FILTER targets EXCLUDE REGEX "^kb_pch_") # they define nothing
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL STATIC_LIBRARY)
            set(program library)
        elseif(type MATCHES "^(EXECUTABLE|OBJECT_LIBRARY)$")
            set(program ${target}) # the fuzzers' two object libraries are alternatives
        else()
            continue()
        endif()
        list(APPEND checked_targets ${target})
        string(APPEND object_list "${program}\t$<JOIN:$<TARGET_OBJECTS:${target}>,\n${program}\t>\n")
    endforeach()
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/odr_objects.txt CONTENT "${object_list}")

    string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
    separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")
    add_custom_target(odr_check ALL
        COMMAND ${PROJECT_SOURCE_DIR}/tests/odr/self-test ${KB_DWARFDUMP} ${CMAKE_CXX_COMPILER} ${flags}
        COMMAND ${PROJECT_SOURCE_DIR}/tests/odr/check ${KB_DWARFDUMP} ${PROJECT_SOURCE_DIR}
                ${PROJECT_BINARY_DIR}/odr_objects.txt
        COMMENT "Checking the one-definition rule"
        VERBATIM)
    add_dependencies(odr_check ${checked_targets})
endfunction()

add_odr_check()
