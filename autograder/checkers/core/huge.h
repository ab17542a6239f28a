/* Tests at sizes past an int, at little cost. They work under the plain, threads and memory
 * checkers.
 *
 *     const size_t count = ((size_t)1 << 32) + 10;
 *     const int *values = huge_array(count * sizeof *values);
 *     huge_pass_after(100000);
 *     sum(values, count);
 *     CHECK(false, "sum returned without reading all its values. Is an index an int?");
 */
#ifndef LABKIT_HUGE_H
#define LABKIT_HUGE_H

#include <stddef.h>

/* Zeroes, which take no memory until they are written. They are never freed. */
void *huge_array(size_t bytes);

/* The test, or its current schedule, passes as soon as student code has made this many more loads,
 * stores and comparisons. A call that copies or allocates counts as one for every 8 bytes. 0 turns
 * this off. Leaks are looked for now, so free the earlier results first, and create what the
 * huge call needs afterwards. */
void huge_pass_after(long accesses);

/* For the checkers. While huge_accesses_left is positive they call huge_spend, which at the end
 * calls huge_finish. */
extern long huge_accesses_left;
extern void (*huge_finish)(void);
void huge_spend(size_t accesses);

/* Raises a fault if the address is where an index that has wrapped round to a negative int leads.
 */
void huge_check_address(const void *address, const void *caller);

#endif
