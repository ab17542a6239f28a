/* Running totals that many threads add to and read. */
#ifndef TALLY_H
#define TALLY_H

struct totals {
    long count;
    long sum;
    long largest; /* 0 while count is 0. */
};

struct tally;

/* A tally of no values, or NULL if there is no memory. */
struct tally *tally_create(void);

/* Frees the tally. No thread is using it. */
void tally_destroy(struct tally *tally);

/* Adds value to the totals. Any number of threads may call this and tally_read at once. */
void tally_add(struct tally *tally, long value);

/* The totals as they stood at one moment: all three describe the same values. */
struct totals tally_read(struct tally *tally);

#endif
