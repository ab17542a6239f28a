/* Cooperative groups. The cases with status 0 pass on an H200 too. */
#include "cases.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

static void finish()
{
    assert(cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess);
}

__global__ void check_ranks(int *seen)
{
    const cg::thread_block block = cg::this_thread_block();
    const cg::grid_group grid = cg::this_grid();
    assert(block.size() == 48 && block.dim_threads().y == 3 && block.group_index().y == blockIdx.y);
    assert(block.thread_rank() == threadIdx.x + 8 * threadIdx.y + 24 * threadIdx.z);
    assert(block.thread_index().z == threadIdx.z && cg::group_size(block) == 48);
    assert(grid.size() == 288 && grid.num_blocks() == 6 && grid.dim_blocks().x == 2);
    assert(grid.block_rank() == blockIdx.x + 2 * blockIdx.y && !grid.is_valid());
    assert(grid.thread_index().y == 3 * blockIdx.y + threadIdx.y && grid.dim_threads().x == 16);

    const auto sixteen = cg::tiled_partition<16>(block);
    const cg::thread_block_tile<4> four = cg::tiled_partition<4>(sixteen);
    static_assert(decltype(four)::size() == 4, "a tile's size is a constant");
    assert(sixteen.meta_group_size() == 3 && sixteen.meta_group_rank() == block.thread_rank() / 16);
    assert(four.meta_group_size() == 4 && four.meta_group_rank() == sixteen.thread_rank() / 4);
    const cg::thread_group eight = cg::tiled_partition(block, 8);
    assert(eight.size() == 8 && eight.thread_rank() == threadIdx.x);
    assert(cg::this_thread().size() == 1);
    seen[grid.thread_rank()] = (int)(48 * grid.block_rank() + block.thread_rank());
}

CASE(ranks, 0)
{
    int *seen = fresh(288);
    check_ranks<<<dim3(2, 3), dim3(8, 3, 2)>>>(seen);
    finish();
    for (int i = 0; i < 288; i++)
        assert(fetch(seen, i) == i);
}

/* For a group of any kind, through its base class. */
__device__ int sum_through(const cg::thread_group &group, int *room, int value)
{
    const int rank = (int)group.thread_rank();
    for (int half = (int)group.size() / 2; half > 0; half /= 2) {
        room[rank] = value;
        group.sync();
        if (rank < half)
            value += room[rank + half];
        cg::sync(group);
    }
    return value;
}

__global__ void sum_three_ways()
{
    __shared__ int room[128];
    const cg::thread_block block = cg::this_thread_block();
    const int all = sum_through(block, room, 1);
    const int of_eight = sum_through(cg::tiled_partition(block, 8), room + (threadIdx.x & ~7U), 1);
    const int of_warp = sum_through(cg::tiled_partition<32>(block), room + (threadIdx.x & ~31U), 1);
    assert(threadIdx.x > 0 || (all == 128 && of_eight == 8 && of_warp == 32));
}

CASE(barriers, 0)
{
    sum_three_ways<<<2, 128>>>();
    finish();
}

struct triple {
    int a, b, c;
};

__global__ void use_tile()
{
    const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    const int own = (int)threadIdx.x, rank = own % 8, first = own - rank;
    assert(tile.shfl(own, 3) == first + 3 && tile.shfl_xor(own, 1) == (own ^ 1));
    assert(tile.shfl_up(own, 2) == (rank < 2 ? own : own - 2));
    assert(tile.shfl_down(0.5 * own, 2) == 0.5 * (rank > 5 ? own : own + 2));
    assert(tile.shfl(triple{own, 0, -own}, 7).c == -first - 7);
    assert(tile.ballot(rank % 2) == 0xaa && tile.any(own == 9) == (first == 8) && !tile.all(rank));
    int same = 0;
    assert(tile.match_any(rank / 4) == 0xfU << rank / 4 * 4);
    assert(tile.match_all(first, same) == 0xff && same);

    assert(cg::reduce(tile, rank, cg::plus<int>()) == 28);
    assert(cg::reduce(tile, 0.5F * (float)own, cg::greater<float>()) == 0.5F * (float)(first + 7));
    assert(cg::reduce(tile, own, cg::less<int>()) == first);
    assert(cg::reduce(tile, 1 << rank, cg::bit_or<int>()) == 255);
    assert(cg::reduce(tile, own | 64, cg::bit_and<int>()) == (first | 64));
    assert(cg::reduce(tile, rank + 1, cg::bit_xor<int>()) == 8);
    assert(cg::reduce(tile, 2, [](int left, int right) { return left * right; }) == 256);
    assert(cg::inclusive_scan(tile, 2) == 2 * rank + 2 && cg::exclusive_scan(tile, 2) == 2 * rank);
    assert(cg::exclusive_scan(tile, -own - 1, cg::less<int>()) == (rank ? -own : 0));
}

CASE(tiles, 0)
{
    use_tile<<<1, 64>>>();
    finish();
}

__global__ void use_partitions()
{
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    const int lane = (int)warp.thread_rank();
    const cg::coalesced_group third = cg::labeled_partition(warp, lane % 3);
    const int rank = lane / 3, size = lane % 3 == 2 ? 10 : 11;
    assert(third.thread_rank() == rank && third.size() == size &&
           third.shfl(lane, 1) == lane % 3 + 3);
    assert(third.shfl_down(lane, 1) == (rank + 1 < size ? lane + 3 : lane));
    assert(third.shfl_up(lane, 2) == (rank >= 2 ? lane - 6 : lane));
    assert(third.ballot(rank < 2) == 3 && cg::reduce(third, 1, cg::plus<int>()) == size);
    assert(cg::exclusive_scan(third, 1) == rank);
    const cg::coalesced_group part = cg::tiled_partition(third, 4);
    assert(part.thread_rank() == rank % 4 && part.meta_group_rank() == rank / 4);
    const cg::coalesced_group half = cg::binary_partition(warp, lane >= 20);
    assert(half.size() == (lane >= 20 ? 12 : 20) && half.shfl(lane, 0) == (lane >= 20 ? 20 : 0));
    assert(half.meta_group_rank() == (lane >= 20) && half.meta_group_size() == 2);
}

CASE(partitions, 0)
{
    use_partitions<<<1, 64>>>();
    finish();
}

/* Keeps the multiples of 3, with one atomic for each group. */
__global__ void keep_thirds(int *kept, int *count, bool scans)
{
    if (global_index() % 3 != 0)
        return;
    const cg::coalesced_group active = cg::coalesced_threads();
    const cuda::atomic_ref<int, cuda::thread_scope_device> next(*count);
    const auto claim = [&] { return next.fetch_add((int)active.size()); };
    const int place = scans ? cg::exclusive_scan_update(active, next, 1)
                            : cg::invoke_one_broadcast(active, claim) + (int)active.thread_rank();
    kept[place] = global_index();
    cg::reduce_update_async(active, cuda::atomic_ref<int>(count[1]), global_index(),
                            cg::plus<int>());
}

CASE(coalesced, 0)
{
    for (int scans = 0; scans < 2; scans++) {
        int *kept = fresh(50), *count = zeros(2), sum = 0;
        keep_thirds<<<3, 50>>>(kept, count, scans);
        finish();
        for (int i = 0; i < 50; i++)
            sum += fetch(kept, i);
        assert(fetch(count) == 50 && sum == 3675 && fetch(count, 1) == sum);
    }
}

/* The two tiles make different numbers of calls. */
__global__ void use_wide_tiles()
{
    __shared__ int cells[256];
    const auto tile = cg::tiled_partition<128>(cg::this_thread_block());
    const int own = (int)threadIdx.x;
    cells[own] = own;
    tile.sync();
    assert(cells[own ^ 64] == (own ^ 64));
    assert(cg::reduce(tile, own, cg::greater<int>()) == (own | 127));
    if (tile.meta_group_rank() == 1)
        assert(cg::inclusive_scan(tile, 1) == own - 127 && tile.shfl(own, 70) == 198);
    assert(tile.any(own == 200) == (own >= 128) && tile.all(own != 3) == (own >= 128));
}

CASE(tiles_of_several_warps, 0)
{
    use_wide_tiles<<<2, 256>>>();
    finish();
}

__global__ void swap_halves(int *out, int waiting)
{
    __shared__ int cells[64];
    const cg::thread_block block = cg::this_thread_block();
    cells[threadIdx.x] = 1;
    if (waiting == 0)
        cg::tiled_partition<32>(block).sync();
    else if (waiting == 1 && threadIdx.x < 32)
        block.sync();
    else if (waiting == 2 && threadIdx.x < 32)
        cg::tiled_partition<64>(block).sync();
    if (waiting == 0)
        out[threadIdx.x] = cells[threadIdx.x ^ 32];
}

CASE(tile_is_no_barrier_for_the_block, 1, "Data race in shared memory", "cells[threadIdx.x ^ 32]")
{
    swap_halves<<<1, 64>>>(fresh(64), 0);
}

CASE(block_skips_its_barrier, 1, "Divergent barrier", "block.sync();")
{
    swap_halves<<<1, 64>>>(fresh(64), 1);
}

CASE(wide_tile_skips_its_barrier, 1, "Divergent barrier", "its tile of 64 threads", "skips it")
{
    swap_halves<<<1, 64>>>(fresh(64), 2);
}

__global__ void misuse(int *out, int how)
{
    const cg::thread_block block = cg::this_thread_block();
    const auto warp = cg::tiled_partition<32>(block);
    if (how == 0 && threadIdx.x < 16)
        out[threadIdx.x] = cg::reduce(warp, 1, cg::plus<int>());
    if (how == 1)
        cg::tiled_partition(block, 12).sync();
    if (how == 2)
        cg::this_grid().sync();
}

CASE(half_a_tile_reduces, 1, "Bad mask", "cg::reduce(warp, 1")
{
    misuse<<<1, 32>>>(fresh(32), 0);
}

CASE(odd_tile, 1, "tiled_partition is given a size of 12", "tiled_partition(block, 12)")
{
    misuse<<<1, 32>>>(fresh(32), 1);
}

CASE(grid_barrier, 2, "It uses grid.sync(), which the cuda checker does not model", "this_grid()")
{
    misuse<<<2, 32>>>(fresh(32), 2);
}
