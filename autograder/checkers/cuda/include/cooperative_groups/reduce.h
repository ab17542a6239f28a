/* Stands in for CUDA's header of this name. */
#ifndef LABKIT_COOPERATIVE_GROUPS_REDUCE_H
#define LABKIT_COOPERATIVE_GROUPS_REDUCE_H

#include <labkit_collectives.hpp>

namespace cooperative_groups
{
template <class Group, class Type, class Operation>
LABKIT_INLINE Type reduce(const Group &group, Type value, Operation operation)
{
    return group.shfl(labkit::scan(group, value, operation), group.size() - 1);
}

/* A tile adds in a butterfly, which rounds differently from a scan. */
template <unsigned Size, class Parent, class Type, class Operation>
LABKIT_INLINE Type reduce(const thread_block_tile<Size, Parent> &tile, Type value,
                          Operation operation)
{
    for (unsigned distance = Size / 2; distance > 0; distance /= 2)
        value = operation(value, tile.shfl(value, tile.thread_rank() ^ distance));
    return value;
}

template <class Group, class Atomic, class Type, class Operation>
LABKIT_INLINE void reduce_update_async(const Group &group, const Atomic &atomic, Type value,
                                       Operation operation)
{
    value = cooperative_groups::reduce(group, value, operation);
    if (group.thread_rank() == 0)
        labkit::fetch_combine(atomic, value, operation);
}

template <class Group, class Target, class Type, class Operation>
LABKIT_INLINE void reduce_store_async(const Group &group, const Target &target, Type value,
                                      Operation operation)
{
    value = cooperative_groups::reduce(group, value, operation);
    if (group.thread_rank() != 0)
        return;
    if constexpr (std::is_class_v<Target>)
        target.store(value, cuda::memory_order_relaxed);
    else
        *(Type *)target = value;
}
} // namespace cooperative_groups

#endif
