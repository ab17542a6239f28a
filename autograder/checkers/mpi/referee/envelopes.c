/* The table of origins, and an envelope in words. */
#include "envelopes.h"

#include "checkers/core/sites.h"

#include <inttypes.h>
#include <string.h>

static struct origin *origins;
static int origin_count;

/* Finding a line takes a process, so each is looked up once. */
static const char *name_communicator(const struct packet *packet)
{
    if (!packet->context_site)
        return packet->context == SELF_CONTEXT ? "MPI_COMM_SELF" : "MPI_COMM_WORLD";
    for (int i = 0; i < origin_count; i++)
        if (origins[i].context_site == packet->context_site)
            return origins[i].communicator;
    const struct site site = {packet->context_site, 0};
    struct sites sites = {.subject = {world.program, world.is_program, false}};
    struct text name = {0};
    sites_add(&sites, site);
    sites_look_up(&sites);
    text_add(&name, "the communicator from ");
    sites_add_name(&name, &sites, site);
    text_add(&name, " (ranks have their world numbers here)");
    sites_free(&sites);
    return name.bytes;
}

static bool is_same(const struct origin *one, const struct origin *other)
{
    return one->call.site == other->call.site && one->kind == other->kind &&
           one->returns_early == other->returns_early && one->communicator == other->communicator &&
           strcmp(one->call.name, other->call.name) == 0 && strcmp(one->type, other->type) == 0 &&
           strcmp(one->operation, other->operation) == 0;
}

static int find_origin(const struct packet *packet, const struct signature *signature)
{
    struct origin origin = {.call = packet->call,
                            .kind = packet->kind,
                            .returns_early = packet->is_exposed || packet->mode == SEND_BUFFERED,
                            .context_site = packet->context_site,
                            .communicator = name_communicator(packet)};
    memcpy(origin.type, signature->type, NAME_SIZE - 1);
    memcpy(origin.operation, packet->operation, NAME_SIZE - 1);
    for (int i = 0; i < origin_count; i++)
        if (is_same(&origins[i], &origin))
            return i;
    origins = array_grow(origins, (size_t)origin_count, sizeof *origins);
    origins[origin_count] = origin;
    return origin_count++;
}

int envelopes_call(const struct packet *packet)
{
    return find_origin(packet, &packet->signature);
}

const struct origin *envelopes_origin(int call)
{
    return &origins[call];
}

struct envelope envelope_of(const struct packet *packet, const char *body)
{
    const bool is_collective = packet->kind == PACKET_COLLECTIVE;
    const struct part *parts = (const struct part *)body;
    const struct signature *largest = &packet->signature;
    /* What the calls that make communicators exchange is the checker's own. */
    const bool has_data = is_collective && !text_starts_with(packet->call.name, "MPI_Comm_") &&
                          !text_starts_with(packet->call.name, "MPI_Cart_");
    for (int i = 0; has_data && i < packet->members * packet->lanes; i++) {
        largest = parts[i].sent.bytes > largest->bytes ? &parts[i].sent : largest;
        largest = parts[i].received.bytes > largest->bytes ? &parts[i].received : largest;
    }
    return (struct envelope){.call = find_origin(packet, largest),
                             .peer = packet->peer,
                             .tag = is_collective ? packet->members : packet->tag,
                             .count = largest->count,
                             .bytes = largest->bytes};
}

static void add_amount(struct text *words, const char *before, const struct envelope *envelope)
{
    text_printf(words, "%s%d of %s (%" PRId64 " byte%s)", before, envelope->count,
                origins[envelope->call].type, envelope->bytes, envelope->bytes == 1 ? "" : "s");
}

static void add_collective(struct text *words, const struct envelope *envelope)
{
    const struct origin *origin = &origins[envelope->call];
    text_printf(words, "a collective of %d rank%s", envelope->members,
                envelope->members == 1 ? "" : "s");
    if (envelope->peer != ANY)
        text_printf(words, ", with root %d", envelope->peer);
    if (origin->operation[0])
        text_printf(words, ", with %s", origin->operation);
    if (envelope->bytes > 0)
        add_amount(words, ", in parts of up to ", envelope);
}

static void add_message(struct text *words, const struct envelope *envelope)
{
    const enum packet_kind kind = origins[envelope->call].kind;
    if (kind == PACKET_PROBE)
        text_add(words, "a message");
    else
        add_amount(words, kind == PACKET_SEND ? "" : "up to ", envelope);
    if (envelope->peer == ANY)
        text_add(words, " from any rank");
    else
        text_printf(words, " %s rank %d", kind == PACKET_SEND ? "to" : "from", envelope->peer);
    if (envelope->tag == ANY)
        text_add(words, ", with any tag");
    else
        text_printf(words, ", with tag %d", envelope->tag);
}

const char *envelope_words(const struct envelope *envelope)
{
    static struct text words;
    words.length = 0;
    const struct origin *origin = &origins[envelope->call];
    (origin->kind == PACKET_COLLECTIVE ? add_collective : add_message)(&words, envelope);
    text_add(&words, ", on ");
    text_add(&words, origin->communicator);
    return words.bytes;
}
