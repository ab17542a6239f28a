/* Task 4: schedules for an uneven loop. */
#include "draw.h"
#include "judge.h"
#include "mandelbrot.h"

TASK(4);
CHECKER(memory);

/* From <omp.h>, which the compiler of the tests need not have. */
void omp_set_schedule(int kind, int chunk);
int omp_get_thread_num(void);
enum {
    STATIC = 1,
    DYNAMIC = 2,
    GUIDED = 3
};

enum {
    LIMIT = 100,
    HUGE_WIDTH = 1000
};

typedef void drawer(int *pixels, int width, int height, int (*shade)(int row, int column));

static const char advice[] =
    "Costly rows lie side by side, so one large chunk can hold many of them. Share out the\n"
    "rows, not the few columns, and in small chunks.";

static struct view view;
static unsigned first_colour;
static int thread_of_row[DRAW_HEIGHT]; /* For the rows that it has room for. */

/* No two pixels are alike, so one in the wrong place shows. */
static int colour_of(int row, int column, int steps)
{
    return (int)(first_colour + (unsigned)(row * view.width + column) * (LIMIT + 1) +
                 (unsigned)steps);
}

static int shade(int row, int column)
{
    CHECK(row >= 0 && row < view.height && column >= 0 && column < view.width,
          "shade(%d, %d) was called, which is outside the picture", row, column);
    if (row < DRAW_HEIGHT)
        thread_of_row[row] = omp_get_thread_num();
    const int steps = escape_steps(&view, row, column);
    count_call((long)steps * CALL_WORK);
    return colour_of(row, column, steps);
}

/* Returns the work that the picture needs. */
static long run_with(drawer *function, struct view wanted)
{
    view = wanted;
    first_colour = (unsigned)scrambled(0, 1000000);
    int *pixels = poisoned_array(view.width * view.height, sizeof *pixels);
    function(pixels, view.width, view.height, shade);
    long needed = 0;
    for (int i = 0; i < view.width * view.height; i++) {
        const int row = i / view.width;
        const int column = i % view.width;
        const int steps = escape_steps(&view, row, column);
        CHECK(pixels[i] == colour_of(row, column, steps),
              "expected %d at row %d, column %d, got %d", colour_of(row, column, steps), row,
              column, pixels[i]);
        needed += (long)steps * CALL_WORK;
    }
    free(pixels);
    return needed;
}

static struct view whole_set(int width, int height)
{
    return (struct view){VIEW_EDGE, -VIEW_EDGE, width, height, LIMIT};
}

static void run_draw(int height)
{
    static const int widths[] = {5, 1, 0};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        check_trying("drawing %d row%s of %d on %s", height, plural(height), widths[i], the_team());
        omp_set_schedule(GUIDED, 7);
        run_with(draw, whole_set(widths[i], height));
    }
}

static void run_scheduled(int height)
{
    for (int chunk = 1; chunk <= 3; chunk += 2) {
        check_trying("drawing %d row%s on %s, after the caller chose (static, %d)", height,
                     plural(height), the_team(), chunk);
        omp_set_schedule(STATIC, chunk);
        run_with(draw_scheduled, whole_set(5, height));
        const int threads = team_granted > MODEL_THREADS ? largest_team : team_granted;
        for (int row = 0; row < height; row++)
            CHECK(thread_of_row[row] == row / chunk % threads,
                  "That schedule gives row %d to thread %d, but thread %d drew it.\n"
                  "Is the loop over rows, and that alone, shared by the caller's schedule?",
                  row, row / chunk % threads, thread_of_row[row]);
    }
    check_trying("drawing %d row%s on %s, after the caller chose static", height, plural(height),
                 the_team());
    omp_set_schedule(STATIC, 0);
    run_with(draw_scheduled, whole_set(1, height));
    for (int row = 1; row < height; row++)
        CHECK(thread_of_row[row - 1] <= thread_of_row[row],
              "That schedule gives each thread one block of rows, in order. But thread %d drew\n"
              "row %d, and thread %d the next.",
              thread_of_row[row - 1], row - 1, thread_of_row[row]);
    check_trying("drawing %d row%s on %s, after the caller chose (dynamic, 2)", height,
                 plural(height), the_team());
    omp_set_schedule(DYNAMIC, 2);
    run_with(draw_scheduled, whole_set(2, height));
    for (int row = 1; row < height; row += 2)
        CHECK(thread_of_row[row - 1] == thread_of_row[row],
              "That schedule gives rows %d and %d to one thread, but threads %d and %d drew them.",
              row - 1, row, thread_of_row[row - 1], thread_of_row[row]);
    check_trying("drawing %d row%s of 0 on %s, after the caller chose guided", height,
                 plural(height), the_team());
    omp_set_schedule(GUIDED, 1);
    run_with(draw_scheduled, whole_set(0, height));
}

/* Every pixel takes one step, since only the size is of interest. */
static void draw_large(drawer *function)
{
    static const int shapes[][2] = {{1, LARGE_COUNT}, {LARGE_COUNT, 1}};
    omp_set_schedule(STATIC, 0);
    for (int i = 0; i < COUNT(shapes); i++) {
        check_trying("drawing %d row%s of %d on %s", shapes[i][1], plural(shapes[i][1]),
                     shapes[i][0], the_team());
        run_with(function, (struct view){VIEW_EDGE, -VIEW_EDGE, shapes[i][0], shapes[i][1], 1});
    }
}

static void draw_huge(drawer *function)
{
    omp_set_schedule(STATIC, 0);
    view = (struct view){VIEW_EDGE, -VIEW_EDGE, HUGE_WIDTH, MOST_COUNT / HUGE_WIDTH, 1};
    function(huge_array(MOST_COUNT * sizeof(int)), view.width, view.height, shade);
}

static void run_scheduled_large(void)
{
    draw_large(draw_scheduled);
}

static void start_scheduled_huge(void)
{
    draw_huge(draw_scheduled);
}

static void run_draw_large(void)
{
    draw_large(draw);
}

static void start_draw_huge(void)
{
    draw_huge(draw);
}

static struct job large_job(drawer *function, double top, double bottom, const char *part)
{
    check_trying("drawing %s, in %d rows, on a team of %d", part, DRAW_HEIGHT, MODEL_THREADS);
    omp_set_schedule(STATIC, function == draw_scheduled ? 1 : 0);
    start_counting();
    const long needed =
        run_with(function, (struct view){top, bottom, DRAW_WIDTH, DRAW_HEIGHT, LIMIT});
    return (struct job){function == draw ? "draw" : "draw_scheduled", memory_end(), needed, advice};
}

static struct job whole_job(drawer *function)
{
    return large_job(function, VIEW_EDGE, -VIEW_EDGE, "the whole set");
}

TEST(draw_scheduled, 8, "draw_scheduled shares the rows as its caller says")
{
    schedules_set_count(SCHEDULES / 2);
    try_teams(run_scheduled);
    try_larger(run_scheduled_large, start_scheduled_huge);
    if (counts_a_job())
        check_speedup(whole_job(draw_scheduled), DRAW_GOOD_SPEEDUP);
}

TEST(draw_results, 5, "a team of any size draws every pixel")
{
    schedules_set_count(SCHEDULES / 2);
    try_teams(run_draw);
    try_larger(run_draw_large, start_draw_huge);
    if (counts_a_job())
        check_shared(whole_job(draw));
}

TEST(draw_fair_speedup, 6, "the costly rows in the middle are spread over the team")
{
    schedules_set_count(1);
    check_speedup(whole_job(draw), DRAW_FAIR_SPEEDUP);
}

TEST(draw_good_speedup, 6, "every thread stays busy, wherever the costly rows lie")
{
    schedules_set_count(1);
    check_speedup(large_job(draw, 0, -VIEW_EDGE, "the lower half (costly rows first)"),
                  DRAW_GOOD_SPEEDUP);
    check_speedup(large_job(draw, VIEW_EDGE, 0, "the upper half (costly rows last)"),
                  DRAW_GOOD_SPEEDUP);
    check_speedup(whole_job(draw), DRAW_GOOD_SPEEDUP);
}
