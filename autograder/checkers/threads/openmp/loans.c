/* Finds a task's access to the frame of a function that has returned. */
#include "loans.h"

#include "checkers/threads/model/context.h"
#include "checkers/threads/model/describe.h"
#include "checkers/threads/model/scheduler.h"
#include "team.h"

#include <alloca.h>
#include <inttypes.h>
#include <string.h>
#include <unwind.h>

struct frame {
    uintptr_t bottom;
    uintptr_t top;
};

struct loan {
    struct loan *next;  /* Of the same task. */
    struct loan *older; /* Of the same lender. */
    const struct thread *lender;
    uintptr_t address;
    uint32_t depth; /* The lender's innermost call that may hold the address. */
    bool ended;
    struct site made_at;
    struct frame dead; /* Empty until the function returns. */
    struct site returned_at;
};

static struct loan *lent[MAX_THREADS];           /* Newest, and so deepest, first. */
static const struct loan *borrowed[MAX_THREADS]; /* By the task that the thread is running. */

static const struct loan *dead_loan_at(uintptr_t address)
{
    const struct loan *loan = borrowed[model.self->id];
    while (loan && (address < loan->dead.bottom || address >= loan->dead.top))
        loan = loan->next;
    return loan;
}

static void check_access(const void *address, const char *verb, struct site site)
{
    const struct loan *loan = dead_loan_at((uintptr_t)address);
    if (!loan)
        return;
    scheduler_add_event(verb, site)->outcome = "TOO LATE";
    fault_raise_as(
        FINDING_MEMORY, site.address,
        "Dead variable in schedule %" PRIu64
        ". A task uses a local variable of a function that has returned:\n%s%s"
        "The task was made at %s. The function must wait for it before it returns:\n"
        "taskwait waits for its own tasks, and taskgroup for their descendants too.\n",
        model.plan.seed,
        describe_thread(loan->lender, "has left the function that is", loan->returned_at, ""),
        describe_thread(model.self, verb, site, ""), mark_site(loan->made_at));
}

static _Unwind_Reason_Code find_top(struct _Unwind_Context *context, void *argument)
{
    struct frame *frame = argument;
    frame->top = _Unwind_GetCFA(context);
    return frame->top > frame->bottom ? _URC_END_OF_STACK : _URC_NO_REASON;
}

/* Unwinding is slow, but a function that has waited for its tasks never needs it. */
static void note_return(const void *stack_pointer, const void *return_address)
{
    const struct thread *self = model.self;
    struct frame frame = {(uintptr_t)stack_pointer, 0};
    struct loan **link = &lent[self->id];
    while (*link && (*link)->depth >= self->depth) {
        struct loan *loan = *link;
        if (!loan->ended && frame.top == 0)
            _Unwind_Backtrace(find_top, &frame);
        if (!loan->ended && loan->address >= frame.top) {
            loan->depth = self->depth - 1;
            link = &loan->older;
            continue;
        }
        if (!loan->ended && loan->address >= frame.bottom) {
            loan->dead = frame;
            loan->returned_at = thread_site(self, return_address);
            scheduler_add_event("returns", loan->returned_at);
            model.guard = check_access;
        }
        *link = loan->older;
    }
}

/* A word that only looks like a pointer does no harm: nothing is accessed through it. */
struct loan *loans_open(const void *data, size_t size)
{
    struct loan *loans = NULL;
    for (size_t offset = 0; offset + sizeof(uintptr_t) <= size; offset += sizeof(uintptr_t)) {
        uintptr_t address;
        memcpy(&address, (const char *)data + offset, sizeof address);
        const uintptr_t lender = (address - (uintptr_t)context_stack(0)) / STACK_BYTES;
        if (lender >= model.thread_count)
            continue;
        const struct loan *inherited = dead_loan_at(address);
        struct loan *loan = SCRATCH(struct loan);
        if (inherited) {
            *loan = *inherited;
        } else {
            *loan = (struct loan){.older = lent[lender],
                                  .lender = &model.threads[lender],
                                  .address = address,
                                  .depth = model.threads[lender].depth};
            lent[lender] = loan;
        }
        loan->made_at = model.self->site;
        loan->next = loans;
        loans = loan;
        model.returning = note_return;
    }
    return loans;
}

void loans_run(struct loan *loans, void (*body)(void *), void *data)
{
    /* The task's own variables must not take the place of the dead ones. */
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    uintptr_t lowest = here;
    for (const struct loan *loan = loans; loan; loan = loan->next)
        if (loan->lender == model.self && loan->dead.top > 0 && loan->dead.bottom < lowest)
            lowest = loan->dead.bottom;
    const char *gap = alloca(here - lowest + 1);

    const struct loan *interrupted = borrowed[model.self->id];
    borrowed[model.self->id] = loans;
    body(data);
    __asm__ volatile("" : : "r"(gap) : "memory");
    borrowed[model.self->id] = interrupted;
    for (; loans; loans = loans->next)
        loans->ended = true;
}
