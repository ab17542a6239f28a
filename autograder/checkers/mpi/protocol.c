/* Whole reads and writes on a socket, and passing open files over it. */
#include "protocol.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    FILE_BYTES = 3 * sizeof(int)
};

bool socket_write(int socket, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t sent = send(socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool socket_read(int socket, void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t got = recv(socket, (char *)bytes + done, length - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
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

bool socket_send_files(int socket, const int files[3])
{
    struct envelope envelope;
    struct cmsghdr *header = prepare(&envelope);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(FILE_BYTES), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), files, FILE_BYTES);
    return sendmsg(socket, &envelope.message, MSG_NOSIGNAL) == 1;
}

bool socket_receive_files(int socket, int files[3])
{
    struct envelope envelope;
    const struct cmsghdr *header = prepare(&envelope);
    if (recvmsg(socket, &envelope.message, 0) != 1 || header->cmsg_len != CMSG_LEN(FILE_BYTES))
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
