/* A checker that links atomics.c hears of each C11 atomic, and each __atomic or __sync builtin. */
#ifndef LABKIT_ATOMICS_H
#define LABKIT_ATOMICS_H

#include <stdbool.h>
#include <string.h>

enum atomic_operation {
    ATOMIC_LOAD,
    ATOMIC_STORE,
    ATOMIC_EXCHANGE,
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_NAND,
    ATOMIC_COMPARE,
    ATOMIC_WEAK_COMPARE
};

typedef unsigned __int128 atomic_value_t;

struct atomic_request {
    enum atomic_operation operation;
    void *address;
    size_t size;
    atomic_value_t operand;
    void *expected; /* For a comparison. It gets the value found, if that fails. */
    int order;
    int failure_order;
    bool failed;
    bool spurious;
};

/* Both targets are little-endian. */
static inline atomic_value_t atomic_peek(const void *address, size_t size)
{
    atomic_value_t value = 0;
    memcpy(&value, address, size);
    return value;
}

static inline bool atomic_writes(const struct atomic_request *request)
{
    return request->operation != ATOMIC_LOAD && !request->failed;
}

/* Makes the change, and returns the old value. */
atomic_value_t atomic_carry_out(struct atomic_request *request);

/* The checker defines this, and calls the above from it. `caller` is the return address of the
 * checked code's call, and `frame` is where its stack ends. */
atomic_value_t atomic_perform(struct atomic_request *request, const void *caller,
                              const void *frame);

#endif
