/* Thread-specific data. */
#ifndef LABKIT_KEYS_H
#define LABKIT_KEYS_H

/* Runs the destructors of the running thread's values. */
void keys_destroy_values(void);

#endif
