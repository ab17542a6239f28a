/* A checker that links c11_threads.c has C11's <threads.h> replaced by calls of POSIX threads.
 * glibc's own versions call internal names, which neither a checker nor Valgrind would see. */
#ifndef LABKIT_C11_THREADS_H
#define LABKIT_C11_THREADS_H

/* A checker that models POSIX threads defines this, and its wrapped_ functions are then called in
 * place of the real ones. It hears first which call the checked code made: `caller` is that call's
 * return address, and `frame` is where its stack ends. */
void c11_threads_enter(const char *call, const void *caller, const void *frame);

#endif
