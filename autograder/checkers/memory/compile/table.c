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

/* A file that needs intrinsics, or says that it needs AVX2, is tested with it. */
static const struct compile_table portable = {
    .name = "portable",
    .wraps_tests = true,
    .retried_errors = "_mm[0-9]*_|__m[0-9]+|_MM_|_CMP_|__builtin_ia32|#error|static.assert",
    .optional_flags = "-mno-avx -D_*INTRIN_H*"};
REGISTER_COMPILE_TABLE(portable);
