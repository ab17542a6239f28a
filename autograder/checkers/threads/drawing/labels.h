/* Names for the objects and variables in a picture. */
#ifndef LABKIT_LABELS_H
#define LABKIT_LABELS_H

#include "checkers/threads/model/model.h"

enum {
    LABEL_SIZE = 24
};

/* Forgets all labels, and starts from A again. Call it before the others. */
void labels_restart(void);

/* The test's name for the object, or its variable's, or else one such as "mutex B". */
const char *labels_object(const struct object *object);

/* The same for an atomic variable. */
const char *labels_atomic(const void *address);

/* Writes "total", or "counts+8" for a later byte. False if no variable is known to be there. */
bool labels_name_variable(char label[LABEL_SIZE], uintptr_t address);

#endif
