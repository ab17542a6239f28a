/* How code is compiled for the cachegrind and portable checkers. */
#include "checkers/core/compile_table.h"

/* Work must not be done where it is not counted, or not in a fixed order. */
static const struct refusal refusals[] = {
    {"pthread_create thrd_create fork vfork clone system popen posix_spawn*", "It calls %s",
     "Do the work in a plain loop."},
    {0}};

static const struct compile_table cachegrind = {.name = "cachegrind",
                                                .refusals = refusals,
                                                .because =
                                                    ", but its misses are counted on one thread."};
REGISTER_COMPILE_TABLE(cachegrind);

/* A file that has only intrinsics is tested as it is. */
static const struct compile_table portable = {
    .name = "portable", .wraps_tests = true, .optional_flags = "-mno-avx -D_*INTRIN_H*"};
REGISTER_COMPILE_TABLE(portable);
