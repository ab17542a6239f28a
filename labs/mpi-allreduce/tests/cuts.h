/* What chunks.h promises, as a check that the tests of two tasks share. */
#ifndef CUTS_H
#define CUTS_H

#include "check.h"
#include "chunks.h"

/* Looks at the two ends, and at the lengths of the chunks from `from` up to `to`. */
static inline void check_some_chunks(int n, int chunks, int from, int to)
{
    check_trying("cutting %d values into %d chunks with chunk_start (task 2)", n, chunks);
    const int first = chunk_start(n, chunks, 0);
    const int end = chunk_start(n, chunks, chunks);
    CHECK(first == 0, "Chunk 0 should start at 0, but starts at %d.", first);
    CHECK(end == n, "The last chunk should end at %d, but chunk_start(%d, %d, %d) is %d.", n, n,
          chunks, chunks, end);

    const long shorter = n / chunks;
    const long longer = shorter + (n % chunks != 0);
    for (int index = from; index < to; index++) {
        const long length = (long)chunk_start(n, chunks, index + 1) - chunk_start(n, chunks, index);
        CHECK(length == shorter || length == longer,
              "Chunk %d has %ld values. In an even cut, each has at least %ld and at most %ld.",
              index, length, shorter, longer);
    }
}

static inline void check_cut(int n, int chunks)
{
    check_some_chunks(n, chunks, 0, chunks);
}

#endif
