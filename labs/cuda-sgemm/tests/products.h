/* Tries one product and checks its result, on the CPU or on a GPU. */
#ifndef PRODUCTS_H
#define PRODUCTS_H

#include "checkers/cuda/arrays.h"
#include "sgemm.h"

#include <stdio.h>

typedef void sgemm_function(struct gemm g);

/* Small multiples of a half keep every sum exact, in any order. */
static const uint32_t LIMIT = 9;

/* Each matrix starts `skip` floats into its allocation, and ends where that ends. */
struct problem {
    int m, n, k;
    float alpha = 2;
    float beta = -3;
    int a_skip = 0, b_skip = 0, c_skip = 0;
};

static inline void announce(struct problem p)
{
    char skips[100] = "";
    if (p.a_skip || p.b_skip || p.c_skip)
        snprintf(skips, sizeof skips,
                 ",\nwhere A, B and C start %d, %d and %d floats past a multiple of 16 bytes",
                 p.a_skip, p.b_skip, p.c_skip);
    check_trying("multiplying with m = %d, n = %d, k = %d, alpha = %g and beta = %g%s", p.m, p.n,
                 p.k, p.alpha, p.beta, skips);
}

static inline const char *remark_on(struct problem p, float got, float before)
{
    if (isnan(got) && p.beta == 0)
        return "\nC held NaN before the call. Either this was never written, or its old value was "
               "used.";
    return got == before ? "\nThat is what it held before the call." : "";
}

static inline void expect_result(struct problem p, const float *a, const float *b,
                                 const float *before, const float *after)
{
    for (int row = 0; row < p.m; row++)
        for (int column = 0; column < p.n; column++) {
            float sum = 0;
            for (int step = 0; step < p.k; step++)
                sum += a[row * p.k + step] * b[step * p.n + column];
            const int i = row * p.n + column;
            const float wanted = p.alpha * sum + (p.beta == 0 ? 0 : p.beta * before[i]);
            CHECK(after[i] == wanted, "Row %d, column %d of C should be %g, but is %g.%s", row,
                  column, wanted + 0, after[i], remark_on(p, after[i], before[i]));
        }
}

/* sgemm is an sgemm_function, or a lambda that calls one. */
template <class Sgemm> void expect_product(Sgemm sgemm, struct problem p)
{
    announce(p);
    struct generator numbers = {check_seed() + p.m + p.n + p.k};
    const size_t c_count = p.c_skip + (size_t)p.m * p.n;
    struct floats a = floats_fractions("A", p.a_skip + (size_t)p.m * p.k, LIMIT, 2, &numbers);
    struct floats b = floats_fractions("B", p.b_skip + (size_t)p.k * p.n, LIMIT, 2, &numbers);
    struct floats c = p.beta == 0 ? floats_poisoned("C", c_count)
                                  : floats_fractions("C", c_count, 1000, 2, &numbers);
    sgemm({p.m, p.n, p.k, p.alpha, a.device + p.a_skip, b.device + p.b_skip, p.beta,
           c.device + p.c_skip});

    float *result = floats_download(&c);
    for (int i = 0; i < p.c_skip; i++)
        CHECK(p.beta == 0 ? isnan(result[i]) : result[i] == c.host[i],
              "A float just before C was overwritten.");
    expect_result(p, a.host + p.a_skip, b.host + p.b_skip, c.host + p.c_skip, result + p.c_skip);
    floats_expect_unchanged("A", &a);
    floats_expect_unchanged("B", &b);
    free(result);
    floats_free(&a);
    floats_free(&b);
    floats_free(&c);
}

#endif
