add_layer(lab . PCH qt USES kb_shell kb_simulator)
target_include_directories(kb_lab SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(kb_lab PRIVATE ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

add_executable(kartbattle-lab main.cpp)
target_link_libraries(kartbattle-lab PRIVATE kb_lab)
