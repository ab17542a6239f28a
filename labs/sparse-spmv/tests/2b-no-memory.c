/* Task 2: converting when memory runs out. */
#include "checkers/core/failures.h"
#include "convert.h"
#include "rows.h"
#include "scan.h"

TASK(2);
CHECKER(memory);

/* The scan promises nothing if an allocation fails, so this serial one stands in for yours. */
__attribute__((weak)) void exclusive_scan(const int *counts, int length, int *offsets)
{
    offsets[0] = 0;
    for (int i = 0; i < length; i++)
        offsets[i + 1] = offsets[i] + counts[i];
}

static void convert_without_memory(int rows)
{
    const struct sample sample = small_sample(rows);
    const struct coo coo = take_apart(&sample, REPEATED);
    check_trying("converting a %d by %d matrix from a list of %d, on %s", rows, coo.columns,
                 coo.count, the_team());
    while (failures_next()) {
        const struct csr room = room_for(&coo);
        struct csr got = room;
        const bool converted = coo_to_csr(&coo, &got);
        const bool failed = failures_stop();
        CHECK(converted || failed, "coo_to_csr returned false, but memory had not run out.");
        if (converted)
            check_rows(&coo, &got, &sample.csr);
        free_csr(&room);
    }
    free(coo.entries);
    free_sample(&sample);
}

TEST(convert_failed_calls, 4, "without memory, coo_to_csr returns false and keeps nothing")
{
    schedules_set_count(1);
    schedules_allow_steps(20000000);
    offer_team(2);
    convert_without_memory(7);
    convert_without_memory(23);
}
