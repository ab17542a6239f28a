/* Task 1: the three steps on an image, for every root. */
#include "image.h"

#include "cases.h"

TASK(1);
CHECKER(mpi);

enum {
    PIXELS = 1,
    CURVE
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

static void for_each_image(const struct team *team, const char *name,
                           void (*attempt)(const struct trial *))
{
    static const int totals[] = {13, 3, 1, 0, 4099};
    for (int i = 0; i < LENGTH(totals); i++) {
        for (int root = 0; root < team->size; root++) {
            struct trial trial = {team, cut(totals[i], team->size), root, team->rank == root, 0, 0};
            trial.start = trial.strips.starts[team->rank];
            trial.count = trial.strips.counts[team->rank];
            check_trying("calling %s with root %d and strips of %s pixels%s", name, root,
                         trial.strips.words, team->note);
            attempt(&trial);
        }
    }
}

static void try_scatter(const struct trial *trial)
{
    const struct pieces *strips = &trial->strips;
    unsigned char *image = trial->is_root ? levels(trial, PIXELS, 0, strips->total) : NULL;
    unsigned char *strip = levels(trial, PIXELS, trial->start, trial->count);
    spoil(strip, trial->count);

    ranks_begin();
    image_scatter(image, strips->counts, strips->starts, strip, trial->root, trial->team->comm);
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

static void try_histogram(const struct trial *trial)
{
    unsigned char *strip = levels(trial, PIXELS, trial->start, trial->count);
    long *histogram = trial->is_root ? allocate(LEVELS, sizeof *histogram) : NULL;
    for (int i = 0; histogram && i < LEVELS; i++)
        histogram[i] = -1000;

    ranks_begin();
    image_histogram(strip, trial->count, histogram, trial->root, trial->team->comm);
    ranks_end();

    if (histogram) {
        long expected[LEVELS] = {0};
        for (int i = 0; i < trial->strips.total; i++)
            expected[level(trial, PIXELS, i)]++;
        for (int i = 0; i < LEVELS; i++)
            CHECK(histogram[i] == expected[i],
                  "histogram[%d] should be %ld, but is %ld. Before the call it was -1000.", i,
                  expected[i], histogram[i]);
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
    if (!trial->is_root)
        spoil(curve, LEVELS);

    ranks_begin();
    image_recolour(strip, curve, strips->counts, strips->starts, image, trial->root,
                   trial->team->comm);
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
