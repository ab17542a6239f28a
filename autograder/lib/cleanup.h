/* Who frees what. A local variable that is declared with one of these owns its value, which is
 * freed when the variable goes out of scope. */
#ifndef LABKIT_CLEANUP_H
#define LABKIT_CLEANUP_H

#include "names.h"

#include <stdlib.h>

static inline void free_pointer_at(void *address)
{
    free(*(void **)address);
}

#define AUTO_FREE __attribute__((cleanup(free_pointer_at)))
#define AUTO_TEXT __attribute__((cleanup(text_free))) struct text
#define AUTO_NAMES __attribute__((cleanup(names_free))) struct names

#endif
