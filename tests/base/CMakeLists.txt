arbitro_unit_tests(base arbitro_base)
