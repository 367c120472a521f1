arbitro_unit_tests(referee arbitro_arena arbitro_classroom)
add_dependencies(test-referee arbitro-keeper)
