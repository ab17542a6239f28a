/* The standard input of a program that is checked in several runs. */
#ifndef LABKIT_PROGRAM_INPUT_H
#define LABKIT_PROGRAM_INPUT_H

/* Makes this process's standard input a file, which each run can read afresh. `object` is the
 * program's. If that has no use for a pipe or a terminal, it is left unread. */
void program_input_keep(const char *object);

#endif
