add_layer(arena arena USES kb_tuning)
target_include_directories(kb_arena SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(kb_arena PRIVATE ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

add_layer(sim sim USES kb_arena)
add_layer(handling handling USES kb_sim)
add_layer(wire wire USES kb_sim)

add_layer(bots bots USES kb_sim)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
target_link_libraries(kb_bots PRIVATE ${RECAST_LIBRARY} ${DETOUR_LIBRARY})

add_layer(net net USES kb_wire kb_bots)
add_layer(trace trace USES kb_net)
target_link_libraries(kb_trace PRIVATE ZLIB::ZLIB)

add_layer(simulator simulator USES kb_trace)
