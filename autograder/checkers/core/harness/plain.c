/* The plain checker: it calls the test, once. */
#include "harness.h"

void checker_run(void (*body)(void))
{
    harness_name_children();
    body();
}
