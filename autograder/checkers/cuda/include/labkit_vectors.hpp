/* CUDA's vector types, with the alignment that they have on a GPU. */
#ifndef LABKIT_CUDA_VECTORS_HPP
#define LABKIT_CUDA_VECTORS_HPP

#define LABKIT_VECTORS(name, type)                                                                 \
    struct name##1                                                                                 \
    {                                                                                              \
        type x;                                                                                    \
    };                                                                                             \
    struct __align__(2 * sizeof(type)) name##2                                                     \
    {                                                                                              \
        type x, y;                                                                                 \
    };                                                                                             \
    struct name##3                                                                                 \
    {                                                                                              \
        type x, y, z;                                                                              \
    };                                                                                             \
    struct __align__(sizeof(type) < 4 ? 4 * sizeof(type) : 16) name##4                             \
    {                                                                                              \
        type x, y, z, w;                                                                           \
    };                                                                                             \
    LABKIT_INLINE name##1 make_##name##1(type x)                                                   \
    {                                                                                              \
        return {x};                                                                                \
    }                                                                                              \
    LABKIT_INLINE name##2 make_##name##2(type x, type y)                                           \
    {                                                                                              \
        return {x, y};                                                                             \
    }                                                                                              \
    LABKIT_INLINE name##3 make_##name##3(type x, type y, type z)                                   \
    {                                                                                              \
        return {x, y, z};                                                                          \
    }                                                                                              \
    LABKIT_INLINE name##4 make_##name##4(type x, type y, type z, type w)                           \
    {                                                                                              \
        return {x, y, z, w};                                                                       \
    }

LABKIT_VECTORS(char, signed char)
LABKIT_VECTORS(uchar, unsigned char)
LABKIT_VECTORS(short, short)
LABKIT_VECTORS(ushort, unsigned short)
LABKIT_VECTORS(int, int)
LABKIT_VECTORS(uint, unsigned)
LABKIT_VECTORS(long, long)
LABKIT_VECTORS(ulong, unsigned long)
LABKIT_VECTORS(longlong, long long)
LABKIT_VECTORS(ulonglong, unsigned long long)
LABKIT_VECTORS(float, float)
LABKIT_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned across = 1, unsigned down = 1, unsigned deep = 1)
        : x(across), y(down), z(deep)
    {
    }
    constexpr dim3(uint3 sides) : x(sides.x), y(sides.y), z(sides.z)
    {
    }
    constexpr operator uint3() const
    {
        return {x, y, z};
    }
};

#endif
