find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_layer(support support PCH qt USES kb_shell kb_simulator Qt6::Test)
target_compile_definitions(kb_support PRIVATE KB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The app looks for its server beside itself, and so do the tests.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(program kartbattle kartbattle-server kartbattle-lab)
    file(CREATE_LINK ../bin/${program} ${PROJECT_BINARY_DIR}/tests/${program} SYMBOLIC)
endforeach()

# Each *_test.cpp is a program. Those under app/window get a display of their own.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    if(source MATCHES "^app/window/" AND NOT KB_WINDOW)
        continue()
    endif()
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${name} PRIVATE kb_support kb_server)
    if(source MATCHES "^app/window/")
        target_link_libraries(${name} PRIVATE kb_app kb_appplugin)
        use_precompiled_header(${name} widgets)
        add_test(NAME ${name} COMMAND xvfb-run --auto-servernum
                 "--server-args=-screen 0 1920x1080x24" $<TARGET_FILE:${name}>)
        # The graphics driver never frees some of its memory, which would read as our leak.
        set_tests_properties(${name} PROPERTIES RUN_SERIAL ON
                             ENVIRONMENT "QT_QPA_PLATFORM=xcb;ALSOFT_DRIVERS=null;ASAN_OPTIONS=detect_leaks=0")
    else()
        use_precompiled_header(${name} qt)
        add_test(NAME ${name} COMMAND ${name})
    endif()
endforeach()

# The fault simulator's fixed seeds: about a minute on two cores, in either preset.
add_test(NAME fault_simulator COMMAND kartbattle-lab simulate --runs $<IF:$<CONFIG:Release>,600,60>)
set_tests_properties(fault_simulator PROPERTIES RUN_SERIAL ON)
