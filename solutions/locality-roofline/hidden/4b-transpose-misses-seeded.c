/* The misses of transpose, once it is right on seeded shapes, and on shapes nearby. */
#include "nearby.h"
#include "shapes.h"
#include "tests/turning.h"

TASK(4);
CHECKER(cachegrind);

TEST(transpose_misses, 14, "a large transpose misses little")
{
    try_seeded_shapes(&turning, GUARDED);
    check_misses(&turning, PRIME_ROWS, PRIME_COLUMNS, L1, TRANSPOSE_MISSES_PER_LINE, "");

    /* Not 683 or 709, at which tall tiles conflict that do not on the shipped sides. */
    static const size_t primes[] = {673, 677, 691, 727, 733, 739, 743};
    const uint32_t count = sizeof primes / sizeof *primes;
    struct generator numbers = {check_seed()};
    const size_t rows = primes[generator_below(&numbers, count)];
    const size_t columns = primes[generator_below(&numbers, count)];
    check_misses(&turning, rows, columns, L1, NEARBY_MARGIN * TRANSPOSE_MISSES_PER_LINE, "");
}

TEST(transpose_conflicts, 8, "it misses little when the side is a power of two")
{
    try_seeded_shapes(&turning, GUARDED);
    check_misses(&turning, CONFLICT_SIDE, CONFLICT_SIDE, L1, TRANSPOSE_MISSES_PER_LINE, "");
}
