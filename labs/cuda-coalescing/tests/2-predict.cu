/* Task 2: predictions, set against what the checker counts when a warp really makes the request. */
#include "costs.h"
#include "predict.h"

TASK(2);
CHECKER(cuda);

static const int WARP = 32;
static const long LONGEST_STRIDE = 130;
static const long BILLION = 1000000000;

template <class Element> __global__ void read_global(const Element *array, long first, long stride)
{
    const Element element = array[first + threadIdx.x * stride];
    (void)element;
}

static __global__ void write_shared(long stride)
{
    __shared__ float array[WARP * LONGEST_STRIDE];
    array[threadIdx.x * stride] = 1;
}

/* Calls expect(size, first, stride, loads) for the examples in README.md, then for many more. */
template <class Element, class Expect> static void try_patterns(Expect expect)
{
    const int size = sizeof(Element);
    struct floats array = floats_poisoned("array", (WARP + 1) * LONGEST_STRIDE * sizeof(float));
    const auto attempt = [&](long first, long stride) {
        check_trying("reading %d-byte elements from number %ld on, at a stride of %ld", size, first,
                     stride);
        kernels_reset();
        read_global<<<1, WARP>>>((const Element *)array.device, first, stride);
        expect(size, first, stride, kernels_counts().loads);
    };
    attempt(0, 1);
    attempt(1, 1);
    attempt(0, 8);
    struct generator numbers = {check_seed()};
    for (long stride = 0; stride <= LONGEST_STRIDE; stride++)
        attempt(generator_below(&numbers, LONGEST_STRIDE), stride);
    floats_free(&array);
}

template <class Expect> static void try_sizes(Expect expect)
{
    try_patterns<float>(expect);
    try_patterns<char>(expect);
    try_patterns<short>(expect);
    try_patterns<double>(expect);
    try_patterns<float4>(expect);
}

static void expect_sectors(int size, long first, long stride, long sectors)
{
    const int predicted = predict_sectors(size, first, stride);
    CHECK(predicted == sectors, "predict_sectors(%d, %ld, %ld) is %d, but the warp touches %ld. %s",
          size, first, stride, predicted, sectors, kernels_explain(WASTED_SECTORS));
}

TEST(sectors_predicted, 7, "predict_sectors agrees with a warp that makes the request")
{
    check_trying("trying the examples in README.md");
    expect_sectors(4, 0, 1, 4);
    expect_sectors(4, 1, 1, 5);
    expect_sectors(4, 0, 8, 32);
    try_sizes([](int size, long first, long stride, struct traffic loads) {
        expect_sectors(size, first, stride, loads.sectors);
    });
    check_trying("trying addresses that need more than 32 bits");
    kernels_reset();
    expect_sectors(16, 0, 1L << 28, 32);
    expect_sectors(4, (1L << 29) - 7, 1, 5);
    expect_sectors(16, BILLION, BILLION, 32);
    expect_sectors(1, BILLION - 1, 1, 2);
}

static void expect_share(int size, long first, long stride, double share)
{
    const double predicted = predict_useful_share(size, first, stride);
    CHECK(fabs(predicted - share) < 1e-6, "predict_useful_share(%d, %ld, %ld) is %g, not %g. %s",
          size, first, stride, predicted, share, kernels_explain(WASTED_SECTORS));
}

TEST(share_predicted, 4, "predict_useful_share agrees with it too")
{
    check_trying("trying the examples in README.md");
    expect_share(4, 0, 1, 1);
    expect_share(4, 0, 8, 0.125);
    try_sizes([](int size, long first, long stride, struct traffic loads) {
        expect_share(size, first, stride, useful_percent(loads) / 100);
    });
    check_trying("trying addresses that need more than 32 bits");
    kernels_reset();
    expect_share(16, 0, 1L << 28, 0.5);
    expect_share(2, BILLION, BILLION, 0.0625);
    expect_share(1, BILLION - 1, 1, 0.5);
}

TEST(turns_predicted, 4, "predict_turns agrees with a warp that uses shared memory")
{
    for (long step = 1; step <= LONGEST_STRIDE + 1; step++) {
        const long stride = step % (LONGEST_STRIDE + 1);
        check_trying("using floats in shared memory at a stride of %ld", stride);
        kernels_reset();
        write_shared<<<1, WARP>>>(stride);
        const long turns = kernels_counts().wavefronts;
        CHECK(predict_turns(stride) == turns,
              "predict_turns(%ld) is %d, but the warp takes %ld. %s", stride, predict_turns(stride),
              turns, kernels_explain(BANK_CONFLICTS));
    }
    check_trying("using strides so long that 31 times them needs more than 32 bits");
    static const long known[][2] = {
        {BILLION - 1, 1}, {BILLION - 4, 4}, {BILLION, 32}, {1L << 28, 32}};
    for (const long *pair : known)
        CHECK(predict_turns(pair[0]) == pair[1], "predict_turns(%ld) is %d, not %ld.", pair[0],
              predict_turns(pair[0]), pair[1]);
}
