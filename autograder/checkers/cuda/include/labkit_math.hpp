/* The mathematical functions that CUDA adds to <math.h>. The fast ones are exact here. */
#ifndef LABKIT_CUDA_MATH_HPP
#define LABKIT_CUDA_MATH_HPP

/* These must not branch, or they would be counted as divergence. */
#define LABKIT_EXTREMES(Type, Left, Right)                                                         \
    LABKIT_INLINE Type min(Left left, Right right)                                                 \
    {                                                                                              \
        const Type less = (Type)left < (Type)right;                                                \
        return right ^ ((left ^ right) & -less);                                                   \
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

#define LABKIT_NAMED_EXTREMES(prefix, Type)                                                        \
    LABKIT_INLINE Type prefix##min(Type left, Type right)                                          \
    {                                                                                              \
        return min(left, right);                                                                   \
    }                                                                                              \
    LABKIT_INLINE Type prefix##max(Type left, Type right)                                          \
    {                                                                                              \
        return max(left, right);                                                                   \
    }
LABKIT_NAMED_EXTREMES(u, unsigned)
LABKIT_NAMED_EXTREMES(ll, long long)
LABKIT_NAMED_EXTREMES(ull, unsigned long long)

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
#define __saturatef(x) fminf(fmaxf(x, 0), 1)
#define __fdividef(x, y) ((float)(x) / (float)(y))
#define __fadd_rn(x, y) ((float)(x) + (float)(y))
#define __fsub_rn(x, y) ((float)(x) - (float)(y))
#define __fmul_rn(x, y) ((float)(x) * (float)(y))
#define __fdiv_rn(x, y) __fdividef(x, y)
#define __fmaf_rn(x, y, z) fmaf(x, y, z)
#define __frcp_rn(x) __fdividef(1, x)
#define __fsqrt_rn(x) sqrtf(x)
#define __frsqrt_rn(x) rsqrtf(x)
#define __dadd_rn(x, y) ((double)(x) + (double)(y))
#define __dmul_rn(x, y) ((double)(x) * (double)(y))
#define __dsub_rn(x, y) ((double)(x) - (double)(y))
#define __ddiv_rn(x, y) ((double)(x) / (double)(y))
#define __dsqrt_rn(x) sqrt((double)(x))
#define __fma_rn(x, y, z) fma((double)(x), (double)(y), (double)(z))
#define __int2float_rn(x) ((float)(int)(x))
#define __uint2float_rn(x) ((float)(unsigned)(x))
#define __ll2float_rn(x) ((float)(long long)(x))
#define __ull2float_rn(x) ((float)(unsigned long long)(x))
#define __int2double_rn(x) ((double)(int)(x))
#define __double2float_rn(x) ((float)(double)(x))

/* Renamed, since newer versions of glibc have some of them. A program may still overload them. */
#define rsqrt labkit_rsqrt
#define rsqrtf labkit_rsqrtf
#define sinpi labkit_sinpi
#define sinpif labkit_sinpif
#define cospi labkit_cospi
#define cospif labkit_cospif
#define normcdf labkit_normcdf
#define normcdff labkit_normcdff
#define LABKIT_REAL_FUNCTION(name, formula)                                                        \
    LABKIT_INLINE double labkit_##name(double x)                                                   \
    {                                                                                              \
        return formula;                                                                            \
    }                                                                                              \
    LABKIT_INLINE float labkit_##name##f(float x)                                                  \
    {                                                                                              \
        return (float)labkit_##name((double)x);                                                    \
    }                                                                                              \
    LABKIT_INLINE float labkit_##name(float x)                                                     \
    {                                                                                              \
        return labkit_##name##f(x);                                                                \
    }
LABKIT_REAL_FUNCTION(rsqrt, 1 / sqrt(x))
LABKIT_REAL_FUNCTION(sinpi, sin(M_PI *x))
LABKIT_REAL_FUNCTION(cospi, cos(M_PI *x))
LABKIT_REAL_FUNCTION(normcdf, erfc(-x / M_SQRT2) / 2)

LABKIT_INLINE float fdividef(float x, float y)
{
    return x / y;
}

/* A GPU gives the nearest value that fits, and 0 for NaN. */
#define LABKIT_CONVERSION(name, Type, rounding, min_value, max_value)                              \
    LABKIT_INLINE Type name(float x)                                                               \
    {                                                                                              \
        return (Type)fmin(fmax((double)rounding(x), min_value), max_value) *                       \
               (Type)!__builtin_isnan(x);                                                          \
    }
LABKIT_CONVERSION(__float2int_rn, int, rintf, (double)INT_MIN, (double)INT_MAX)
LABKIT_CONVERSION(__float2int_rz, int, truncf, (double)INT_MIN, (double)INT_MAX)
LABKIT_CONVERSION(__float2int_rd, int, floorf, (double)INT_MIN, (double)INT_MAX)
LABKIT_CONVERSION(__float2int_ru, int, ceilf, (double)INT_MIN, (double)INT_MAX)
LABKIT_CONVERSION(__float2uint_rn, unsigned, rintf, 0.0, (double)UINT_MAX)
LABKIT_CONVERSION(__float2uint_rz, unsigned, truncf, 0.0, (double)UINT_MAX)

#define __float_as_int(x) labkit::same_bits<int, float>(x)
#define __float_as_uint(x) labkit::same_bits<unsigned, float>(x)
#define __int_as_float(x) labkit::same_bits<float, int>(x)
#define __uint_as_float(x) labkit::same_bits<float, unsigned>(x)
#define __double_as_longlong(x) labkit::same_bits<long long, double>(x)
#define __longlong_as_double(x) labkit::same_bits<double, long long>(x)
#define __double2hiint(x) ((int)(__double_as_longlong(x) >> 32))
#define __double2loint(x) ((int)__double_as_longlong(x))
#define __hiloint2double(high, low)                                                                \
    labkit::same_bits<double>((labkit_bits)(unsigned)(high) << 32 | (unsigned)(low))

/* The functions on integers. None may branch, or it would be counted as divergence. */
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

LABKIT_INLINE labkit_bits __brevll(labkit_bits value)
{
    return (labkit_bits)__brev((unsigned)value) << 32 | __brev((unsigned)(value >> 32));
}

LABKIT_INLINE unsigned __umul24(unsigned left, unsigned right)
{
    return (left & 0xffffff) * (right & 0xffffff);
}

LABKIT_INLINE int __mul24(int left, int right)
{
    return (int)((long)((int)((unsigned)left << 8) >> 8) * ((int)((unsigned)right << 8) >> 8));
}

#define LABKIT_HIGH_HALF(name, Type, Wide)                                                         \
    LABKIT_INLINE Type name(Type left, Type right)                                                 \
    {                                                                                              \
        return (Type)((Wide)left * right >> 8 * sizeof(Type));                                     \
    }
LABKIT_HIGH_HALF(__mulhi, int, long long)
LABKIT_HIGH_HALF(__umulhi, unsigned, labkit_bits)
LABKIT_HIGH_HALF(__mul64hi, long long, __int128_t)
LABKIT_HIGH_HALF(__umul64hi, labkit_bits, __uint128_t)

LABKIT_INLINE unsigned __sad(int left, int right, unsigned sum)
{
    return (unsigned)__builtin_labs((long)left - right) + sum;
}

LABKIT_INLINE unsigned __usad(unsigned left, unsigned right, unsigned sum)
{
    return (unsigned)__builtin_labs((long)left - right) + sum;
}

LABKIT_INLINE unsigned __byte_perm(unsigned low, unsigned high, unsigned choices)
{
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (unsigned)(((labkit_bits)high << 32 | low) >> 8 * (choices >> 4 * i & 7) & 0xff)
                  << 8 * i;
    return result;
}

LABKIT_INLINE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(((labkit_bits)high << 32 | low) << shift % 32 >> 32);
}

LABKIT_INLINE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(((labkit_bits)high << 32 | low) >> shift % 32);
}

#endif
