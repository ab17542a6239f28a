/* Keeping a user's settings from a test. */
#ifndef LABKIT_ENVIRONMENT_H
#define LABKIT_ENVIRONMENT_H

/* Unsets every variable whose name starts so. */
void environment_clear(const char *prefix);

#endif
