/* Task 1: the three steps on an image, for every root. */
#include "image.h"

#include "cases.h"

#include <string.h>

TASK(1);
CHECKER(mpi);

enum {
    PIXELS = 1,
    CURVE
};

enum {
    OLD_COUNT = -1000,  /* What a histogram holds before the call. */
    FLAT_STRIP = 66000, /* More pixels than a char or a short can count. */
    LARGE_IMAGE = 600011
};

struct trial {
    const struct team *team;
    struct pieces strips;
    int root;
    bool is_root;
    int start; /* Of this rank's strip. */
    int count;
};

static unsigned char level(const struct trial *trial, int input, int index)
{
    struct generator numbers = numbers_for(input, trial->strips.total + trial->root, index);
    return (unsigned char)generator_below(&numbers, LEVELS);
}

static unsigned char recoloured(const struct trial *trial, int index)
{
    return level(trial, CURVE, level(trial, PIXELS, index));
}

static unsigned char *levels(const struct trial *trial, int input, int start, int count)
{
    unsigned char *values = allocate(count, 1);
    for (int i = 0; i < count; i++)
        values[i] = level(trial, input, start + i);
    return values;
}

/* Any level is a valid one, so poison is whatever differs from the right value. */
static void spoil(unsigned char *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] ^= 0x55;
}

static void for_each_root(const struct team *team, struct pieces strips, const char *name,
                          void (*attempt)(const struct trial *))
{
    char starts[LIST_SIZE];
    write_list(starts, strips.starts, team->size);
    for (int root = 0; root < team->size; root = next_root(team, root)) {
        if (strips.total == LARGE_IMAGE && root == 0)
            continue;
        const struct trial trial = {team,
                                    strips,
                                    root,
                                    team->rank == root,
                                    strips.starts[team->rank],
                                    strips.counts[team->rank]};
        check_trying("calling %s with root = %d and strips of %s pixels that start at %s%s", name,
                     root, strips.words, starts, team->note);
        attempt(&trial);
    }
}

static void for_each_image(const struct team *team, const char *name,
                           void (*attempt)(const struct trial *))
{
    static const int totals[] = {13, 3, 1, 0, 4099};
    for (int i = 0; i < cases_for(team, COUNT(totals)); i++)
        for_each_root(team, cut(totals[i], team->size), name, attempt);

    struct pieces last_first = cut(team->size == LARGE_WORLD ? 307 : 29, team->size);
    for (int i = 0; i < team->size; i++)
        last_first.starts[i] = last_first.total - last_first.starts[i] - last_first.counts[i];
    for_each_root(team, last_first, name, attempt);

    if (has_random_case(team))
        for_each_root(team, cut(random_size(300), team->size), name, attempt);
    if (has_large_case(team))
        for_each_root(team, cut(LARGE_IMAGE, team->size), name, attempt);
}

static void try_scatter(const struct trial *trial)
{
    const struct pieces *strips = &trial->strips;
    unsigned char *image = trial->is_root ? levels(trial, PIXELS, 0, strips->total) : NULL;
    unsigned char *strip = levels(trial, PIXELS, trial->start, trial->count);
    spoil(strip, trial->count);
    const int *counts = keep_numbers("counts", strips->counts, trial->team);
    const int *starts = keep_numbers("displacements", strips->starts, trial->team);
    keep_input("image", image, strips->total, 1);

    ranks_begin();
    image_scatter(image, counts, starts, strip, trial->root, trial->team->comm);
    ranks_end();

    for (int i = 0; i < trial->count; i++) {
        const int expected = level(trial, PIXELS, trial->start + i);
        CHECK(strip[i] == expected, "strip[%d] should be pixel %d of the image, %d, but is %d.", i,
              trial->start + i, expected, strip[i]);
    }
    check_budget(1, trial->count, "its own strip");
    free(image);
    free(strip);
}

static long *old_histogram(void)
{
    long *histogram = allocate(LEVELS, sizeof *histogram);
    for (int i = 0; i < LEVELS; i++)
        histogram[i] = OLD_COUNT;
    return histogram;
}

static void check_histogram(const long *histogram, const long *expected)
{
    for (int i = 0; i < LEVELS; i++) {
        const char *advice = "";
        if (histogram[i] == OLD_COUNT)
            advice = "\nThat is what it held before the call.";
        else if (histogram[i] == expected[i] + OLD_COUNT)
            advice = "\nThe count was added to what it held before the call.";
        CHECK(histogram[i] == expected[i], "histogram[%d] should be %ld, but is %ld.%s", i,
              expected[i], histogram[i], advice);
    }
}

static void try_flat_histogram(const struct team *team)
{
    unsigned char *strip = allocate(FLAT_STRIP, 1);
    memset(strip, LEVELS - 1, FLAT_STRIP);
    long *histogram = team->rank == 0 ? old_histogram() : NULL;

    check_trying("calling image_histogram with root = 0 and strips of %d pixels, all of level %d%s",
                 FLAT_STRIP, LEVELS - 1, team->note);
    ranks_begin();
    image_histogram(strip, FLAT_STRIP, histogram, 0, team->comm);
    ranks_end();

    const long expected[LEVELS] = {[LEVELS - 1] = (long)team->size * FLAT_STRIP};
    if (histogram)
        check_histogram(histogram, expected);
    free(strip);
    free(histogram);
}

static void try_histogram(const struct trial *trial)
{
    unsigned char *strip = levels(trial, PIXELS, trial->start, trial->count);
    long *histogram = trial->is_root ? old_histogram() : NULL;
    keep_input("strip", strip, trial->count, 1);

    ranks_begin();
    image_histogram(strip, trial->count, histogram, trial->root, trial->team->comm);
    ranks_end();

    if (histogram) {
        long expected[LEVELS] = {0};
        for (int i = 0; i < trial->strips.total; i++)
            expected[level(trial, PIXELS, i)]++;
        check_histogram(histogram, expected);
        check_budget(1, (trial->team->size - 1L) * LEVELS * (long)sizeof(long),
                     "one histogram from each other rank");
    } else {
        check_budget(1, 0, "only the root needs the sums");
    }
    free(strip);
    free(histogram);
}

static void try_recolour(const struct trial *trial)
{
    const struct pieces *strips = &trial->strips;
    unsigned char *strip = levels(trial, PIXELS, trial->start, trial->count);
    unsigned char *curve = levels(trial, CURVE, 0, LEVELS);
    unsigned char *image = trial->is_root ? allocate(strips->total, 1) : NULL;
    for (int i = 0; image && i < strips->total; i++)
        image[i] = (unsigned char)~recoloured(trial, i);
    if (trial->is_root)
        keep_input("the root's curve", curve, LEVELS, 1);
    else
        spoil(curve, LEVELS);
    const int *counts = keep_numbers("counts", strips->counts, trial->team);
    const int *starts = keep_numbers("displacements", strips->starts, trial->team);

    ranks_begin();
    image_recolour(strip, curve, counts, starts, image, trial->root, trial->team->comm);
    ranks_end();

    for (int i = 0; i < trial->count; i++)
        CHECK(strip[i] == recoloured(trial, trial->start + i),
              "strip[%d] was %d, which the root's curve turns into %d, but it is now %d.", i,
              level(trial, PIXELS, trial->start + i), recoloured(trial, trial->start + i),
              strip[i]);
    ranks_traffic(); /* A wrong strip on any rank explains a wrong image, so it comes first. */
    for (int i = 0; image && i < strips->total; i++)
        CHECK(image[i] == recoloured(trial, i),
              "Every strip is right, but image[%d] is %d, and should be %d.", i, image[i],
              recoloured(trial, i));
    if (trial->is_root)
        check_budget(2, strips->total - trial->count, "the other ranks' strips");
    else
        check_budget(2, LEVELS, "the curve");
    free(strip);
    free(curve);
    free(image);
}

static void scatter_cases(const struct team *team)
{
    for_each_image(team, "image_scatter", try_scatter);
}

static void histogram_cases(const struct team *team)
{
    for_each_image(team, "image_histogram", try_histogram);
    try_flat_histogram(team);
}

static void recolour_cases(const struct team *team)
{
    for_each_image(team, "image_recolour", try_recolour);
}

TEST(scatter, 6, "each rank gets its own strip, and no more")
{
    allow_only_collectives();
    in_both_orders(scatter_cases);
}

TEST(histogram, 6, "the root gets the histogram of all the strips")
{
    allow_no_adding_by_hand();
    in_both_orders(histogram_cases);
}

TEST(recolour, 8, "every strip follows the root's curve, and comes back")
{
    allow_only_collectives();
    in_both_orders(recolour_cases);
}
