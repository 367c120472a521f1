arbitro_unit_tests(referee arbitro_referee)
add_dependencies(test-referee arbitro-keeper)
