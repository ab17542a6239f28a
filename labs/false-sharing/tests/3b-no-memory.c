/* Task 3: the histogram when memory runs out. */
#include "check.h"
#include "checkers/core/failures.h"
#include "histogram.h"
#include "labkit_helpers.h"

TASK(3);
CHECKER(plain);

/* From <omp.h>, which the compiler of the tests need not have. */
void omp_set_num_threads(int threads);

TEST(histogram_failed_calls, 2, "without memory, histogram ends the program or is still right")
{
    static const unsigned char values[] = {2, 0, 2, 4, 2, 0, 1};
    static const long expected[] = {2, 1, 3, 0, 1};
    check_trying("counting %d values into %d bins on one thread", COUNT(values), COUNT(expected));
    failures_allow_exit();
    while (failures_next()) {
        /* These threads are real, so a team could make the result differ from run to run. */
        omp_set_num_threads(1);
        long *bins = poisoned_array(COUNT(expected), sizeof *bins);
        histogram(values, COUNT(values), bins, COUNT(expected));
        const bool failed = failures_stop();
        for (int bin = 0; bin < COUNT(expected); bin++)
            CHECK(bins[bin] == expected[bin], "Expected %ld in bin %d, got %ld.%s", expected[bin],
                  bin, bins[bin],
                  failed ? "\nhistogram cannot return an error, so it must end the program." : "");
        free(bins);
    }
}
