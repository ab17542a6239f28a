/* Memory in the grader. Jansson's json_auto_t does for JSON what lib/cleanup.h does for strings. */
#ifndef LABKIT_ALLOC_H
#define LABKIT_ALLOC_H

#include "lib/cleanup.h"

/* Returns the array, with room for one more element. It must never have been resized otherwise. */
static inline void *grow_array(void *array, size_t count, size_t element_size)
{
    return count & (count - 1) ? array : resize_array(array, 2 * count + 1, element_size);
}

#endif
