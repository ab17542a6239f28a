/* Prints the things on which the cuda checker claims to behave as a GPU does. Its output under the
 * checker must be what it is on a GPU: nvcc -arch=sm_90 conformance.cu */
#include <stdio.h>

typedef unsigned long long bits;

enum {
    LANES = 32,
    KIB = 1024
};
constexpr unsigned ALL = 0xffffffffU;

__managed__ bits results[2 * LANES];
__managed__ int ran;

/* Errors. */

__global__ void plain()
{
    ran = 1;
}

__global__ void roomy()
{
    ran = 1;
}

__global__ void __launch_bounds__(64) bounded()
{
    ran = 1;
}

__global__ void with_32_kib()
{
    __shared__ volatile char own[32 * KIB];
    own[threadIdx.x] = 1;
    ran = own[threadIdx.x] == 1;
}

static void after_launch(const char *what)
{
    const char *waited = cudaGetErrorName(cudaDeviceSynchronize());
    const char *peeked = cudaGetErrorName(cudaPeekAtLastError());
    const char *got = cudaGetErrorName(cudaGetLastError());
    printf("%s: ran %d, wait %s, peek %s, get %s, again %s\n", what, ran, waited, peeked, got,
           cudaGetErrorName(cudaGetLastError()));
    ran = 0;
}

static void print_launches()
{
    plain<<<1, dim3(32, 32)>>>();
    after_launch("32x32 block");
    plain<<<1, dim3(48, 48)>>>();
    after_launch("48x48 block");
    plain<<<1, 1025>>>();
    after_launch("1025 threads");
    plain<<<0, 32>>>();
    after_launch("empty grid");
    plain<<<1, 0>>>();
    after_launch("empty block");
    plain<<<1, dim3(1, 1, 64)>>>();
    after_launch("64 deep");
    plain<<<1, dim3(1, 1, 65)>>>();
    after_launch("65 deep");
    plain<<<dim3(1, 65535), 1>>>();
    after_launch("grid y 65535");
    plain<<<dim3(1, 65536), 1>>>();
    after_launch("grid y 65536");
    plain<<<dim3(1, 1, 65536), 1>>>();
    after_launch("grid z 65536");
    plain<<<1U << 31, 1>>>();
    after_launch("grid x 2^31");
    bounded<<<1, 64>>>();
    after_launch("at launch bounds");
    bounded<<<1, 65>>>();
    after_launch("past launch bounds");
    plain<<<1, 1025>>>();
    plain<<<1, 1>>>();
    after_launch("bad then good");
}

static void print_call(const char *what, cudaError_t error)
{
    printf("%s: %s, then %s\n", what, cudaGetErrorName(error),
           cudaGetErrorName(cudaGetLastError()));
}

static void print_shared_limits()
{
    const cudaFuncAttribute most = cudaFuncAttributeMaxDynamicSharedMemorySize;
    const size_t kib = KIB;
    plain<<<1, 1, 48 * kib>>>();
    after_launch("48 KiB dynamic");
    plain<<<1, 1, 48 * kib + 1>>>();
    after_launch("48 KiB + 1 dynamic");
    with_32_kib<<<1, 1, 16 * kib>>>();
    after_launch("32 static + 16 dynamic");
    with_32_kib<<<1, 1, 17 * kib>>>();
    after_launch("32 static + 17 dynamic");
    print_call("allow 100 KiB", cudaFuncSetAttribute(roomy, most, 100 * KIB));
    roomy<<<1, 1, 100 * kib>>>();
    after_launch("100 KiB, allowed");
    roomy<<<1, 1, 100 * kib + 1>>>();
    after_launch("100 KiB + 1");
    plain<<<1, 1, 100 * kib>>>();
    after_launch("100 KiB, another kernel");
    print_call("allow 227 KiB", cudaFuncSetAttribute(roomy, most, 227 * KIB));
    print_call("allow 227 KiB + 1", cudaFuncSetAttribute(roomy, most, 227 * KIB + 1));
    print_call("allow 1 KiB", cudaFuncSetAttribute(roomy, most, KIB));
    roomy<<<1, 1, 2 * kib>>>();
    after_launch("2 KiB, with 1 allowed");
    print_call("allow 64 KiB beside static", cudaFuncSetAttribute(with_32_kib, most, 64 * KIB));
    with_32_kib<<<1, 1, 64 * kib>>>();
    after_launch("32 static + 64 dynamic, allowed");
}

static void print_calls()
{
    char host[4] = {0};
    void *memory = host;
    size_t pitch = 0;
    print_call("allocate 2^50", cudaMalloc(&memory, (size_t)1 << 50));
    print_call("allocate 0", cudaMalloc(&memory, 0));
    printf("its pointer is null: %d\n", memory == NULL);
    print_call("free null", cudaFree(NULL));
    print_call("allocate rows", cudaMallocPitch(&memory, &pitch, 600, 3));
    printf("pitch %zu, aligned %d\n", pitch, (size_t)memory % 256 == 0);
    print_call("copy nothing", cudaMemcpy(memory, host, 0, cudaMemcpyHostToDevice));
    print_call("copy in direction 7", cudaMemcpy(memory, host, 4, (cudaMemcpyKind)7));
    print_call("free", cudaFree(memory));
    print_call("device 99", cudaSetDevice(99));

    cudaEvent_t start, end, untimed;
    float milliseconds;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
    cudaEventRecord(start);
    cudaEventRecord(untimed);
    cudaDeviceSynchronize();
    print_call("time to an unrecorded event", cudaEventElapsedTime(&milliseconds, start, end));
    print_call("time to an untimed event", cudaEventElapsedTime(&milliseconds, start, untimed));
    plain<<<1, 1025>>>();
    cudaSetDevice(99);
    after_launch("two errors");

    const int errors[] = {0, 1, 2, 9, 17, 21, 35, 100, 101, 400, 600, 700, 701, 719, 999};
    for (const int error : errors)
        printf("error %d: %s, %s\n", error, cudaGetErrorName((cudaError_t)error),
               cudaGetErrorString((cudaError_t)error));
}

/* Types. */

#define LAYOUT(type) printf(" %zu/%zu", sizeof(type), alignof(type))
#define LAYOUTS(name)                                                                              \
    (printf(#name "1-4:"), LAYOUT(name##1), LAYOUT(name##2), LAYOUT(name##3), LAYOUT(name##4),     \
     printf("\n"))

static void print_layouts()
{
    LAYOUTS(char), LAYOUTS(uchar), LAYOUTS(short), LAYOUTS(ushort), LAYOUTS(int), LAYOUTS(uint);
    LAYOUTS(long), LAYOUTS(ulong), LAYOUTS(longlong), LAYOUTS(ulonglong);
    LAYOUTS(float), LAYOUTS(double);
    printf("dim3:"), LAYOUT(dim3), printf("\n");
}

/* Values. */

__host__ __device__ bits mix(bits digest, bits value)
{
    digest = (digest ^ value) * 0x9e3779b97f4a7c15ULL + 1;
    return digest ^ digest >> 29;
}

/* Every pair of the first six meets in some lane and round; the others are scattered. */
__device__ bits sample(unsigned number)
{
    const bits edges[] = {0, 1, ~0ULL, 0x80000000U, 0x7fffffffU, 1ULL << 63};
    return number < 6 ? edges[number] : mix(number, 7) >> number % 5 * 13;
}

static void print_digest(const char *what)
{
    bits digest = cudaDeviceSynchronize();
    for (bits &result : results) {
        digest = mix(digest, result);
        result = 0;
    }
    printf("%016llx %s\n", digest, what);
}

/* Each lane folds the expression over 40 rounds. The round is given through a volatile, so that the
 * GPU does the work and not nvcc. */
#define DIGEST(name, ...)                                                                          \
    __global__ void name()                                                                         \
    {                                                                                              \
        const int lane = (int)threadIdx.x;                                                         \
        for (volatile int round = 0; round < 40; round = round + 1) {                              \
            [[maybe_unused]] const bits a = sample(lane), b = sample(round), c = mix(a, b);        \
            [[maybe_unused]] const float x = (float)(int)a / 4, y = (float)(int)b / 2;             \
            results[lane] = mix(results[lane], (bits)(__VA_ARGS__));                               \
        }                                                                                          \
    }                                                                                              \
    static const digest digest_##name(name, #__VA_ARGS__);

static struct digest {
    void (*kernel)();
    const char *what;
    digest() = default;
    digest(void (*function)(), const char *text);
} digests[160];
static int digest_count;

digest::digest(void (*function)(), const char *text) : kernel(function), what(text)
{
    digests[digest_count++] = *this;
}

#define SHUFFLES(name, call)                                                                       \
    DIGEST(name##_32, call(ALL, (int)c, round % 32))                                               \
    DIGEST(name##_8, call(ALL, (int)c, round % 32, 8))                                             \
    DIGEST(name##_1, call(ALL, (int)c, round % 32, 1))                                             \
    DIGEST(name##_far, call(ALL, (int)c, round * 5 - 50, 16))                                      \
    DIGEST(name##_wide, call(ALL, c, (lane * 7 + round) % 32))
SHUFFLES(shuffle, __shfl_sync)
SHUFFLES(up, __shfl_up_sync)
SHUFFLES(down, __shfl_down_sync)
SHUFFLES(butterfly, __shfl_xor_sync)
DIGEST(shuffle_float, __float_as_int(__shfl_xor_sync(ALL, x, 3)))
DIGEST(shuffle_double, __double_as_longlong(__shfl_xor_sync(ALL, (double)x, 3)))
DIGEST(shuffle_halves, __shfl_xor_sync(lane < 16 ? 0xffffU : 0xffff0000U, (int)c, round % 16))
DIGEST(ballot, __ballot_sync(ALL, (int)(c & 6)))
DIGEST(ballot_odd, lane % 2 ? __ballot_sync(0xaaaaaaaaU, (int)(c & 6)) : 0)
DIGEST(vote_any, __any_sync(ALL, lane == round) != 0)
DIGEST(vote_all, __all_sync(ALL, lane != round) != 0)
DIGEST(match_any, __match_any_sync(ALL, (int)(c % 5)))
DIGEST(match_any_wide, __match_any_sync(ALL, c % 3 << 40))
DIGEST(barrier_count, __syncthreads_count((int)(c & 6)))
DIGEST(barrier_or, __syncthreads_or(lane == round) != 0)
DIGEST(barrier_and, __syncthreads_and(lane != round) != 0)
DIGEST(reduce_add, __reduce_add_sync(ALL, (int)c))
DIGEST(reduce_min, mix(__reduce_min_sync(ALL, (int)c), __reduce_min_sync(ALL, (unsigned)c)))
DIGEST(reduce_max, mix(__reduce_max_sync(ALL, (int)c), __reduce_max_sync(ALL, (unsigned)c)))
DIGEST(reduce_and, __reduce_and_sync(ALL, (unsigned)(c | b)))
DIGEST(reduce_or, __reduce_or_sync(ALL, (unsigned)(c &b)))
DIGEST(reduce_xor, __reduce_xor_sync(ALL, (unsigned)c))

__device__ bits match_all(int value)
{
    int same;
    const unsigned mask = __match_all_sync(ALL, value, &same);
    return mix(mask, same != 0);
}
DIGEST(match_all_lanes, match_all(lane == round))

/* Each lane has a cell of its own, so the order of the lanes does not matter. */
template <class Type> __device__ Type *cell(Type first)
{
    Type *place = (Type *)&results[LANES + threadIdx.x];
    *place = first;
    return place;
}

__device__ bits with_cell(bits returned)
{
    return mix(returned, results[LANES + threadIdx.x]);
}

#define ATOMIC(name, call, Type) DIGEST(name, with_cell(call(cell((Type)a), (Type)b)))
#define ATOMICS_32(call) ATOMIC(call##Int, call, int) ATOMIC(call##Unsigned, call, unsigned)
#define ATOMICS(call) ATOMICS_32(call) ATOMIC(call##Wide, call, bits)
ATOMICS(atomicAdd)
ATOMICS_32(atomicSub)
ATOMICS(atomicExch)
ATOMICS(atomicMin)
ATOMICS(atomicMax)
ATOMICS(atomicAnd)
ATOMICS(atomicOr)
ATOMICS(atomicXor)
ATOMIC(min_signed_wide, atomicMin, long long)
ATOMIC(max_signed_wide, atomicMax, long long)
ATOMIC(increment, atomicInc, unsigned)
ATOMIC(decrement, atomicDec, unsigned)
DIGEST(add_float, with_cell(__float_as_int(atomicAdd(cell(x), y))))
DIGEST(add_double, with_cell(__double_as_longlong(atomicAdd(cell((double)x), (double)y))))
DIGEST(exchange_float, with_cell(__float_as_int(atomicExch(cell(x), y))))
DIGEST(swap_int, with_cell(atomicCAS(cell((int)a), (int)b, (int)c)))
DIGEST(swap_wide, with_cell(atomicCAS(cell(a), b, c)))
DIGEST(swap_short,
       with_cell(atomicCAS(cell((unsigned short)a), (unsigned short)b, (unsigned short)c)))

DIGEST(count_bits, mix(__popc((unsigned)a), __popcll(a)))
DIGEST(first_bit, mix(__ffs((int)a), __ffsll((long long)a)))
DIGEST(leading_zeros, mix(__clz((int)a), __clzll((long long)a)))
DIGEST(reversed, mix(__brev((unsigned)a), __brevll(a)))
DIGEST(product_24, mix(__mul24((int)a, (int)b), __umul24((unsigned)a, (unsigned)b)))
DIGEST(product_high, mix(__mulhi((int)a, (int)b), __umulhi((unsigned)a, (unsigned)b)))
DIGEST(product_64, mix(__mul64hi((long long)a, (long long)b), __umul64hi(a, b)))
DIGEST(distance, mix(__sad((int)a, (int)b, 5), __usad((unsigned)a, (unsigned)b, 5)))
DIGEST(bytes, __byte_perm((unsigned)a, (unsigned)b, (unsigned)c & 0x7777))
DIGEST(funnel_left, __funnelshift_l((unsigned)a, (unsigned)c, round))
DIGEST(funnel_right, __funnelshift_r((unsigned)a, (unsigned)c, round))
DIGEST(to_nearest, mix(__float2int_rn(x), __float2int_rn(x *y)))
DIGEST(to_zero, mix(__float2int_rz(x), __float2uint_rz(x * 16)))
DIGEST(down_and_up, mix(__float2int_rd(x), __float2int_ru(x)))
DIGEST(saturated, __saturatef(x) * 1024)

#define EXTREMES(name, left, right) DIGEST(name, mix(min(left, right), max(left, right)))
EXTREMES(extremes_int, (int)a, (int)b)
EXTREMES(extremes_unsigned, (unsigned)a, (unsigned)b)
EXTREMES(extremes_mixed, (int)a, (unsigned)b)
EXTREMES(extremes_wide, (long long)a, (long long)b)
EXTREMES(extremes_wide_mixed, a, (long long)b)
DIGEST(extremes_float, mix(__float_as_int(min(x, y)), __float_as_int(max(x, y))))
DIGEST(extremes_nan, mix(__float_as_int(min(x, NAN)), __float_as_int(max(NAN, y))))

int main()
{
    print_launches();
    print_shared_limits();
    print_calls();
    print_layouts();
    for (int i = 0; i < digest_count; i++) {
        digests[i].kernel<<<1, LANES>>>();
        print_digest(digests[i].what);
    }
    return cudaGetLastError();
}
