/* The site from its totals of server-hours, and the spares by bisection. */
#include "site.h"

#include <math.h>

struct usage site_usage(const struct site *site, const struct period *periods, int count,
                        int spares)
{
    double hours = 0;
    double busy_hours = 0;
    double idle_hours = 0;
    for (int i = 0; i < count; i++) {
        const int not_busy = site->servers - periods[i].busy;
        hours += periods[i].hours;
        busy_hours += periods[i].hours * periods[i].busy;
        idle_hours += periods[i].hours * (spares < not_busy ? spares : not_busy);
    }
    const double it = 1e-3 * (busy_hours * site->busy_watts + idle_hours * site->idle_watts);
    const double overhead = 1e-3 * hours * site->fixed_watts + site->cooling * it;
    return (struct usage){it, it + overhead, it == 0 ? NAN : 1 + overhead / it};
}

/* A further spare never raises the PUE. */
int spares_for_pue(const struct site *site, const struct period *periods, int count, double target)
{
    int too_few = -1;
    int enough = site->servers + 1;
    while (enough - too_few > 1) {
        const int middle = (too_few + enough) / 2;
        if (site_usage(site, periods, count, middle).pue <= target)
            enough = middle;
        else
            too_few = middle;
    }
    return enough > site->servers ? OUT_OF_REACH : enough;
}
