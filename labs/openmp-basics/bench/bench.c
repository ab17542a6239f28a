/* Draws the Mandelbrot set, times half of it under each schedule, and times the sort. */
#include "draw.h"
#include "generator.h"
#include "mandelbrot.h"
#include "sort.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <math.h>
#include <omp.h>
#include <string.h>

enum {
    WIDTH = 600,
    HEIGHT = 1000,
    PIXELS = WIDTH * HEIGHT,
    VALUES = 1 << 20,
    RUNS = 9,
    MAX_THREADS = 64,
    MAX_TEAMS = 7 /* 1, 2, 4 and so on, up to MAX_THREADS. */
};

struct way {
    const char *name;
    void (*function)(int *pixels, int width, int height, int (*shade)(int row, int column));
    omp_sched_t kind;
    int chunk;
    double percent[MAX_THREADS]; /* Of the steps, by thread. */
};

/* schedules.gp names them in this order. */
static struct way ways[] = {{"static", draw_scheduled, omp_sched_static, 0, {0}},
                            {"static 1", draw_scheduled, omp_sched_static, 1, {0}},
                            {"dynamic 1", draw_scheduled, omp_sched_dynamic, 1, {0}},
                            {"dynamic 100", draw_scheduled, omp_sched_dynamic, 100, {0}},
                            {"guided", draw_scheduled, omp_sched_guided, 1, {0}},
                            {"your draw", draw, omp_sched_static, 0, {0}}};
enum {
    WAYS = sizeof ways / sizeof *ways
};

/* The whole set is symmetric, which would make static look perfect on two threads. */
static const struct view lower_half = {0, -VIEW_EDGE, WIDTH, HEIGHT, 400};
static const struct view portrait = {VIEW_EDGE, -VIEW_EDGE, WIDTH, HEIGHT / 2, 200};

static int pixels[PIXELS];
static int expected[PIXELS];
static int thread_of_pixel[PIXELS];
static int shuffled[VALUES];
static int values[VALUES];
static int scratch[VALUES];

static int shade_portrait(int row, int column)
{
    return escape_steps(&portrait, row, column);
}

/* Never inlined, so that the serial loop and the student's call the same code. */
__attribute__((noinline)) static int shade(int row, int column)
{
    return escape_steps(&lower_half, row, column);
}

static int shade_and_note(int row, int column)
{
    thread_of_pixel[row * WIDTH + column] = omp_get_thread_num() % MAX_THREADS;
    return shade(row, column);
}

/* Too large for the terminal. Under the headings is gnuplot's "nonuniform matrix": a row of real
 * parts, then each row of pixels after its imaginary part. */
static void save_portrait(void)
{
    draw(pixels, portrait.width, portrait.height, shade_portrait);
    FILE *file = fopen("mandelbrot.csv", "w");
    if (!file)
        err(1, "cannot write mandelbrot.csv");
    fputs("imaginary", file);
    for (int column = 0; column < portrait.width; column++)
        fprintf(file, ",column %d", column);
    fprintf(file, "\n%d", portrait.width);
    for (int column = 0; column < portrait.width; column++)
        fprintf(file, ",%.4f", view_real(&portrait, column));
    for (int row = 0; row < portrait.height; row++) {
        fprintf(file, "\n%.4f", view_imaginary(&portrait, row));
        for (int column = 0; column < portrait.width; column++)
            fprintf(file, ",%d", pixels[row * portrait.width + column]);
    }
    fputc('\n', file);
    if (fclose(file) != 0)
        err(1, "cannot finish mandelbrot.csv");
}

static void draw_serially(void *unused)
{
    (void)unused;
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            expected[row * WIDTH + column] = shade(row, column);
}

static void draw_one_way(void *argument)
{
    const struct way *way = argument;
    omp_set_schedule(way->kind, way->chunk);
    way->function(pixels, WIDTH, HEIGHT, shade);
}

/* Checks the picture, and finds each thread's share of the steps. */
static void survey(struct way *way)
{
    memset(pixels, -1, sizeof pixels);
    omp_set_schedule(way->kind, way->chunk);
    way->function(pixels, WIDTH, HEIGHT, shade_and_note);
    if (memcmp(pixels, expected, sizeof pixels) != 0)
        errx(1, "the picture is wrong (%s). Get task 4 to pass `make test` first.", way->name);
    double steps = 0;
    for (int i = 0; i < PIXELS; i++)
        steps += pixels[i];
    for (int i = 0; i < PIXELS; i++)
        way->percent[thread_of_pixel[i]] += 100 * pixels[i] / steps;
}

static void report_work(int threads)
{
    printf(
        "The lower half of the Mandelbrot set, in %d rows, on a team of %d. The costly rows come\n"
        "first. Each thread's share of the steps in one run, in percent:\n\n",
        HEIGHT, threads);
    const char *headings[WAYS + 2] = {"thread"};
    for (int way = 0; way < WAYS; way++)
        headings[way + 1] = ways[way].name;
    struct table table = table_open("work", headings);
    for (int thread = 0; thread < threads; thread++) {
        double row[WAYS + 1] = {thread};
        for (int way = 0; way < WAYS; way++)
            row[way + 1] = ways[way].percent[thread];
        table_row(&table, row);
    }
    table_close(&table);
}

static void compare_schedules(int threads)
{
    struct contender contenders[WAYS + 1] = {[WAYS] = {.work = draw_serially}};
    draw_serially(NULL);
    for (int way = 0; way < WAYS; way++) {
        survey(&ways[way]);
        contenders[way] = (struct contender){.work = draw_one_way, .argument = &ways[way]};
    }
    report_work(threads);
    timing_compare(contenders, WAYS + 1, RUNS);

    const double serial = 1e3 * contenders[WAYS].timing.median;
    printf(
        "Medians of %d runs. A serial loop takes %.0f ms. \"Predicted\" is the busiest thread's\n"
        "share of that, and \"even\" an equal share. The schedules are:\n",
        RUNS, serial);
    for (int way = 0; way < WAYS; way++)
        printf("  %d: %s%s", way + 1, ways[way].name, way + 1 < WAYS ? "" : "\n\n");
    static const char *const headings[] = {"schedule", "ms",           "spread %",
                                           "speedup",  "predicted ms", "even ms",
                                           "lower ms", "upper ms",     NULL};
    struct table table = table_open("schedules", headings);
    for (int way = 0; way < WAYS; way++) {
        const struct timing timing = contenders[way].timing;
        double busiest = 0;
        for (int thread = 0; thread < threads; thread++)
            busiest = fmax(busiest, ways[way].percent[thread]);
        table_row(&table, (const double[]){way + 1, 1e3 * timing.median, timing_spread(timing),
                                           serial / (1e3 * timing.median), serial * busiest / 100,
                                           serial / threads, 1e3 * timing.lower_quartile,
                                           1e3 * timing.upper_quartile});
    }
    table_close(&table);
    const double yours = contenders[WAYS - 1].timing.median;
    printf(
        "Your draw is %.2f times as fast as the serial loop, and %.2f times as fast as static.\n\n",
        contenders[WAYS].timing.median / yours, contenders[0].timing.median / yours);
}

static bool before(int one, int other)
{
    return one < other;
}

static void sort_on_team(void *threads)
{
    omp_set_num_threads(*(const int *)threads);
    memcpy(values, shuffled, sizeof values);
    sort(values, scratch, VALUES, before);
}

/* Every level of the recursion merges all the values once. The top level has one merge to share
 * among the threads, the next two, and so on. */
static double merge_sort_ceiling(int threads)
{
    const int levels = (int)log2(VALUES);
    double time = 0;
    for (int level = 0; level < levels; level++)
        time += 1 / fmin(1 << level, threads);
    return levels / time;
}

static void compare_teams(int threads)
{
    int teams[MAX_TEAMS];
    int count = 0;
    for (int team = 1; team < threads; team *= 2)
        teams[count++] = team;
    teams[count++] = threads;

    generator_permutation(&(struct generator){1}, shuffled, VALUES);
    struct contender contenders[MAX_TEAMS];
    for (int team = 0; team < count; team++) {
        contenders[team] = (struct contender){.work = sort_on_team, .argument = &teams[team]};
        sort_on_team(&teams[team]);
        for (int i = 0; i < VALUES; i++)
            if (values[i] != i)
                errx(1, "the sort is wrong. Get task 5 to pass `make test` first.");
    }
    timing_compare(contenders, count, RUNS);

    printf("Sorting %d values; medians of %d runs. The ceiling is for merges that are serial.\n\n",
           VALUES, RUNS);
    static const char *const headings[] = {"threads", "ms",    "spread %", "speedup",
                                           "ceiling", "lower", "upper",    NULL};
    struct table table = table_open("sort", headings);
    const double alone = contenders[0].timing.median;
    for (int team = 0; team < count; team++) {
        const struct timing timing = contenders[team].timing;
        table_row(&table,
                  (const double[]){teams[team], 1e3 * timing.median, timing_spread(timing),
                                   alone / timing.median, merge_sort_ceiling(teams[team]),
                                   alone / timing.upper_quartile, alone / timing.lower_quartile});
    }
    table_close(&table);
    printf("On a team of %d, your sort is %.2f times as fast as on one thread.\n\n", threads,
           alone / contenders[count - 1].timing.median);
}

int main(void)
{
    const int threads = omp_get_max_threads() < MAX_THREADS ? omp_get_max_threads() : MAX_THREADS;
    omp_set_num_threads(threads);
    compare_schedules(threads);
    save_portrait();
    compare_teams(threads);
    return 0;
}
