/* Stands in for CUDA's header of this name: blocks, their tiles, groups within a warp, and the
 * ranks of a grid. */
#ifndef LABKIT_COOPERATIVE_GROUPS_H
#define LABKIT_COOPERATIVE_GROUPS_H

#include "labkit_atomic.hpp"

#define LABKIT_STATIC(result, name, value)                                                         \
    static LABKIT_INLINE result name()                                                             \
    {                                                                                              \
        return value;                                                                              \
    }

namespace labkit
{
LABKIT_INLINE labkit_bits volume(dim3 sides)
{
    return (labkit_bits)sides.x * sides.y * sides.z;
}

LABKIT_INLINE labkit_bits rank_at(dim3 index, dim3 sides)
{
    return ((labkit_bits)index.z * sides.y + index.y) * sides.x + index.x;
}

LABKIT_INLINE unsigned rank_in_block()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

template <class Type>
LABKIT_INLINE Type shuffle(labkit_warp_call kind, unsigned mask, Type value, int lane, int width)
{
    static_assert(sizeof value <= LABKIT_MAX_SHUFFLED_BYTES, "a shuffle moves at most 32 bytes");
    labkit_cuda_shuffle(kind, mask, &value, sizeof value, lane, width);
    return value;
}
} // namespace labkit

namespace cooperative_groups
{
/* Any group but a tile of several warps. */
class thread_group
{
  protected:
    labkit_bits labkit_threads;
    labkit_bits labkit_rank;

  public:
    unsigned labkit_lanes; /* 0 unless it lies within a warp. */

    LABKIT_INLINE thread_group(labkit_bits threads, labkit_bits rank, unsigned lanes)
        : labkit_threads(threads), labkit_rank(rank), labkit_lanes(lanes)
    {
    }
    LABKIT_MEMBER(unsigned long long size(), labkit_threads)
    LABKIT_MEMBER(unsigned long long num_threads(), labkit_threads)
    LABKIT_MEMBER(unsigned long long thread_rank(), labkit_rank)

    LABKIT_INLINE void sync() const
    {
        if (labkit_lanes)
            __syncwarp(labkit_lanes);
        else if (labkit_threads == labkit::volume(blockDim))
            __syncthreads();
        else
            labkit_cuda_refuse("grid.sync()", "Use one launch for each phase.");
    }
};

struct thread_block : thread_group {
    using thread_group::thread_group;
    LABKIT_STATIC(unsigned, size, blockDim.x *blockDim.y *blockDim.z)
    LABKIT_STATIC(unsigned, num_threads, size())
    LABKIT_STATIC(unsigned, thread_rank, labkit::rank_in_block())
    LABKIT_STATIC(dim3, thread_index, threadIdx)
    LABKIT_STATIC(dim3, group_index, blockIdx)
    LABKIT_STATIC(dim3, dim_threads, blockDim)
    LABKIT_STATIC(dim3, group_dim, blockDim)
    LABKIT_STATIC(void, sync, __syncthreads())
};

LABKIT_INLINE thread_block this_thread_block()
{
    return {thread_block::size(), thread_block::thread_rank(), 0};
}

/* Older GPUs need this room in shared memory for tiles of several warps. An H100 does not. */
template <unsigned = 1024> struct block_tile_memory {
};

template <unsigned Size> LABKIT_INLINE thread_block this_thread_block(block_tile_memory<Size> &)
{
    return this_thread_block();
}

struct grid_group : thread_group {
    using thread_group::thread_group;
    LABKIT_STATIC(unsigned long long, num_blocks, labkit::volume(gridDim))
    LABKIT_STATIC(unsigned long long, block_rank, labkit::rank_at(blockIdx, gridDim))
    LABKIT_STATIC(unsigned long long, size, num_blocks() * thread_block::size())
    LABKIT_STATIC(unsigned long long, num_threads, size())
    LABKIT_STATIC(unsigned long long, thread_rank,
                  block_rank() * thread_block::size() + thread_block::thread_rank())
    LABKIT_STATIC(dim3, block_index, blockIdx)
    LABKIT_STATIC(dim3, dim_blocks, gridDim)
    LABKIT_STATIC(dim3, group_dim, gridDim)
    LABKIT_STATIC(dim3, dim_threads,
                  dim3(gridDim.x *blockDim.x, gridDim.y *blockDim.y, gridDim.z *blockDim.z))
    LABKIT_STATIC(dim3, thread_index,
                  dim3(blockIdx.x *blockDim.x + threadIdx.x, blockIdx.y *blockDim.y + threadIdx.y,
                       blockIdx.z *blockDim.z + threadIdx.z))
    LABKIT_STATIC(bool, is_valid, false) /* Only a cooperative launch makes it valid. */
    LABKIT_STATIC(void, sync, labkit_cuda_refuse("grid.sync()", "Use one launch for each phase."))
};

LABKIT_INLINE grid_group this_grid()
{
    return {grid_group::size(), grid_group::thread_rank(), 0};
}

/* Any lanes of one warp. */
class coalesced_group : public thread_group
{
    unsigned labkit_meta_rank;
    unsigned labkit_meta_size;

    template <class Type> LABKIT_INLINE Type labkit_read(Type value, long rank) const
    {
        return labkit::shuffle(LABKIT_SHUFFLE, labkit_lanes, value,
                               labkit_cuda_lane_of(labkit_lanes, rank), LABKIT_WARP_SIZE);
    }

  public:
    LABKIT_INLINE coalesced_group(unsigned lanes, unsigned meta_rank, unsigned meta_size)
        : thread_group(__popc(lanes),
                       __popc(lanes & ~(~0U << labkit::rank_in_block() % LABKIT_WARP_SIZE)), lanes),
          labkit_meta_rank(meta_rank), labkit_meta_size(meta_size)
    {
    }
    LABKIT_MEMBER(unsigned size(), (unsigned)labkit_threads)
    LABKIT_MEMBER(unsigned num_threads(), size())
    LABKIT_MEMBER(unsigned thread_rank(), (unsigned)labkit_rank)
    LABKIT_MEMBER(unsigned meta_group_rank(), labkit_meta_rank)
    LABKIT_MEMBER(unsigned meta_group_size(), labkit_meta_size)
    LABKIT_MEMBER(void sync(), __syncwarp(labkit_lanes))
    LABKIT_MEMBER(int any(int vote), __any_sync(labkit_lanes, vote))
    LABKIT_MEMBER(int all(int vote), __all_sync(labkit_lanes, vote))
    LABKIT_MEMBER(unsigned ballot(int vote),
                  labkit_cuda_ranks_of(labkit_lanes, __ballot_sync(labkit_lanes, vote)))

    template <class Type> LABKIT_INLINE unsigned match_any(Type value) const
    {
        return labkit_cuda_ranks_of(labkit_lanes, __match_any_sync(labkit_lanes, value));
    }

    template <class Type> LABKIT_INLINE unsigned match_all(Type value, int &same) const
    {
        return labkit_cuda_ranks_of(labkit_lanes, __match_all_sync(labkit_lanes, value, &same));
    }

    template <class Type> LABKIT_INLINE Type shfl(Type value, int rank) const
    {
        return labkit_read(value, rank & (LABKIT_WARP_SIZE - 1));
    }

    template <class Type> LABKIT_INLINE Type shfl_up(Type value, int distance) const
    {
        return labkit_read(value, (long)thread_rank() - distance);
    }

    template <class Type> LABKIT_INLINE Type shfl_down(Type value, unsigned distance) const
    {
        return labkit_read(value, (long)thread_rank() + distance);
    }
};
} // namespace cooperative_groups

namespace labkit
{
#define LABKIT_TILE_SHUFFLE(name, kind)                                                            \
    template <class Type> LABKIT_INLINE Type name(Type value, unsigned lane) const                 \
    {                                                                                              \
        return labkit::shuffle(kind, labkit_lanes, value, (int)lane, Size);                        \
    }

template <unsigned Size> struct warp_tile : cooperative_groups::coalesced_group {
    LABKIT_INLINE warp_tile(unsigned meta_rank, unsigned meta_size)
        : coalesced_group(~0U >> (LABKIT_WARP_SIZE - Size)
                                     << (rank_in_block() % LABKIT_WARP_SIZE & -Size),
                          meta_rank, meta_size)
    {
    }
    LABKIT_TILE_SHUFFLE(shfl, LABKIT_SHUFFLE)
    LABKIT_TILE_SHUFFLE(shfl_up, LABKIT_SHUFFLE_UP)
    LABKIT_TILE_SHUFFLE(shfl_down, LABKIT_SHUFFLE_DOWN)
    LABKIT_TILE_SHUFFLE(shfl_xor, LABKIT_SHUFFLE_XOR)
};

template <unsigned Size> class tile_of_warps
{
    unsigned meta_rank;
    unsigned meta_size;

  public:
    LABKIT_INLINE tile_of_warps(unsigned rank, unsigned count) : meta_rank(rank), meta_size(count)
    {
    }
    LABKIT_MEMBER(unsigned meta_group_rank(), meta_rank)
    LABKIT_MEMBER(unsigned meta_group_size(), meta_size)
    LABKIT_MEMBER(void sync(), labkit_cuda_tile_barrier(Size))
    LABKIT_MEMBER(int all(int vote), !any(!vote))

    template <class Type> LABKIT_INLINE Type shfl(Type value, unsigned rank) const
    {
        static_assert(sizeof value <= 8, "a tile of several warps shuffles at most 8 bytes");
        labkit_cuda_tile_shuffle(Size, &value, sizeof value, rank % Size);
        return value;
    }

    LABKIT_INLINE int any(int vote) const
    {
        vote = __any_sync(~0U, vote);
        for (unsigned distance = LABKIT_WARP_SIZE; distance < Size; distance *= 2)
            vote |= shfl(vote, rank_in_block() ^ distance);
        return vote;
    }
};

template <unsigned Size>
using tile = std::conditional_t<(Size > LABKIT_WARP_SIZE), tile_of_warps<Size>, warp_tile<Size>>;
} // namespace labkit

namespace cooperative_groups
{
template <unsigned Size, class Parent = void> struct thread_block_tile : labkit::tile<Size> {
    static_assert(cuda::std::has_single_bit(Size) && Size <= 1024,
                  "a tile's size must be a power of two, up to 1024");
    LABKIT_INLINE thread_block_tile(unsigned meta_rank, unsigned meta_size)
        : labkit::tile<Size>(meta_rank, meta_size)
    {
    }
    template <class Other>
    LABKIT_INLINE thread_block_tile(const thread_block_tile<Size, Other> &same)
        : labkit::tile<Size>(same)
    {
    }
    LABKIT_STATIC(constexpr unsigned, size, Size)
    LABKIT_STATIC(constexpr unsigned, num_threads, Size)
    LABKIT_STATIC(unsigned, thread_rank, labkit::rank_in_block() % Size)
};

template <unsigned Size, class Parent>
LABKIT_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &)
{
    return {Parent::thread_rank() / Size, cuda::ceil_div(Parent::size(), Size)};
}

LABKIT_INLINE thread_block_tile<1> this_thread()
{
    return {0, 1};
}

LABKIT_INLINE coalesced_group coalesced_threads()
{
    return {__activemask(), 0, 1};
}

LABKIT_INLINE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size)
{
    const unsigned lanes = labkit_cuda_tile_of(parent.labkit_lanes, size);
    return {lanes, parent.thread_rank() / size, cuda::ceil_div(parent.size(), size)};
}

LABKIT_INLINE thread_group tiled_partition(const thread_group &parent, unsigned size)
{
    return coalesced_group(labkit_cuda_tile_of(parent.labkit_lanes, size), 0, 1);
}

LABKIT_INLINE coalesced_group binary_partition(const coalesced_group &parent, bool vote)
{
    const unsigned yes = __ballot_sync(parent.labkit_lanes, vote);
    return {yes ^ (parent.labkit_lanes & (vote - 1U)), vote, 2};
}

/* Each part is counted at its lowest lane. */
template <class Label>
LABKIT_INLINE coalesced_group labeled_partition(const coalesced_group &parent, Label label)
{
    const unsigned lanes = __match_any_sync(parent.labkit_lanes, LABKIT_BITS(label));
    const unsigned own = 1U << labkit::rank_in_block() % LABKIT_WARP_SIZE;
    const unsigned leaders = __ballot_sync(parent.labkit_lanes, (lanes & -lanes) == own);
    return {lanes, (unsigned)__popc(leaders & ((lanes & -lanes) - 1)), (unsigned)__popc(leaders)};
}

template <class Group> LABKIT_INLINE void sync(const Group &group)
{
    group.sync();
}

template <class Group> LABKIT_INLINE auto thread_rank(const Group &group)
{
    return group.thread_rank();
}

template <class Group> LABKIT_INLINE auto group_size(const Group &group)
{
    return group.size();
}

template <class Group, class Function, class... Arguments>
LABKIT_INLINE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
LABKIT_INLINE auto invoke_one_broadcast(const Group &group, Function &&function,
                                        Arguments &&...arguments)
{
    std::decay_t<std::invoke_result_t<Function, Arguments...>> result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}
} // namespace cooperative_groups

#endif
