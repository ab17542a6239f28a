/* Who frees what. A local variable that is declared with one of these owns its value, which is
 * freed when the variable goes out of scope. Jansson's json_auto_t does the same for JSON. */
#ifndef LABKIT_ALLOC_H
#define LABKIT_ALLOC_H

#include "lib/names.h"

#include <stdlib.h>

static inline void free_pointer_at(void *address)
{
    free(*(void **)address);
}

#define AUTO_FREE __attribute__((cleanup(free_pointer_at)))
#define AUTO_TEXT __attribute__((cleanup(text_free))) struct text
#define AUTO_NAMES __attribute__((cleanup(names_free))) struct names

/* Returns the array, with room for one more element. It must never have been resized otherwise. */
static inline void *grow_array(void *array, size_t count, size_t element_size)
{
    return count & (count - 1) ? array : resize_array(array, 2 * count + 1, element_size);
}

#endif
