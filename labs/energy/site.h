/* Task 5: the energy of a data centre, and its power usage effectiveness (PUE).
 *
 * In each period some servers are busy. Of the others, `spares` are left on and idle, or all of
 * them if there are fewer than that. The rest are off and draw nothing. The servers that are on are
 * the IT load. There are count periods (0 or more). */
#ifndef SITE_H
#define SITE_H

enum {
    OUT_OF_REACH = -1
};

struct site {
    int servers;        /* 1 to 2,000. */
    double busy_watts;  /* Of one server. */
    double idle_watts;  /* Of one server. */
    double fixed_watts; /* Lights, pumps and transformers, which draw this at any load. */
    double cooling;     /* Further watts for each watt of IT load. */
};

struct period {
    double hours;
    int busy; /* From 0 to site->servers. */
};

/* Over all the periods together. */
struct usage {
    double it_kwh;    /* Kilowatt-hours of the IT load. */
    double total_kwh; /* Kilowatt-hours of the whole site. */
    double pue;       /* NAN if the IT load used no energy. */
};

/* spares is from 0 to site->servers. */
struct usage site_usage(const struct site *site, const struct period *periods, int count,
                        int spares);

/* The fewest spares, from 0 to site->servers, with which the PUE is target or less. OUT_OF_REACH if
 * no number is enough. A PUE of NAN meets no target. No test has a PUE within rounding error
 * of target. */
int spares_for_pue(const struct site *site, const struct period *periods, int count, double target);

/* An INVENTED site, and a day in it: night, morning, the peak, and evening. */
static const struct site CAMPUS = {1000, 400, 150, 60000, 0.2};
static const struct period DAY[] = {{8, 100}, {6, 500}, {2, 900}, {8, 300}};

enum {
    DAY_PERIODS = sizeof DAY / sizeof DAY[0]
};

#endif
