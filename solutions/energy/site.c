/* The energy of a data centre, and its PUE. */
#include "site.h"

#include <math.h>

struct usage site_usage(const struct site *site, const struct period *periods, int count,
                        int spares)
{
    struct usage usage = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        const double idle = fmin(spares, site->servers - periods[i].busy);
        const double it_watts = periods[i].busy * site->busy_watts + idle * site->idle_watts;
        const double total_watts = it_watts * (1 + site->cooling) + site->fixed_watts;
        usage.it_kwh += it_watts * periods[i].hours / 1000;
        usage.total_kwh += total_watts * periods[i].hours / 1000;
    }
    usage.pue = usage.it_kwh > 0 ? usage.total_kwh / usage.it_kwh : NAN;
    return usage;
}

int spares_for_pue(const struct site *site, const struct period *periods, int count, double target)
{
    for (int spares = 0; spares <= site->servers; spares++) {
        if (site_usage(site, periods, count, spares).pue <= target)
            return spares;
    }
    return OUT_OF_REACH;
}
