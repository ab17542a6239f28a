/* The same answers at large sizes on a real GPU, if there is one. */
#include "expect.h"
#include "scale.h"
#include "transpose.h"

#include <initializer_list>

TASK(5);
CHECKER(gpu);

TEST(on_a_gpu, 0, "all of it is right at large sizes on a real GPU")
{
    const size_t n = 20000003;
    check_trying("calling scale_on_device with n = %zu", n);
    expect_scales(n, {1, 1}, [&](const float *in, float *out) {
        scale_on_device(in, out, n, seeded_scale(), seeded_shift());
    });
    check_trying("running scale_kernel on over 2^32 threads");
    expect_scales(n, {}, [&](const float *in, float *out) {
        scale_kernel<<<(1U << 22) + 2, 1024>>>(in, out, n, seeded_scale(), seeded_shift());
    });
    expect_converts(1000003);
    expect_falls(1000003);
    for (transpose_function *transpose : {transpose_naive, transpose_tiled, transpose_padded}) {
        expect_transposes(transpose, 4093, 3001);
        expect_transposes(transpose, 40000, 3);
    }
}
