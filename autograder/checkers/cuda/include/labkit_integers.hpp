/* CUDA's functions on integers. None may branch, or it would be counted as divergence. */
#ifndef LABKIT_CUDA_INTEGERS_HPP
#define LABKIT_CUDA_INTEGERS_HPP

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
