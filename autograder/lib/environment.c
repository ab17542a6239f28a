/* Keeping a user's settings from a test. */
#include "environment.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void environment_clear(const char *prefix)
{
    for (size_t i = 0; environ[i];) {
        if (!strchr(environ[i], '=') || !text_starts_with(environ[i], prefix)) {
            i++;
            continue;
        }
        char *name = text_format("%.*s", (int)strcspn(environ[i], "="), environ[i]);
        unsetenv(name);
        free(name);
    }
}
