/* The mathematical functions that CUDA adds to <math.h>. The fast ones are exact here. */
#ifndef LABKIT_CUDA_MATH_HPP
#define LABKIT_CUDA_MATH_HPP

/* These must not branch, or they would be counted as divergence. */
#define LABKIT_EXTREMES(Type, Left, Right)                                                         \
    LABKIT_INLINE Type min(Left left, Right right)                                                 \
    {                                                                                              \
        return right ^ ((left ^ right) & -(Type)((Type)left < (Type)right));                       \
    }                                                                                              \
    LABKIT_INLINE Type max(Left left, Right right)                                                 \
    {                                                                                              \
        return left ^ right ^ min(left, right);                                                    \
    }
#define LABKIT_WHOLE_EXTREMES(Signed, Unsigned)                                                    \
    LABKIT_EXTREMES(Signed, Signed, Signed)                                                        \
    LABKIT_EXTREMES(Unsigned, Unsigned, Unsigned)                                                  \
    LABKIT_EXTREMES(Unsigned, Signed, Unsigned)                                                    \
    LABKIT_EXTREMES(Unsigned, Unsigned, Signed)
LABKIT_WHOLE_EXTREMES(int, unsigned)
LABKIT_WHOLE_EXTREMES(long, unsigned long)
LABKIT_WHOLE_EXTREMES(long long, unsigned long long)

#define LABKIT_REAL_EXTREMES(Type, Left, Right)                                                    \
    LABKIT_INLINE Type min(Left left, Right right)                                                 \
    {                                                                                              \
        return (Type)fmin((double)left, (double)right);                                            \
    }                                                                                              \
    LABKIT_INLINE Type max(Left left, Right right)                                                 \
    {                                                                                              \
        return (Type)fmax((double)left, (double)right);                                            \
    }
LABKIT_REAL_EXTREMES(float, float, float)
LABKIT_REAL_EXTREMES(double, double, double)
LABKIT_REAL_EXTREMES(double, float, double)
LABKIT_REAL_EXTREMES(double, double, float)

/* Macros, because glibc declares some of these names for itself. */
#define __sinf(x) sinf(x)
#define __cosf(x) cosf(x)
#define __tanf(x) tanf(x)
#define __sincosf(x, sine, cosine) sincosf(x, sine, cosine)
#define __expf(x) expf(x)
#define __exp10f(x) exp10f(x)
#define __logf(x) logf(x)
#define __log2f(x) log2f(x)
#define __log10f(x) log10f(x)
#define __powf(x, y) powf(x, y)
#define rsqrt(x) (1 / sqrt(x))
#define rsqrtf(x) (1 / sqrtf(x))
#define sinpif(x) ((float)sin(M_PI * (x)))
#define cospif(x) ((float)cos(M_PI * (x)))
#define __saturatef(x) fminf(fmaxf(x, 0), 1)
#define __fdividef(x, y) ((float)(x) / (float)(y))
#define __fadd_rn(x, y) ((float)(x) + (float)(y))
#define __fsub_rn(x, y) ((float)(x) - (float)(y))
#define __fmul_rn(x, y) ((float)(x) * (float)(y))
#define __fdiv_rn(x, y) __fdividef(x, y)
#define __fmaf_rn(x, y, z) fmaf(x, y, z)
#define __frcp_rn(x) __fdividef(1, x)
#define __fsqrt_rn(x) sqrtf(x)
#define __float2int_rn(x) ((int)rintf(x))
#define __float2int_rz(x) ((int)truncf(x))
#define __float2int_rd(x) ((int)floorf(x))
#define __float2int_ru(x) ((int)ceilf(x))
#define __int2float_rn(x) ((float)(int)(x))
#define __umulhi(x, y) ((unsigned)((labkit_bits)(unsigned)(x) * (unsigned)(y) >> 32))

#define __float_as_int(x) labkit::same_bits<int, float>(x)
#define __float_as_uint(x) labkit::same_bits<unsigned, float>(x)
#define __int_as_float(x) labkit::same_bits<float, int>(x)
#define __uint_as_float(x) labkit::same_bits<float, unsigned>(x)
#define __double_as_longlong(x) labkit::same_bits<long long, double>(x)
#define __longlong_as_double(x) labkit::same_bits<double, long long>(x)

#define __popc(x) __builtin_popcount(x)
#define __popcll(x) __builtin_popcountll(x)
#define __ffs(x) __builtin_ffs(x)
#define __ffsll(x) __builtin_ffsll(x)

LABKIT_INLINE int __clzll(long long value)
{
    return __builtin_clzll((labkit_bits)value | 1) + (value == 0);
}

LABKIT_INLINE int __clz(int value)
{
    return __clzll((unsigned)value) - 32;
}

LABKIT_INLINE unsigned __brev(unsigned value)
{
    value = (value & 0x55555555U) << 1 | (value >> 1 & 0x55555555U);
    value = (value & 0x33333333U) << 2 | (value >> 2 & 0x33333333U);
    return __builtin_bswap32((value & 0x0f0f0f0fU) << 4 | (value >> 4 & 0x0f0f0f0fU));
}

#endif
