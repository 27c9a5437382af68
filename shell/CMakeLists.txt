find_package(OpenSSL REQUIRED)

add_layer(shell . PCH qt USES kb_trace kb_handling Qt6::Core Qt6::WebSockets)
target_link_libraries(kb_shell PRIVATE OpenSSL::Crypto)
target_compile_definitions(kb_shell PRIVATE KB_VERSION="${PROJECT_VERSION}")

file(GLOB arenas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/arenas/*.toml)
qt_add_resources(kb_shell arenas PREFIX /arenas BASE ${PROJECT_SOURCE_DIR}/resources/arenas FILES ${arenas})
file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tuning/*.toml)
qt_add_resources(kb_shell presets PREFIX /presets BASE ${PROJECT_SOURCE_DIR}/tuning FILES ${presets})
