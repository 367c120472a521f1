arbitro_unit_tests(referee arbitro_tournament)
add_dependencies(test-referee arbitro-keeper)
