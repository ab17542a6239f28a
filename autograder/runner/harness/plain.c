/* The plain checker: it calls the test, once. */
#include "harness.h"

void checker_run(void (*body)(void))
{
    body();
}
