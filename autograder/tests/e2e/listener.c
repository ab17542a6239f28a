/* Listens on a free port of the loopback address and prints it. With an argument it then waits to
 * be killed; without, it ends, and the port is free again. */
#include <arpa/inet.h>
#include <err.h>
#include <stdio.h>
#include <unistd.h>

enum {
    BACKLOG = 64,
    MAX_WAIT_SECONDS = 1800
};

int main(int argc, char **argv)
{
    (void)argv;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, length) != 0 ||
        listen(listener, BACKLOG) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &length) != 0)
        err(1, "cannot listen on the loopback address");
    printf("%d\n", ntohs(address.sin_port));
    fflush(stdout);
    if (argc > 1)
        sleep(MAX_WAIT_SECONDS);
    return 0;
}
