/* What the reductions and scans of cooperative groups share. */
#ifndef LABKIT_CUDA_COLLECTIVES_HPP
#define LABKIT_CUDA_COLLECTIVES_HPP

#include "cooperative_groups.h"

namespace cooperative_groups
{
/* Unlike those of std, less and greater give the value that is so. */
LABKIT_FUNCTOR(plus, Type, left + right)
LABKIT_FUNCTOR(less, Type, cuda::std::min(left, right))
LABKIT_FUNCTOR(greater, Type, cuda::std::max(left, right))
LABKIT_FUNCTOR(bit_and, Type, (left & right))
LABKIT_FUNCTOR(bit_or, Type, left | right)
LABKIT_FUNCTOR(bit_xor, Type, left ^ right)
} // namespace cooperative_groups

namespace labkit
{
template <class Group, class Type, class Operation>
LABKIT_INLINE Type scan(const Group &group, Type value, Operation &operation)
{
    static_assert(!std::is_base_of_v<cooperative_groups::thread_block, Group>,
                  "a reduction or a scan takes a tile or a coalesced group, not a whole block");
    const unsigned rank = group.thread_rank();
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        const Type earlier = group.shfl(value, rank - distance * (rank >= distance));
        value = pick<Type>(rank >= distance, operation(value, earlier), value);
    }
    return value;
}

/* Combines the value with an atomic's, and returns what was there. */
template <class Atomic, class Type, class Operation>
LABKIT_INLINE Type fetch_combine(const Atomic &atomic, Type value, const Operation &operation)
{
    Type old = atomic.load();
    while (!atomic.compare_exchange_weak(old, operation(old, value), cuda::memory_order_relaxed))
        continue;
    return old;
}

#define LABKIT_FETCH_COMBINE(functor, member)                                                      \
    template <class Atomic, class Type>                                                            \
    LABKIT_INLINE Type fetch_combine(const Atomic &atomic, Type value,                             \
                                     const cooperative_groups::functor<Type> &)                    \
    {                                                                                              \
        return atomic.member(value, cuda::memory_order_relaxed);                                   \
    }
LABKIT_FETCH_COMBINE(plus, fetch_add)
LABKIT_FETCH_COMBINE(less, fetch_min)
LABKIT_FETCH_COMBINE(greater, fetch_max)
} // namespace labkit

#endif
