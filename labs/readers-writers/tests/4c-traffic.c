/* All three locks on threads that run freely, as they would in a real program. What happens here
 * depends on timing, so it carries no points. */
#include "check.h"
#include "checkers/threads/actors.h"
#include "fair_lock.h"
#include "lock_kind.h"
#include "priority_lock.h"
#include "simple_lock.h"

TASK(4);
CHECKER(native);

LOCK_KIND(simple);
LOCK_KIND(fair);
LOCK_KIND(priority);

/* Readers stop after so many visits too, so that a starving writer gets its turn in the end. */
enum {
    VISITS = 500,
    WORDS = 256
};

/* Every word holds the number of writes so far. volatile keeps each access where it is written. */
struct page {
    const struct lock_kind *kind;
    void *lock;
    volatile int words[WORDS];
};

static void read_page(void *argument)
{
    const struct page *page = argument;
    for (int visit = 0; visit < VISITS; visit++) {
        page->kind->enter(page->lock, READER);
        for (int i = 1; i < WORDS; i++)
            CHECK(page->words[i] == page->words[0], "a reader saw a write that was half done");
        page->kind->leave(page->lock, READER);
    }
}

static void write_page(void *argument)
{
    struct page *page = argument;
    for (int visit = 0; visit < VISITS; visit++) {
        page->kind->enter(page->lock, WRITER);
        for (int i = 0; i < WORDS; i++)
            page->words[i]++;
        page->kind->leave(page->lock, WRITER);
    }
}

static void run_freely(const struct lock_kind *kind)
{
    struct page page = {.kind = kind, .lock = kind->create()};
    CHECK(page.lock, "%s_create returned NULL", kind->name);
    check_trying("sharing an array under the %s lock", kind->name);
    struct actor *actors[] = {
        actor_start("reader 1", read_page, &page), actor_start("writer 1", write_page, &page),
        actor_start("reader 2", read_page, &page), actor_start("writer 2", write_page, &page),
        actor_start("reader 3", read_page, &page)};
    for (int i = 0; i < 5; i++)
        actor_join(actors[i]);
    for (int i = 0; i < WORDS; i++)
        CHECK(page.words[i] == 2 * VISITS, "expected %d writes, but %d were kept", 2 * VISITS,
              page.words[i]);
    kind->destroy(page.lock);
}

TEST(real_threads, 0, "under each lock, threads running freely see no write half done")
{
    run_freely(&simple);
    run_freely(&fair);
    run_freely(&priority);
}
