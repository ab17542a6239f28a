/* The referee holds the buffered messages, so only their room is counted here. A message keeps its
 * room until the rank could know that it has been received, which is at the next reply after that.
 */
#include "attached.h"

#include "buffers.h"

static bool is_attached;
static void *address;
static struct buffer attached;

long attached_reserve(int64_t bytes)
{
    const long needed = bytes + MPI_BSEND_OVERHEAD;
    if (!is_attached)
        FAULT("Call MPI_Buffer_attach first.", "No buffer. %s needs one for its message.",
              self.call.name);
    attached_check_scope();
    if (self.buffered + needed > attached.signature.bytes)
        FAULT("Attach MPI_Pack_size + MPI_BSEND_OVERHEAD bytes for each message that may be under "
              "way at once.",
              "Attached buffer too small. %s needs %ld bytes, but the buffer from %s has %ld, and "
              "earlier messages may still take %ld of those.",
              self.call.name, needed, mark_mention(attached.call.site),
              (long)attached.signature.bytes, self.buffered);
    self.buffered += needed;
    return needed;
}

void attached_check_scope(void)
{
    if (is_attached)
        buffer_check_scope(&attached);
}

int MPI_Buffer_attach(void *buffer, int size)
{
    ENTER(OTHER);
    if (is_attached)
        FAULT("Call MPI_Buffer_detach first.", "A buffer is attached already, since %s.",
              mark_mention(attached.call.site));
    is_attached = true;
    address = buffer;
    attached = buffer_open(buffer, 0, size, MPI_BYTE, true);
    buffer_mark_in_use(&attached);
    return MPI_SUCCESS;
}

int MPI_Buffer_detach(void *buffer_addr, int *size)
{
    ENTER("MPI_Wait");
    calls_need(size, "size");
    buffers_check_array(buffer_addr, 1, sizeof address, "address", true);
    attached_check_scope();
    connection_ask((struct packet){.kind = PACKET_FLUSH}, NULL, 0, NULL);
    buffer_release(&attached);
    *(void **)buffer_addr = address;
    *size = attached.signature.count;
    is_attached = false;
    address = NULL;
    attached = (struct buffer){0};
    return MPI_SUCCESS;
}
