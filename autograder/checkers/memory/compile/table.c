/* How code is compiled for Cachegrind. It must not do its work where that is not counted, or not in
 * a fixed order. */
#include "checkers/core/compile_table.h"

static const struct refusal refusals[] = {
    {"pthread_create thrd_create fork vfork clone system popen posix_spawn*", "It calls %s",
     "Do the work in a plain loop."},
    {0}};

static const struct compile_table cachegrind = {.name = "cachegrind",
                                                .refusals = refusals,
                                                .because =
                                                    ", but its misses are counted on one thread."};
REGISTER_COMPILE_TABLE(cachegrind);
