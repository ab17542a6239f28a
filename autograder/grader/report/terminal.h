/* Printing what a student or a spreadsheet may have written. */
#ifndef LABKIT_TERMINAL_H
#define LABKIT_TERMINAL_H

#include <stdio.h>

/* As fprintf, but bytes that a terminal would act on are written as \xNN. */
void terminal_print(FILE *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints each line of the text behind the prefix. */
void terminal_print_lines(const char *prefix, const char *text, size_t max_lines);

#endif
