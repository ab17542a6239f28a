/* Which stores a thread may still read. By coherence, it cannot go back past one whose write, or
 * any read of it, is ordered before the present. Fences and seq_cst accesses add to that order. */
#include "stores.h"

/* Both are rings, so a store is seen by all once so many others have been made. */
enum {
    KEPT_STORES = 256,
    KEPT_FENCES = 64
};

/* Those that are no longer their variables' last. Serial numbers start at 1. */
static struct store *earlier_stores;
static uint64_t store_count;

/* For each seq_cst fence, all that was ordered before it or before an earlier one. */
static struct clock fences[KEPT_FENCES];
static uint32_t fence_count;

void stores_prepare(void)
{
    earlier_stores = reserve_memory(KEPT_STORES * sizeof *earlier_stores);
}

void stores_refresh(struct store *last, const void *address, size_t size)
{
    const atomic_value_t value = atomic_peek(address, size);
    if (last->size == size && last->value == value)
        return;
    last->value = value;
    last->size = (uint8_t)size;
    last->previous = 0;
    last->site = (struct site){0};
}

/* The oldest in the ring counts as gone, since an insertion is about to take its place. */
static struct store *previous_of(const struct store *store)
{
    const bool is_kept = store->previous > 0 && store->previous + KEPT_STORES > store_count + 1;
    return is_kept ? &earlier_stores[store->previous % KEPT_STORES] : NULL;
}

static bool is_observed_before(const struct store *store, const struct clock *clock)
{
    for (uint32_t i = 0; i < store->observers.length; i++)
        if (store->observers.times[i] > 0 && store->observers.times[i] <= clock_time(clock, i))
            return true;
    return false;
}

/* A fence that has left the ring is stood in for by the oldest there, which knows more. */
static const struct clock *fence_clock(uint32_t fence)
{
    return &fences[(fence + KEPT_FENCES > fence_count ? fence : fence_count + 1) % KEPT_FENCES];
}

static bool must_be_seen(const struct store *store, bool is_seq_cst)
{
    const struct thread *self = model.self;
    const uint32_t fence = is_seq_cst ? fence_count : self->clock.fence;
    return (store->next_fence > 0 && (is_seq_cst || store->next_fence <= fence)) ||
           store->step <= self->called_at || store->step <= model.settled_at ||
           is_observed_before(store, &self->clock) ||
           (fence > 0 && is_observed_before(store, fence_clock(fence)));
}

size_t stores_list_visible(struct store *last, bool is_seq_cst,
                           struct store *visible[MAX_VISIBLE_STORES])
{
    size_t count = 0;
    for (struct store *store = last; store && count < MAX_VISIBLE_STORES;) {
        visible[count++] = store;
        store = must_be_seen(store, is_seq_cst) ? NULL : previous_of(store);
    }
    return count;
}

void stores_observe(struct store *store, bool is_seq_cst)
{
    const struct thread *self = model.self;
    if (self->id >= store->observers.length)
        clock_extend(&store->observers, self->id + 1);
    if (store->observers.times[self->id] == 0)
        store->observers.times[self->id] = self->clock.times[self->id];
    if (is_seq_cst && store->next_fence == 0)
        store->next_fence = fence_count + 1;
}

struct store *stores_insert(struct store *const *visible, size_t index)
{
    struct store *slot = &earlier_stores[++store_count % KEPT_STORES];
    if (store_count <= KEPT_STORES)
        *slot = (struct store){0}; /* Its clocks were an earlier schedule's. */

    /* The slot's clocks have room that the new store can use. */
    const struct store spare = *slot;
    const struct store *before = visible[index];
    struct store *store = slot;
    uint64_t previous = store_count;
    if (index == 0) {
        *slot = *visible[0];
        before = slot;
        store = visible[0];
    } else {
        previous = visible[index - 1]->previous;
        visible[index - 1]->previous = store_count;
    }
    const struct thread *self = model.self;
    *store = (struct store){.published = clock_cleared(spare.published),
                            .heads = clock_cleared(spare.heads),
                            .observers = clock_cleared(spare.observers),
                            .previous = previous,
                            .step = model.steps,
                            .event = self->event ? model.record->event_count : 0,
                            .site = self->site,
                            .thread = (uint16_t)self->id,
                            .size = before->size};
    clock_join(&store->published, &before->published);
    clock_join(&store->heads, &before->heads);
    return store;
}

void stores_fence(void)
{
    const struct clock *before = &fences[fence_count % KEPT_FENCES];
    struct clock *fence = &fences[++fence_count % KEPT_FENCES];
    clock_join(fence, before);
    clock_join(fence, &model.self->clock);
    model.self->clock.fence = fence_count;
}
