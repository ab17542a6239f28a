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

void exchange_add(struct exchange *exchange, int rank, struct buffer buffer)
{
    (buffer.written ? exchange->received : exchange->sent)[rank] = buffer;
    *(buffer.written ? &exchange->parts[rank].received : &exchange->parts[rank].sent) =
        buffer.signature;
}

static void check_overlaps(const struct exchange *exchange)
{
    for (int i = 0; i < exchange->comm->size; i++) {
        for (int k = 0; k < exchange->comm->size; k++) {
            if (!exchange->in_place && buffers_overlap(&exchange->received[i], &exchange->sent[k]))
                FAULT("Use a second buffer, or MPI_IN_PLACE.",
                      "Overlapping buffers. %s is told to receive into memory that it sends from.",
                      self.call.name);
            if (k < i && exchange->operation == MPI_OP_NULL &&
                buffers_overlap(&exchange->received[i], &exchange->received[k]))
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
        const struct buffer *sent = &exchange->sent[i];
        const bool again = i > 0 && sent->start == sent[-1].start &&
                           sent->signature.bytes == sent[-1].signature.bytes;
        exchange->parts[i].offset = again ? exchange->parts[i - 1].offset : body.length;
        if (!again)
            buffer_pack(sent, &body);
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
        const struct buffer *received = &exchange->received[i];
        if (received->signature.bytes == 0)
            continue;
        end -= received->signature.bytes;
        if (is_first || exchange->operation == MPI_OP_NULL)
            buffer_unpack(received, received->start, end, received->signature.bytes);
        else
            combine(received, exchange->operation, end);
        is_first = false;
    }
}

int exchange_finish(struct exchange *exchange)
{
    const struct comm *comm = exchange->comm;
    check_overlaps(exchange);
    struct packet packet = {.kind = PACKET_COLLECTIVE,
                            .context = comm->context,
                            .context_site = comm->site,
                            .peer = exchange->root,
                            .members = comm->size};
    if (exchange->operation != MPI_OP_NULL)
        snprintf(packet.operation, sizeof packet.operation, "%s",
                 types_operation(exchange->operation));
    struct text body = pack(exchange);
    const char *bytes;
    const struct reply reply = connection_ask(packet, body.bytes, body.length, &bytes);
    unpack(exchange, bytes + reply.length);

    text_free(&body);
    for (int i = 0; i < comm->size; i++) {
        buffer_close(&exchange->sent[i]);
        buffer_close(&exchange->received[i]);
    }
    free(exchange->parts);
    free(exchange->sent);
    free(exchange->received);
    return MPI_SUCCESS;
}
