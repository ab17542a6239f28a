/* Task 5: tables of values for invented sites. */
#include "labkit_helpers.h"
#include "site.h"

#include <stdio.h>

TASK(5);
CHECKER(plain);

enum {
    LONGEST_TEXT = 256,
    PERIODS_SHOWN = 4,
    SLICES = 100000
};

struct schedule {
    const char *site_name;
    const struct site *site;
    int count;
    const struct period *periods;
};

struct row {
    const struct schedule *schedule;
    int spares;
    struct usage usage;
};

static const struct site CLOSET = {7, 310, 95, 450, 0.35};
static const struct site HALL = {2000, 350, 120, 90000, 0.1};
static const struct site DESK = {1, 80, 0, 0, 0};
static const struct period HOUR[] = {{1, 500}};
static const struct period BURST[] = {{0.25, 7}, {1.5, 0}, {13, 3}};
static const struct period HOLIDAY[] = {{3, 0}};
static const struct period BLINK[] = {{5, 0}, {0, 1}, {1e-9, 1}};
static const struct period YEAR[] = {{8760, 2000}};

/* BURST, with its long period first and cut into slices. */
static struct period sliced_periods[SLICES + 2];

static void slice_burst(void)
{
    for (int i = 0; i < SLICES; i++)
        sliced_periods[i] = (struct period){BURST[2].hours / SLICES, BURST[2].busy};
    sliced_periods[SLICES] = BURST[0];
    sliced_periods[SLICES + 1] = BURST[1];
}

static const struct schedule hour = {"CAMPUS", &CAMPUS, 1, HOUR};
static const struct schedule night = {"CAMPUS", &CAMPUS, 1, DAY};
static const struct schedule day = {"CAMPUS", &CAMPUS, DAY_PERIODS, DAY};
static const struct schedule never = {"CAMPUS", &CAMPUS, 0, DAY};
static const struct schedule burst = {"CLOSET", &CLOSET, 3, BURST};
static const struct schedule holiday = {"CLOSET", &CLOSET, 1, HOLIDAY};
static const struct schedule sliced = {"CLOSET", &CLOSET, SLICES + 2, sliced_periods};
static const struct schedule year = {"HALL", &HALL, 1, YEAR};
static const struct schedule closed = {"HALL", &HALL, 1, HOLIDAY};
static const struct schedule blink = {"DESK", &DESK, 3, BLINK};
static const struct schedule asleep = {"DESK", &DESK, 1, BLINK};

static const struct row rows[] = {
    {&hour, 0, {200, 300, 1.5}},
    {&night, 50, {380, 936, 2.46315789}},
    {&day, 0, {3200, 5280, 1.65}},
    {&day, 300, {4220, 6504, 1.54123223}},
    {&day, 1000, {5600, 8160, 1.45714286}},
    {&burst, 5, {18.285, 31.32225, 1.71300246}},
    {&holiday, 2, {0.57, 2.1195, 3.71842105}},
    {&holiday, 0, {0, 1.35, NAN}},
    {&never, 10, {0, 0, NAN}},
    {&sliced, 5, {18.285, 31.32225, 1.71300246}},
    {&year, 2000, {6132000, 7533600, 1.22857143}},
    {&blink, 1, {8e-11, 8e-11, 1}},
    {&asleep, 1, {0, 0, NAN}},
    {.schedule = NULL},
};

static void trying(const char *call, double argument, const struct schedule *schedule)
{
    char text[LONGEST_TEXT] = " none";
    for (int i = 0, length = 0; i < schedule->count && i < PERIODS_SHOWN; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, " (%g, %d)",
                           schedule->periods[i].hours, schedule->periods[i].busy);
    check_trying("calling %s %g, for %s and %d period%s of (hours, busy):\n %s%s", call, argument,
                 schedule->site_name, schedule->count, plural((size_t)schedule->count), text,
                 schedule->count > PERIODS_SHOWN ? " ..." : "");
}

static struct usage usage_of(const struct row *row)
{
    const struct schedule *schedule = row->schedule;
    trying("site_usage with spares =", row->spares, schedule);
    return site_usage(schedule->site, schedule->periods, schedule->count, row->spares);
}

static const char *it_remark(const struct row *row, double got)
{
    if (near(got / 1000, row->usage.it_kwh))
        return "Those are watt-hours.";
    if (fabs(got / row->usage.it_kwh - 1) < 0.005)
        return "That is close. Do you add in floats? Their rounding errors add up too.";
    if (row->spares > 0 && got > row->usage.it_kwh)
        return "There cannot be more idle servers than servers that are not busy.";
    return "Busy servers and idle spares both count, each for the hours of its period.";
}

TEST(site_energy, 6, "the energies of the IT load and of the whole site are right")
{
    slice_burst();
    for (const struct row *row = rows; row->schedule; row++) {
        const struct usage got = usage_of(row);
        CHECK_NEAR("it_kwh", got.it_kwh, row->usage.it_kwh, it_remark(row, got.it_kwh));
        CHECK_NEAR("total_kwh", got.total_kwh, row->usage.total_kwh,
                   "The total has three parts: the IT load, its cooling, and the fixed load.");
    }
}

static const char *pue_remark(const struct row *row, struct usage got)
{
    if (isnan(row->usage.pue))
        return "The IT load used no energy: see site.h.";
    if (near(1 / got.pue, row->usage.pue))
        return "That is upside down. A PUE is never below 1.";
    if (!near(got.it_kwh, row->usage.it_kwh) || !near(got.total_kwh, row->usage.total_kwh))
        return "The energies are wrong too. Start with the test site_energy.";
    return "The PUE is the ratio of the two energies, not a mean of each period's own ratio.";
}

TEST(site_pue, 4, "the PUE is that of all the periods together")
{
    slice_burst();
    for (const struct row *row = rows; row->schedule; row++) {
        const struct usage got = usage_of(row);
        CHECK_NEAR("the PUE", got.pue, row->usage.pue, pue_remark(row, got));
    }
}

TEST(pue_target, 5, "the fewest spares that meet a target are found")
{
    static const struct {
        const struct schedule *schedule;
        double target;
        int spares;
    } targets[] = {
        {&day, 1.7, 0},
        {&day, 1.5, 476},
        {&day, 1.55, 268},
        {&day, 1.4, OUT_OF_REACH},
        {&burst, 1.75, 3},
        {&holiday, 9, 1},
        {&holiday, 2.1, 7},
        {&never, 2, OUT_OF_REACH},
        {&sliced, 1.75, 3},
        {&closed, 1.4751, 2000},
        {&closed, 1.4749, OUT_OF_REACH},
        {&closed, 1.5999, 1501},
        {&blink, 1.01, 0},
        {&asleep, 9, OUT_OF_REACH},
    };
    slice_burst();
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        const struct schedule *schedule = targets[i].schedule;
        trying("spares_for_pue with target =", targets[i].target, schedule);
        const int got =
            spares_for_pue(schedule->site, schedule->periods, schedule->count, targets[i].target);
        CHECK(got == targets[i].spares,
              "Expected %d, got %d (%d is OUT_OF_REACH).\n"
              "A lower PUE is better, and NAN meets no target. Both 0 and site->servers are "
              "allowed.",
              targets[i].spares, got, OUT_OF_REACH);
    }
}
