/* The checks whose calls compile/rewrite.c inserts into the program. */
#ifndef LABKIT_INSERTED_H
#define LABKIT_INSERTED_H

/* Ends the schedule if the running thread's OpenMP loop may not have this chunk size. */
void inserted_check_chunk(long chunk);

#endif
