/* How code is compiled for the plain checker. A test may free what student code allocates, so both
 * use the checker's heap. */
#include "checkers/core/compile_table.h"

static const struct compile_table plain = {.name = "plain", .wraps_tests = true};
REGISTER_COMPILE_TABLE(plain);
