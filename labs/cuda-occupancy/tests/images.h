/* Images for the tests of tasks 1 and 5, and what should become of them. */
#ifndef IMAGES_H
#define IMAGES_H

#include "blur.h"
#include "checkers/cuda/arrays.h"
#include "checkers/cuda/sampling.h"

static const int LONGEST = 16384;

struct images {
    int width;
    int height;
    struct floats in;
    struct floats out;
};

static inline struct images images_create(int width, int height)
{
    struct generator numbers = {check_seed()};
    const size_t count = (size_t)width * height;
    return {width, height, floats_fractions("in", count, 100000, 1000, &numbers),
            floats_poisoned("out", count)};
}

static inline void images_free(struct images *images)
{
    floats_free(&images->in);
    floats_free(&images->out);
}

static inline float pixel_at(const struct images *images, int x, int y)
{
    const bool inside = x >= 0 && x < images->width && y >= 0 && y < images->height;
    return inside ? images->in.host[(size_t)y * images->width + x] : 0;
}

static inline float faded_at(const struct images *images, int x, int y)
{
    return pixel_at(images, x, y) / 2;
}

static inline float blurred_at(const struct images *images, int x, int y)
{
    float sum = 0;
    for (int down = -BLUR_RADIUS; down <= BLUR_RADIUS; down++)
        for (int across = -BLUR_RADIUS; across <= BLUR_RADIUS; across++)
            sum += pixel_at(images, x + across, y + down);
    return sum / (BLUR_SPAN * BLUR_SPAN);
}

/* Pixels are from -100 to 100, so a wrong or a rounded term is far beyond the tolerance. */
static inline void expect_image(const struct images *images,
                                float (*expected_at)(const struct images *, int, int))
{
    float *out = floats_download(&images->out);
    for (int y = 0; y < images->height; y++) {
        for (int x = 0; x < images->width; x++) {
            const float expected = expected_at(images, x, y);
            const float got = out[(size_t)y * images->width + x];
            CHECK(fabsf(got - expected) < 0.002F,
                  "Row %d, column %d of out should be %g, but is %g.\n%s", y, x, expected, got,
                  isnan(got) ? "Nothing wrote it. Do the grid and the loops cover every pixel?"
                             : "Is it at the edge of the image, or of a block's part of it?");
        }
    }
    free(out);
    floats_expect_unchanged("in", &images->in);
}

/* Calls run(out, in) on images of the largest size, which are too large to fill. Only more of these
 * may follow in a test. */
template <class Run> void expect_largest_image(Run run)
{
    const size_t bytes = sizeof(float) * LONGEST * LONGEST;
    const float *in = (float *)sampling_array("in", bytes, SAMPLING_DEVICE);
    float *out = (float *)sampling_array("out", bytes, SAMPLING_DEVICE);
    run(out, in);
    sampling_expect_read(in);
    sampling_expect_written(out);
}

#endif
