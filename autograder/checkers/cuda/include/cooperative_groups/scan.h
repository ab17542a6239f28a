/* Stands in for CUDA's header of this name. */
#ifndef LABKIT_COOPERATIVE_GROUPS_SCAN_H
#define LABKIT_COOPERATIVE_GROUPS_SCAN_H

#include <labkit_collectives.hpp>

namespace labkit
{
/* The previous rank's value. Rank 0 gets Type(), whatever the operation is. */
template <class Group, class Type> LABKIT_INLINE Type shift_up(const Group &group, Type value)
{
    const unsigned rank = group.thread_rank();
    return pick(rank > 0, group.shfl(value, rank - (rank > 0)), Type());
}

/* The last rank combines its scanned value with the atomic's. All get what was there. */
template <class Group, class Atomic, class Type, class Operation>
LABKIT_INLINE Type claim(const Group &group, const Atomic &atomic, Type value, Operation &operation)
{
    if (group.thread_rank() == group.size() - 1)
        value = labkit::fetch_combine(atomic, value, operation);
    return group.shfl(value, group.size() - 1);
}
} // namespace labkit

namespace cooperative_groups
{
template <class Group, class Type, class Operation = plus<Type>>
LABKIT_INLINE Type inclusive_scan(const Group &group, Type value, Operation operation = {})
{
    return labkit::scan(group, value, operation);
}

template <class Group, class Type, class Operation = plus<Type>>
LABKIT_INLINE Type exclusive_scan(const Group &group, Type value, Operation operation = {})
{
    return labkit::shift_up(group, labkit::scan(group, value, operation));
}

template <class Group, class Atomic, class Type, class Operation = plus<Type>>
LABKIT_INLINE Type inclusive_scan_update(const Group &group, const Atomic &atomic, Type value,
                                         Operation operation = {})
{
    value = labkit::scan(group, value, operation);
    return operation(labkit::claim(group, atomic, value, operation), value);
}

template <class Group, class Atomic, class Type, class Operation = plus<Type>>
LABKIT_INLINE Type exclusive_scan_update(const Group &group, const Atomic &atomic, Type value,
                                         Operation operation = {})
{
    value = labkit::scan(group, value, operation);
    const Type old = labkit::claim(group, atomic, value, operation);
    return operation(old, labkit::shift_up(group, value));
}
} // namespace cooperative_groups

#endif
