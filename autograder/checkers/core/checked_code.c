/* What the core knows of the code that is being checked. */
#include "checked_code.h"

bool checked_under_test;
const struct globals *checked_globals;
