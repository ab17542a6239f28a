/* The small parts of libcu++, for all of the headers in cuda/ and cuda/std/. A kernel may call
 * these functions, though not their namesakes in std. None may branch on a value, or it would be
 * counted as divergence. */
#ifndef LABKIT_CUDA_STD_HPP
#define LABKIT_CUDA_STD_HPP

#include "cuda_runtime.h"

#include <assert.h>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#define LABKIT_CONSTEXPR LABKIT_INLINE constexpr

namespace labkit
{
template <class Type>
LABKIT_CONSTEXPR const Type &pick(bool first, const Type &one, const Type &other)
{
    const Type *const both[] = {&other, &one};
    return *both[first];
}

/* The type in which two integers are divided. An enumeration stands for its integer. */
template <class Type>
using whole = typename std::conditional_t<std::is_enum_v<Type>, std::underlying_type<Type>,
                                          std::enable_if<std::is_integral_v<Type>, Type>>::type;
template <class One, class Other> using common_whole = std::common_type_t<whole<One>, whole<Other>>;

/* Result, for a function that takes only unsigned types. */
template <class Type, class Result = Type>
using if_unsigned = std::enable_if_t<std::is_unsigned_v<Type>, Result>;
} // namespace labkit

namespace cuda::std
{
using ::std::int8_t, ::std::int16_t, ::std::int32_t, ::std::int64_t, ::std::uint8_t,
    ::std::uint16_t, ::std::uint32_t, ::std::uint64_t, ::std::intptr_t, ::std::uintptr_t,
    ::std::intmax_t, ::std::uintmax_t, ::std::size_t, ::std::ptrdiff_t, ::std::nullptr_t,
    ::std::byte;

#define LABKIT_TRAIT(name, suffix) using ::std::name, ::std::name##suffix;
#define LABKIT_TRAITS(suffix, a, b, c, d)                                                          \
    LABKIT_TRAIT(a, suffix) LABKIT_TRAIT(b, suffix) LABKIT_TRAIT(c, suffix) LABKIT_TRAIT(d, suffix)
LABKIT_TRAITS(_v, is_same, is_integral, is_floating_point, is_arithmetic)
LABKIT_TRAITS(_v, is_signed, is_unsigned, is_pointer, is_reference)
LABKIT_TRAITS(_v, is_const, is_void, is_enum, is_class)
LABKIT_TRAITS(_v, is_convertible, is_base_of, is_trivially_copyable, alignment_of)
LABKIT_TRAITS(_t, enable_if, conditional, common_type, decay)
LABKIT_TRAITS(_t, remove_cv, remove_const, remove_reference, remove_pointer)
LABKIT_TRAITS(_t, make_signed, make_unsigned, underlying_type, invoke_result)
using ::std::integral_constant, ::std::bool_constant, ::std::true_type, ::std::false_type,
    ::std::void_t, ::std::declval, ::std::integer_sequence, ::std::index_sequence,
    ::std::make_index_sequence;

#define LABKIT_MATH(a, b, c, d)                                                                    \
    using ::std::a, ::a##f, ::std::b, ::b##f, ::std::c, ::c##f, ::std::d, ::d##f;
LABKIT_MATH(fabs, fmin, fmax, fma)
LABKIT_MATH(floor, ceil, round, trunc)
LABKIT_MATH(rint, lround, fmod, copysign)
LABKIT_MATH(sqrt, cbrt, hypot, pow)
LABKIT_MATH(exp, exp2, expm1, ldexp)
LABKIT_MATH(log, log2, log10, log1p)
LABKIT_MATH(sin, cos, tan, erf)
LABKIT_MATH(asin, acos, atan, atan2)
LABKIT_MATH(sinh, cosh, tanh, nextafter)
using ::std::abs, ::std::isnan, ::std::isinf, ::std::isfinite, ::std::signbit, ::memcpy, ::memset;

#define LABKIT_LIMIT(name)                                                                         \
    static LABKIT_CONSTEXPR ::std::remove_cv_t<Type> name() noexcept                               \
    {                                                                                              \
        constexpr Type limit = ::std::numeric_limits<Type>::name();                                \
        return limit;                                                                              \
    }
template <class Type> struct numeric_limits : ::std::numeric_limits<Type> {
    LABKIT_LIMIT(min)
    LABKIT_LIMIT(max)
    LABKIT_LIMIT(lowest)
    LABKIT_LIMIT(epsilon)
    LABKIT_LIMIT(infinity)
    LABKIT_LIMIT(quiet_NaN)
    LABKIT_LIMIT(denorm_min)
};

template <class Type> LABKIT_CONSTEXPR const Type &min(const Type &one, const Type &other)
{
    return labkit::pick(other < one, other, one);
}

template <class Type> LABKIT_CONSTEXPR const Type &max(const Type &one, const Type &other)
{
    return labkit::pick(one < other, other, one);
}

template <class Type>
LABKIT_CONSTEXPR const Type &clamp(const Type &value, const Type &low, const Type &high)
{
    return std::min(std::max(value, low), high);
}

template <class Type> LABKIT_CONSTEXPR remove_reference_t<Type> &&move(Type &&value) noexcept
{
    return static_cast<remove_reference_t<Type> &&>(value);
}

template <class Type> LABKIT_CONSTEXPR Type &&forward(remove_reference_t<Type> &value) noexcept
{
    return static_cast<Type &&>(value);
}

template <class Type, class Next = Type> LABKIT_CONSTEXPR Type exchange(Type &place, Next &&next)
{
    Type old = std::move(place);
    place = std::forward<Next>(next);
    return old;
}

template <class Type> LABKIT_CONSTEXPR void swap(Type &one, Type &other)
{
    other = std::exchange(one, std::move(other));
}

template <class First, class Second> struct pair {
    First first;
    Second second;
    pair() = default;
    LABKIT_CONSTEXPR pair(First one, Second other) : first(one), second(other)
    {
    }
};

template <class First, class Second>
LABKIT_CONSTEXPR pair<First, Second> make_pair(First first, Second second)
{
    return {first, second};
}

/* The members that an array and a span share. `constness` is that of the member functions. */
#define LABKIT_GETTER(result, name, constness, value)                                              \
    LABKIT_CONSTEXPR result name constness                                                         \
    {                                                                                              \
        return value;                                                                              \
    }
#define LABKIT_SEQUENCE(Element, constness)                                                        \
    LABKIT_GETTER(Element &, operator[](size_t i), constness, elements[i])                         \
    LABKIT_GETTER(Element &, front(), constness, elements[0])                                      \
    LABKIT_GETTER(Element &, back(), constness, elements[count - 1])                               \
    LABKIT_GETTER(Element *, data(), constness, elements)                                          \
    LABKIT_GETTER(Element *, begin(), constness, elements)                                         \
    LABKIT_GETTER(Element *, end(), constness, elements + count)

template <class Type, size_t count> struct array {
    using value_type = Type;
    Type elements[count];
    LABKIT_SEQUENCE(Type, )
    LABKIT_SEQUENCE(const Type, const)
    LABKIT_GETTER(size_t, size(), const, count)
    LABKIT_GETTER(bool, empty(), const, count == 0)
    LABKIT_CONSTEXPR void fill(const Type &value)
    {
        for (Type &element : elements)
            element = value;
    }
};
template <class Type, class... Rest> array(Type, Rest...) -> array<Type, 1 + sizeof...(Rest)>;

inline constexpr size_t dynamic_extent = SIZE_MAX;

template <class Type, size_t = dynamic_extent> class span
{
    Type *elements = nullptr;
    size_t count = 0;

  public:
    span() = default;
    LABKIT_CONSTEXPR span(Type *start, size_t length) : elements(start), count(length)
    {
    }
    template <size_t length> LABKIT_CONSTEXPR span(Type (&all)[length]) : span(all, length)
    {
    }
    template <class Other,
              class = enable_if_t<is_convertible_v<decltype(declval<Other>().data()), Type *>>>
    LABKIT_CONSTEXPR span(Other &&all) : span(all.data(), all.size())
    {
    }
    LABKIT_SEQUENCE(Type, const)
    LABKIT_GETTER(size_t, size(), const, count)
    LABKIT_GETTER(size_t, size_bytes(), const, count * sizeof(Type))
    LABKIT_GETTER(bool, empty(), const, count == 0)
    LABKIT_GETTER(span<Type>, subspan(size_t skip, size_t length), const,
                  span<Type>(elements + skip, length))
    LABKIT_GETTER(span<Type>, subspan(size_t skip), const, subspan(skip, count - skip))
    LABKIT_GETTER(span<Type>, first(size_t length), const, subspan(0, length))
    LABKIT_GETTER(span<Type>, last(size_t length), const, subspan(count - length))
};

template <class To, class From, class = enable_if_t<sizeof(To) == sizeof(From)>>
LABKIT_INLINE To bit_cast(From from)
{
    To to;
    __builtin_memcpy(&to, &from, sizeof to);
    return to;
}

#define LABKIT_BIT_FUNCTION(Result, name, formula)                                                 \
    template <class Type> LABKIT_CONSTEXPR labkit::if_unsigned<Type, Result> name(Type x)          \
    {                                                                                              \
        return (Result)(formula);                                                                  \
    }
LABKIT_BIT_FUNCTION(int, popcount, __builtin_popcountll(x))
LABKIT_BIT_FUNCTION(bool, has_single_bit, std::popcount(x) == 1)
LABKIT_BIT_FUNCTION(int, bit_width, 64 - __builtin_clzll(x | 1ULL) - (x == 0))
LABKIT_BIT_FUNCTION(int, countl_zero, 8 * sizeof x - std::bit_width(x))
LABKIT_BIT_FUNCTION(int, countl_one, std::countl_zero((Type)~x))
LABKIT_BIT_FUNCTION(int, countr_zero, std::popcount((Type)(~x &(x - 1))))
LABKIT_BIT_FUNCTION(int, countr_one, std::countr_zero((Type)~x))
LABKIT_BIT_FUNCTION(Type, bit_floor, x & 1ULL << (std::bit_width(x) - (x != 0)))
LABKIT_BIT_FUNCTION(Type, bit_ceil, 1ULL << std::bit_width((Type)(x - (x != 0))))

/* With no type, as in plus<>, it takes any operands. */
#define LABKIT_FUNCTOR(name, Result, formula)                                                      \
    template <class Type = void> struct name {                                                     \
        LABKIT_CONSTEXPR Result operator()(Type left, Type right) const                            \
        {                                                                                          \
            return formula;                                                                        \
        }                                                                                          \
    };                                                                                             \
    template <> struct name<void> {                                                                \
        template <class Left, class Right>                                                         \
        LABKIT_CONSTEXPR auto operator()(Left left, Right right) const                             \
        {                                                                                          \
            return name<::std::common_type_t<Left, Right>>()(left, right);                         \
        }                                                                                          \
    };
LABKIT_FUNCTOR(plus, Type, left + right)
LABKIT_FUNCTOR(minus, Type, left - right)
LABKIT_FUNCTOR(multiplies, Type, (left * right))
LABKIT_FUNCTOR(bit_and, Type, (left & right))
LABKIT_FUNCTOR(bit_or, Type, left | right)
LABKIT_FUNCTOR(bit_xor, Type, left ^ right)
LABKIT_FUNCTOR(equal_to, bool, left == right)
LABKIT_FUNCTOR(less, bool, left < right)
LABKIT_FUNCTOR(greater, bool, left > right)
} // namespace cuda::std

namespace cuda
{
LABKIT_FUNCTOR(minimum, Type, std::min(left, right))
LABKIT_FUNCTOR(maximum, Type, std::max(left, right))

#define LABKIT_ROUNDING(name, formula)                                                             \
    template <class Value, class Step>                                                             \
    LABKIT_CONSTEXPR labkit::common_whole<Value, Step> name(Value given, Step given_step)          \
    {                                                                                              \
        using Whole = labkit::common_whole<Value, Step>;                                           \
        const Whole value = (Whole)given, step = (Whole)given_step;                                \
        return (Whole)(formula);                                                                   \
    }
LABKIT_ROUNDING(ceil_div, value / step + (value % step > 0))
LABKIT_ROUNDING(round_up, cuda::ceil_div(value, step) * step)
LABKIT_ROUNDING(round_down, value / step * step)
} // namespace cuda

#endif
