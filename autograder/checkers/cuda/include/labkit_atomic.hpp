/* libcu++'s atomics. An order that releases is a fence before the access. The model takes every
 * atomic access to acquire. */
#ifndef LABKIT_CUDA_ATOMIC_HPP
#define LABKIT_CUDA_ATOMIC_HPP

#include "labkit_std.hpp"

namespace cuda
{
enum thread_scope {
    thread_scope_system,
    thread_scope_device,
    thread_scope_block,
    thread_scope_thread
};

namespace std
{
enum memory_order {
    memory_order_relaxed = __ATOMIC_RELAXED,
    memory_order_consume = __ATOMIC_CONSUME,
    memory_order_acquire = __ATOMIC_ACQUIRE,
    memory_order_release = __ATOMIC_RELEASE,
    memory_order_acq_rel = __ATOMIC_ACQ_REL,
    memory_order_seq_cst = __ATOMIC_SEQ_CST
};

LABKIT_INLINE void atomic_thread_fence(memory_order order)
{
    labkit_cuda_release(order, true);
}
} // namespace std

using std::memory_order, std::memory_order_relaxed, std::memory_order_consume,
    std::memory_order_acquire, std::memory_order_release, std::memory_order_acq_rel,
    std::memory_order_seq_cst;

LABKIT_INLINE void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system)
{
    labkit_cuda_release(order, scope < thread_scope_block);
}
} // namespace cuda

namespace labkit
{
/* Held is Type for an atomic, and Type & for an atomic_ref. */
template <class Type, cuda::thread_scope scope, class Held> class atomic_operations
{
    static_assert(sizeof(Type) <= 8 && cuda::std::has_single_bit(sizeof(Type)),
                  "the cuda checker models atomics of 1, 2, 4 and 8 bytes");
    using order = cuda::memory_order;
    static constexpr order SEQUENTIAL = cuda::memory_order_seq_cst;
    static constexpr bool whole_device = scope < cuda::thread_scope_block;
    static constexpr labkit_number number = std::is_floating_point_v<Type> ? LABKIT_FLOATING
                                            : std::is_signed_v<Type>       ? LABKIT_SIGNED
                                                                           : LABKIT_UNSIGNED;
    alignas(std::is_reference_v<Held> ? sizeof(void *) : sizeof(Type)) Held held;

    LABKIT_INLINE labkit_atomic_object object() const
    {
        return {(void *)&held, sizeof(Type), number, whole_device};
    }

    LABKIT_INLINE Type update(labkit_atomic operation, Type operand, order how,
                              labkit_bits expected = 0) const
    {
        labkit_cuda_release(how, whole_device);
        return same_bits<Type>(
            labkit_cuda_atomic_update(object(), operation, LABKIT_BITS(operand), expected));
    }

  public:
    using value_type = Type;
    static constexpr bool is_always_lock_free = true;
    static constexpr size_t required_alignment = sizeof(Type);

    atomic_operations() = default;
    LABKIT_CONSTEXPR explicit atomic_operations(Held first) : held(first)
    {
    }

    LABKIT_INLINE Type load(order = SEQUENTIAL) const
    {
        return same_bits<Type>(labkit_cuda_atomic_load(object()));
    }

    LABKIT_INLINE void store(Type value, order how = SEQUENTIAL) const
    {
        labkit_cuda_release(how, whole_device);
        labkit_cuda_atomic_store(object(), LABKIT_BITS(value));
    }

    LABKIT_INLINE bool compare_exchange_strong(Type &expected, Type value, order how = SEQUENTIAL,
                                               order = SEQUENTIAL) const
    {
        const labkit_bits wanted = LABKIT_BITS(expected);
        const Type old = update(LABKIT_COMPARE, value, how, wanted);
        expected = old;
        return LABKIT_BITS(old) == wanted;
    }

    LABKIT_INLINE void wait(Type old, order = SEQUENTIAL) const
    {
        while (LABKIT_BITS(load()) == LABKIT_BITS(old))
            continue;
    }

    LABKIT_INLINE Type operator=(Type value) const
    {
        store(value);
        return value;
    }

#define LABKIT_MEMBER(head, value)                                                                 \
    LABKIT_INLINE head const                                                                       \
    {                                                                                              \
        return value;                                                                              \
    }
#define LABKIT_FETCH(name, operation)                                                              \
    LABKIT_MEMBER(Type name(Type value, order how = SEQUENTIAL), update(operation, value, how))
#define LABKIT_ASSIGNMENT(name, operation, assignment, sign)                                       \
    LABKIT_FETCH(name, operation)                                                                  \
    LABKIT_MEMBER(Type operator assignment(Type value), (Type)(name(value) sign value))
    LABKIT_FETCH(exchange, LABKIT_EXCHANGE)
    LABKIT_FETCH(fetch_min, LABKIT_MINIMUM)
    LABKIT_FETCH(fetch_max, LABKIT_MAXIMUM)
    LABKIT_ASSIGNMENT(fetch_add, LABKIT_ADD, +=, +)
    LABKIT_ASSIGNMENT(fetch_sub, LABKIT_SUBTRACT, -=, -)
    LABKIT_ASSIGNMENT(fetch_and, LABKIT_AND, &=, &)
    LABKIT_ASSIGNMENT(fetch_or, LABKIT_OR, |=, |)
    LABKIT_ASSIGNMENT(fetch_xor, LABKIT_XOR, ^=, ^)
    LABKIT_MEMBER(Type operator++(), *this += 1)
    LABKIT_MEMBER(Type operator--(), *this -= 1)
    LABKIT_MEMBER(Type operator++(int), fetch_add(1))
    LABKIT_MEMBER(Type operator--(int), fetch_sub(1))
    LABKIT_MEMBER(bool compare_exchange_weak(Type &expected, Type value, order how = SEQUENTIAL,
                                             order = SEQUENTIAL),
                  compare_exchange_strong(expected, value, how))
    LABKIT_MEMBER(operator Type(), load())
    LABKIT_MEMBER(bool is_lock_free(), true)
    LABKIT_MEMBER(void notify_one(), void())
    LABKIT_MEMBER(void notify_all(), void())
};
} // namespace labkit

namespace cuda
{
template <class Type, thread_scope scope = thread_scope_system>
struct atomic : labkit::atomic_operations<Type, scope, Type> {
    using labkit::atomic_operations<Type, scope, Type>::operator=;
    atomic() = default;
    atomic(const atomic &) = delete;
    LABKIT_CONSTEXPR atomic(Type first) : labkit::atomic_operations<Type, scope, Type>(first)
    {
    }
};

template <class Type, thread_scope scope = thread_scope_system>
struct atomic_ref : labkit::atomic_operations<::std::remove_cv_t<Type>, scope, Type &> {
    using labkit::atomic_operations<::std::remove_cv_t<Type>, scope, Type &>::operator=;
    LABKIT_INLINE explicit atomic_ref(Type &place)
        : labkit::atomic_operations<::std::remove_cv_t<Type>, scope, Type &>(place)
    {
    }
};

namespace std
{
using cuda::atomic, cuda::atomic_ref;
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
} // namespace std
} // namespace cuda

#endif
