arbitro_unit_tests(site arbitro_site)
