/* The energy of a data centre, and its PUE. */
#include "site.h"

#include <math.h>

struct usage site_usage(const struct site *site, const struct period *periods, int count,
                        int spares)
{
    double it = 0;
    double hours = 0;
    for (int i = 0; i < count; i++) {
        int others = site->servers - periods[i].busy;
        int idle = spares < others ? spares : others;
        it += (periods[i].busy * site->busy_watts + idle * site->idle_watts) * periods[i].hours;
        hours += periods[i].hours;
    }
    double total = it * (1 + site->cooling) + site->fixed_watts * hours;
    return (struct usage){it / 1000, total / 1000, it > 0 ? total / it : NAN};
}

int spares_for_pue(const struct site *site, const struct period *periods, int count, double target)
{
    for (int spares = 0; spares <= site->servers; spares++)
        if (site_usage(site, periods, count, spares).pue <= target)
            return spares;
    return OUT_OF_REACH;
}
