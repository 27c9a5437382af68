find_package(GnuTLS REQUIRED)
find_library(HIREDIS_LIBRARY hiredis REQUIRED)

add_layer(server . PCH qt USES kb_shell)
target_link_libraries(kb_server PRIVATE ${HIREDIS_LIBRARY} GnuTLS::GnuTLS)

add_executable(kartbattle-server main.cpp)
target_link_libraries(kartbattle-server PRIVATE kb_server)
