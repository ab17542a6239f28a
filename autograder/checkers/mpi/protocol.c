/* Whole reads and writes on a pipe or a socket, and passing open files over a socket. */
#include "protocol.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/uio.h>

enum {
    FILE_BYTES = RANK_FILES * sizeof(int),
    READ_AHEAD = 1 << 14,
    MAX_REUSED_BLOCK = 32 << 20
};

void reuse_memory(void)
{
    mallopt(M_PERTURB, 0);
    mallopt(M_MMAP_THRESHOLD, MAX_REUSED_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * MAX_REUSED_BLOCK);
}

bool stream_write(int stream, const void *head, size_t head_length, const void *body, size_t length)
{
    struct iovec parts[] = {{(void *)head, head_length}, {(void *)body, length}};
    while (parts[0].iov_len + parts[1].iov_len > 0) {
        ssize_t sent = writev(stream, parts, 2);
        if (sent < 0 && errno != EINTR)
            return false;
        for (struct iovec *part = parts; part < parts + 2 && sent > 0; part++) {
            const size_t gone = MIN((size_t)sent, part->iov_len);
            *part = (struct iovec){(char *)part->iov_base + gone, part->iov_len - gone};
            sent -= (ssize_t)gone;
        }
    }
    return true;
}

bool stream_read(int stream, void *bytes, size_t length)
{
    static char ahead[READ_AHEAD];
    static size_t start;
    static size_t end;
    size_t done = MIN(length, end - start);
    memcpy(bytes, ahead + start, done);
    start += done;
    while (done < length) {
        struct iovec parts[] = {{(char *)bytes + done, length - done}, {ahead, sizeof ahead}};
        const ssize_t got = readv(stream, parts, 2);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
        start = 0;
        end = done > length ? done - length : 0;
    }
    return true;
}

struct envelope {
    struct msghdr message;
    struct iovec data;
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(FILE_BYTES)];
};

static struct cmsghdr *prepare(struct envelope *envelope)
{
    *envelope = (struct envelope){.message = {.msg_iov = &envelope->data,
                                              .msg_iovlen = 1,
                                              .msg_control = envelope->control,
                                              .msg_controllen = sizeof envelope->control},
                                  .data = {&envelope->byte, 1}};
    return (struct cmsghdr *)envelope->control;
}

bool socket_send_files(int socket, const int files[RANK_FILES])
{
    struct envelope envelope;
    struct cmsghdr *header = prepare(&envelope);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(FILE_BYTES), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), files, FILE_BYTES);
    return sendmsg(socket, &envelope.message, MSG_NOSIGNAL) == 1;
}

bool socket_receive_files(int socket, int files[RANK_FILES])
{
    struct envelope envelope;
    const struct cmsghdr *header = prepare(&envelope);
    if (recvmsg(socket, &envelope.message, MSG_CMSG_CLOEXEC) != 1 ||
        header->cmsg_len != CMSG_LEN(FILE_BYTES))
        return false;
    memcpy(files, CMSG_DATA(header), FILE_BYTES);
    return true;
}

struct sockaddr_un socket_address(const char *name)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "%s", name);
    return address;
}
