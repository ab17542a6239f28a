/* The search, rebuilt around bitsets. Each idea is one function:
 *
 *   count_stars          bicliques with one left vertex are counted apart, so the tree is smaller
 *   build_rows           a block turns its root's later neighbours into bit masks, once
 *   narrow               a lane tests a whole vertex with a few ANDs, and prunes in the same pass
 *   has_earlier_witness  vertices before the root are not stored, but looked up when needed
 *   tuned_kernel         the warps of a block share a root, and several blocks share a hub */
#include "bicliques.h"

static const int HUBS = 1024;        /* The last roots, which have most neighbours. */
static const int PARTS = 8;          /* The tasks that each of them makes. */
static const int COUNTER_WORDS = 32; /* The counter of tasks has a cache line to itself. */

/* The part of the graph that one root can reach. Bit k of a mask stands for left.members[k]. */
struct subgraph {
    int root;
    struct set left;
    int words; /* In a mask. */
    int count; /* Of rows. A row is the mask of a later right vertex. */
    int stride;
    const unsigned *rows; /* Word w of row i is at w * stride + i, so lanes read side by side. */
};

/* A node on a warp's stack. */
struct frame {
    unsigned *chosen; /* The row that was tried last. */
    unsigned *left;   /* A mask. */
    unsigned *nearby; /* A bit for each row. */
};

static __host__ __device__ int words_for(int bits)
{
    return (bits + WARP - 1) / WARP;
}

/* Degrees rise. So if a root has d neighbours and n later vertices, then d * n <= edges. */
static __host__ __device__ size_t matrix_words(struct graph graph)
{
    return (size_t)words_for(graph.edges) + graph.right.count;
}

/* Each level loses a left vertex and a row, so there are at most min(d, n) + 1 frames, each of
 * under (d + n) / 32 + 3 words. And min(d, n) is at most the square root of the edges. */
static __host__ __device__ size_t stack_words(struct graph graph)
{
    return 2 * (size_t)words_for(graph.edges) + 3 * (size_t)sqrtf((float)graph.edges) +
           words_for(graph.right.max_degree + graph.right.count) + 8;
}

static __host__ __device__ size_t block_words(struct graph graph)
{
    return 2 * matrix_words(graph) + WORKERS_IN_BLOCK * stack_words(graph);
}

static __device__ struct frame frame_at(const struct subgraph &sub, unsigned *stack, int depth)
{
    const int offset = depth * (1 + sub.words + words_for(sub.count));
    unsigned *start = stack + offset;
    return {start, start + 1, start + 1 + sub.words};
}

/* Sets the first `bits` bits. */
static __device__ void fill(unsigned *words, int bits)
{
    for (int word = this_lane(); word < words_for(bits); word += WARP)
        words[word] = ALL_LANES >> max(0, (word + 1) * WARP - bits);
}

/* A left vertex and its neighbours are a maximal biclique unless another left vertex has all those
 * neighbours. Such a rival must be joined to the first of them, which has the lowest degree. */
static __device__ void count_stars(const struct search &search, struct tally &tally)
{
    const struct graph &graph = search.graph;
    const int workers = (int)gridDim.x * WORKERS_IN_BLOCK;
    for (int centre = this_worker(); centre < graph.left.count; centre += workers) {
        const struct set right = neighbours_of(graph.left, centre);
        const int root = right.size > 0 ? right.members[0] : -1;
        if (root < search.first_root || root >= search.end_root)
            continue;
        const struct set rivals = neighbours_of(graph.right, root);
        bool is_covered = false;
        for (int first = 0; first < rivals.size && !is_covered; first += WARP) {
            const int i = first + this_lane();
            bool covers = i < rivals.size && rivals.members[i] != centre;
            for (int k = 1; covers && k < right.size; k++)
                covers = set_has(neighbours_of(graph.left, rivals.members[i]), right.members[k]);
            is_covered = __any_sync(ALL_LANES, covers);
        }
        tally.count += !is_covered;
        tally.checksum += is_covered ? 0 : scramble(scramble(centre));
    }
}

/* Fills in the mask of every later vertex, by walking two edges from the root. */
static __device__ void scatter(const struct graph &graph, const struct subgraph &sub,
                               unsigned *masks)
{
    for (int i = (int)threadIdx.x; i < sub.words * sub.stride; i += THREADS)
        masks[i] = 0;
    __syncthreads();
    for (int k = (int)threadIdx.x / WARP; k < sub.left.size; k += WORKERS_IN_BLOCK) {
        const struct set right = neighbours_of(graph.left, sub.left.members[k]);
        for (int i = right.size - 1 - this_lane(); i >= 0; i -= WARP) {
            const int later = right.members[i] - sub.root - 1;
            if (later < 0)
                break;
            atomicOr(&masks[k / WARP * sub.stride + later], 1U << k % WARP);
        }
    }
    __syncthreads();
}

/* Keeps the masks that have at least two bits, but not all, and returns their number. They stay in
 * order, since the blocks that share a hub must number its rows alike. */
static __device__ int build_rows(const struct graph &graph, const struct subgraph &sub,
                                 unsigned *masks, unsigned *rows)
{
    __shared__ int kept_by[WORKERS_IN_BLOCK];
    scatter(graph, sub, masks);
    const int warp = (int)threadIdx.x / WARP;
    int count = 0;
    for (int first = 0; first < sub.stride; first += THREADS) {
        const int i = first + (int)threadIdx.x;
        int common = 0;
        for (int word = 0; i < sub.stride && word < sub.words; word++)
            common += __popc(masks[word * sub.stride + i]);
        const bool keeps = common >= 2 && common < sub.left.size;
        const unsigned votes = __ballot_sync(ALL_LANES, keeps);
        if (this_lane() == 0)
            kept_by[warp] = __popc(votes);
        __syncthreads();
        const int kept = this_lane() < WORKERS_IN_BLOCK ? kept_by[this_lane()] : 0;
        const int place = count + __reduce_add_sync(ALL_LANES, this_lane() < warp ? kept : 0) +
                          __popc(votes & ((1U << this_lane()) - 1));
        count += __reduce_add_sync(ALL_LANES, kept);
        for (int word = 0; keeps && word < sub.words; word++)
            rows[word * sub.stride + place] = masks[word * sub.stride + i];
        __syncthreads();
    }
    return count;
}

/* Makes the child that row `chosen` gives, and prunes the parent. Returns false at the first row
 * that is a witness. */
static __device__ bool narrow(const struct subgraph &sub, struct frame parent, struct frame child,
                              int chosen)
{
    __syncwarp();
    for (int word = this_lane(); word < sub.words; word += WARP)
        child.left[word] = parent.left[word] & sub.rows[word * sub.stride + chosen];
    if (this_lane() == 0)
        *parent.chosen = *child.chosen = chosen;
    __syncwarp();

    for (int group = 0; group < words_for(sub.count); group++) {
        const int i = group * WARP + this_lane();
        const bool is_nearby = parent.nearby[group] >> this_lane() & 1;
        int common = 0;
        unsigned missing = 0; /* The child's vertices that the row lacks. */
        unsigned beyond = 0;  /* The row's vertices that only the parent has. */
        for (int word = 0; is_nearby && word < sub.words; word++) {
            const unsigned row = sub.rows[word * sub.stride + i] & parent.left[word];
            common += __popc(row & child.left[word]);
            missing |= child.left[word] & ~row;
            beyond |= row & ~child.left[word];
        }
        if (__any_sync(ALL_LANES, is_nearby && !missing && i < chosen))
            return false;
        const unsigned in_child = __ballot_sync(ALL_LANES, missing && common >= 2);
        const unsigned in_parent = __ballot_sync(ALL_LANES, beyond || i == chosen);
        __syncwarp();
        if (this_lane() == 0) {
            child.nearby[group] = in_child;
            parent.nearby[group] = in_parent;
        }
    }
    __syncwarp();
    return true;
}

static __device__ bool covers(struct set neighbours, const struct subgraph &sub,
                              const unsigned *left)
{
    for (int word = 0; word < sub.words; word++)
        for (unsigned bits = left[word]; bits; bits &= bits - 1)
            if (!set_has(neighbours, sub.left.members[word * WARP + __ffs(bits) - 1]))
                return false;
    return true;
}

/* The lowest set bit from `first` on, or -1. */
static __device__ int next_bit(const unsigned *words, int bits, int first)
{
    for (int word = first / WARP; word < words_for(bits); word++) {
        const unsigned rest = words[word] & ALL_LANES << max(0, first - word * WARP);
        if (rest)
            return word * WARP + __ffs(rest) - 1;
    }
    return -1;
}

/* A witness must be joined to the mask's first vertex, which has the fewest neighbours. */
static __device__ bool has_earlier_witness(const struct graph &graph, const struct subgraph &sub,
                                           const unsigned *left)
{
    const int rarest = sub.left.members[next_bit(left, sub.left.size, 0)];
    const struct set suspects = neighbours_of(graph.left, rarest);
    for (int i = this_lane();; i += WARP) {
        const int vertex = i < suspects.size ? suspects.members[i] : sub.root;
        const bool is_earlier = vertex < sub.root;
        if (__any_sync(ALL_LANES,
                       is_earlier && covers(neighbours_of(graph.right, vertex), sub, left)))
            return true;
        if (!__all_sync(ALL_LANES, is_earlier))
            return false;
    }
}

static __device__ void report(const struct subgraph &sub, const unsigned *left, struct tally &tally)
{
    unsigned sum = 0;
    for (int word = 0; word < sub.words; word++)
        if (left[word] >> this_lane() & 1)
            sum += scramble(sub.left.members[word * WARP + this_lane()]);
    tally.count++;
    tally.checksum += scramble(__reduce_add_sync(ALL_LANES, sum));
}

/* Searches below one child of the root. */
static __device__ void explore(const struct graph &graph, const struct subgraph &sub,
                               unsigned *stack, int chosen, struct tally &tally)
{
    int depth = 0;
    do {
        if (chosen < 0) {
            depth--;
        } else {
            const struct frame child = frame_at(sub, stack, depth + 1);
            tally.nodes++;
            if (narrow(sub, frame_at(sub, stack, depth), child, chosen) &&
                !has_earlier_witness(graph, sub, child.left)) {
                report(sub, child.left, tally);
                depth++;
            }
        }
        __syncwarp();
        const struct frame node = frame_at(sub, stack, depth);
        chosen = next_bit(node.nearby, sub.count, (int)*node.chosen + 1);
    } while (depth > 0);
}

/* The block takes every `parts`th child of a root, and its warps take those from a counter. */
static __device__ void search_root(const struct search &search, unsigned *memory, int root,
                                   int part, int parts, struct tally &tally)
{
    __shared__ int taken;
    const struct graph &graph = search.graph;
    unsigned *rows = memory + matrix_words(graph);
    unsigned *stack = rows + matrix_words(graph) + threadIdx.x / WARP * stack_words(graph);
    const struct set left = neighbours_of(graph.right, root);
    struct subgraph sub = {root, left, words_for(left.size), 0, graph.right.count - root - 1, rows};
    if (left.size < 2)
        return;

    const struct frame top = frame_at(sub, stack, 0);
    fill(top.left, left.size);
    __syncwarp();
    if (has_earlier_witness(graph, sub, top.left))
        return;
    if (part == 0 && threadIdx.x < WARP)
        report(sub, top.left, tally);

    if (threadIdx.x == 0)
        taken = 0;
    sub.count = build_rows(graph, sub, memory, rows);
    fill(top.nearby, sub.count);
    __syncwarp();
    for (;;) {
        const int ticket = this_lane() == 0 ? atomicAdd(&taken, 1) : 0;
        const int child = part + parts * __shfl_sync(ALL_LANES, ticket, 0);
        if (child >= sub.count)
            return;
        if (top.nearby[child / WARP] >> child % WARP & 1)
            explore(graph, sub, stack, child, tally);
    }
}

/* Tasks go from the last root to the first, so the light ones fill the gaps at the end. */
static __global__ void __launch_bounds__(THREADS, 4) tuned_kernel(struct search search)
{
    __shared__ int task;
    int *next_task = (int *)search.scratch;
    unsigned *memory =
        (unsigned *)search.scratch + COUNTER_WORDS + blockIdx.x * block_words(search.graph);
    struct tally tally = {0, 0, 0};
    count_stars(search, tally);
    for (;;) {
        __syncthreads();
        if (threadIdx.x == 0)
            task = atomicAdd(next_task, 1);
        __syncthreads();
        const int parts = task < HUBS * PARTS ? PARTS : 1;
        const int root =
            search.end_root - 1 - (parts > 1 ? task / PARTS : task - HUBS * (PARTS - 1));
        if (root < search.first_root)
            break;
        search_root(search, memory, root, task % parts, parts, tally);
        note_busy(search);
    }
    if (this_lane() == 0) {
        atomicAdd(&search.tally->count, tally.count);
        atomicAdd(&search.tally->checksum, tally.checksum);
        atomicAdd(&search.tally->nodes, tally.nodes);
    }
}

size_t tuned_bytes(struct graph graph, int workers)
{
    return sizeof(unsigned) * (COUNTER_WORDS + blocks_for(workers) * block_words(graph));
}

void search_tuned(struct search search)
{
    cudaMemsetAsync(search.scratch, 0, sizeof(int));
    tuned_kernel<<<blocks_for(search.workers), THREADS>>>(search);
}
