/* Carries out an exchange. */
#include "exchange.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *zeroes(int count, size_t size)
{
    return memset(resize_array(NULL, (size_t)count, size), 0, (size_t)count * size);
}

struct exchange exchange_start(const struct comm *comm)
{
    const struct exchange exchange = {comm,
                                      ANY,
                                      MPI_OP_NULL,
                                      false,
                                      zeroes(comm->size, sizeof(struct part)),
                                      zeroes(comm->size, sizeof(struct buffer)),
                                      zeroes(comm->size, sizeof(struct buffer))};
    for (int i = 0; i < comm->size; i++)
        exchange.parts[i].member = comm->members[i];
    return exchange;
}

bool exchange_root(struct exchange *exchange, int root)
{
    exchange->root = comm_member(exchange->comm, root, "root");
    return exchange->root == self.rank;
}

void exchange_give(struct exchange *exchange, int rank, const void *base, long skip, int count,
                   MPI_Datatype type)
{
    exchange->given[rank] = buffer_open(base, skip, count, type, false);
    exchange->parts[rank].gives = true;
    exchange->parts[rank].given = exchange->given[rank].signature;
}

void exchange_take(struct exchange *exchange, int rank, void *base, long skip, int count,
                   MPI_Datatype type)
{
    exchange->taken[rank] = buffer_open(base, skip, count, type, true);
    exchange->parts[rank].takes = true;
    exchange->parts[rank].taken = exchange->taken[rank].signature;
}

static void check_overlaps(const struct exchange *exchange)
{
    for (int i = 0; i < exchange->comm->size; i++) {
        for (int k = 0; k < exchange->comm->size; k++) {
            if (!exchange->in_place && buffers_overlap(&exchange->taken[i], &exchange->given[k]))
                FAULT("Use a second buffer, or MPI_IN_PLACE.",
                      "Overlapping buffers. %s is told to receive into memory that it sends from.",
                      self.call.name);
            if (k < i && exchange->operation == MPI_OP_NULL &&
                buffers_overlap(&exchange->taken[i], &exchange->taken[k]))
                FAULT(
                    "Each displacement must leave room for the counts before it.",
                    "Overlapping buffers. %s is told to put the parts from ranks %d and %d in the "
                    "same memory.",
                    self.call.name, k, i);
        }
    }
}

/* The parts, then their bytes. What goes to several members is there once. */
static struct text pack(const struct exchange *exchange)
{
    const size_t parts_length = (size_t)exchange->comm->size * sizeof(struct part);
    struct text body = {0};
    text_add_bytes(&body, (const char *)exchange->parts, parts_length);
    for (int i = 0; i < exchange->comm->size; i++) {
        const struct buffer *given = &exchange->given[i];
        const bool again = i > 0 && given->start == given[-1].start &&
                           given->signature.bytes == given[-1].signature.bytes;
        exchange->parts[i].offset = again ? exchange->parts[i - 1].offset : body.length;
        if (!again)
            buffer_pack(given, &body);
    }
    memcpy(body.bytes, exchange->parts, parts_length);
    return body;
}

/* The library combines (left, right) into right, so this goes from the last rank to the first. */
static void combine(const struct buffer *result, MPI_Op operation, const char *bytes)
{
    char *scratch = zeroes(1, result->high - result->low + 1);
    char *start = scratch + ((uintptr_t)result->start - result->low);
    buffer_unpack(result, start, bytes, result->signature.bytes);
    PMPI_Reduce_local(start, result->start, result->signature.count, result->type, operation);
    free(scratch);
}

static void unpack(const struct exchange *exchange, const char *end)
{
    bool is_first = true;
    for (int i = exchange->comm->size - 1; i >= 0; i--) {
        const struct buffer *taken = &exchange->taken[i];
        if (taken->signature.bytes == 0)
            continue;
        end -= taken->signature.bytes;
        if (is_first || exchange->operation == MPI_OP_NULL)
            buffer_unpack(taken, taken->start, end, taken->signature.bytes);
        else
            combine(taken, exchange->operation, end);
        is_first = false;
    }
}

int exchange_finish(struct exchange *exchange)
{
    const struct comm *comm = exchange->comm;
    check_overlaps(exchange);
    struct note note = {.kind = NOTE_COLLECTIVE,
                        .context = comm->context,
                        .context_site = comm->site,
                        .peer = exchange->root,
                        .members = comm->size};
    if (exchange->operation != MPI_OP_NULL)
        snprintf(note.operation, sizeof note.operation, "%s", types_operation(exchange->operation));
    struct text body = pack(exchange);
    const char *bytes;
    const struct answer answer = link_ask(note, body.bytes, body.length, &bytes);
    unpack(exchange, bytes + answer.length);

    text_free(&body);
    for (int i = 0; i < comm->size; i++) {
        buffer_close(&exchange->given[i]);
        buffer_close(&exchange->taken[i]);
    }
    free(exchange->parts);
    free(exchange->given);
    free(exchange->taken);
    return MPI_SUCCESS;
}
