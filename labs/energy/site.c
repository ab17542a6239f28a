/* The energy of a data centre, and its PUE. */
#include "site.h"

#include <math.h>

struct usage site_usage(const struct site *site, const struct period *periods, int count,
                        int spares)
{
    /* TODO(task 5): add up both energies, period by period. */
    (void)site, (void)periods, (void)count, (void)spares;
    return (struct usage){0, 0, 0};
}

int spares_for_pue(const struct site *site, const struct period *periods, int count, double target)
{
    /* TODO(task 5): search with site_usage. */
    (void)site, (void)periods, (void)count, (void)target;
    return OUT_OF_REACH;
}
