/* A whole program with two processes. After fork, each has its own copy of every variable.
 *
 *   make run FILE=example.c      builds it and runs it
 *   make check FILE=example.c    looks for faults in it
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
    int number = 1;
    const pid_t child = fork();
    if (child < 0) {
        perror("fork");
        return EXIT_FAILURE;
    }
    if (child == 0) {
        number = 2;
        printf("child: my number is %d\n", number);
        exit(7);
    }

    int status = 0;
    waitpid(child, &status, 0); /* To break the program, remove this line. */
    if (WIFEXITED(status))
        printf("parent: the child exited with %d\n", WEXITSTATUS(status));
    printf("parent: my number is still %d\n", number);
    return EXIT_SUCCESS;
}
