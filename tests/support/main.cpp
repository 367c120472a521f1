#include <cstdlib>

#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

int main(int argc, char** argv) {
    // Properties are seeded, so a failure repeats. Set RC_PARAMS to explore other seeds.
    setenv("RC_PARAMS", "seed=1984", 0);
    return Catch::Session().run(argc, argv);
}
