/* Calls each of your functions once, for `make counts`, `make profile` and `make sanitize`. With
 * any argument, the size leaves a partial warp. */
#include "branches.h"
#include "checkers/cuda/gpu/events.h"
#include "compact.h"
#include "jobs.h"
#include "scan.h"
#include "sums.h"

template <class Type> static Type *zeroes(size_t count)
{
    Type *array = NULL;
    MUST(cudaMalloc(&array, count * sizeof(Type)));
    MUST(cudaMemset(array, 0, count * sizeof(Type)));
    return array;
}

int main(int argc, char **)
{
    const size_t n = argc > 1 ? 50003 : 12288;
    mix(zeroes<unsigned>(n), zeroes<unsigned>(n), n);
    must_finish("branches.cu");

    compact(zeroes<int>(n), zeroes<int>(n), zeroes<unsigned>(1), n, -1);
    must_finish("compact.cu");

    group_sums_shared(zeroes<float>(n), zeroes<float>(blocks_for(n, WARP)), n);
    group_sums_shuffled(zeroes<float>(n), zeroes<float>(blocks_for(n, WARP)), n);
    sum(zeroes<float>(n), zeroes<float>(1), n);
    must_finish("sums.cu");

    scan_tiles(zeroes<int>(n), zeroes<int>(n), zeroes<int>(blocks_for(n, TILE)), n);
    scan(zeroes<int>(n), zeroes<int>(n), n, zeroes<char>(scan_scratch_bytes(n)));
    must_finish("scan.cu");

    run_jobs(zeroes<unsigned>(n), zeroes<unsigned>(n), n, zeroes<unsigned>(1), 4);
    must_finish("jobs.cu");
    return 0;
}
