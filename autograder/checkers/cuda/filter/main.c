/* The filter: it reads preprocessed CUDA and writes preprocessed C++, line for line.
 * Usage: cuda-filter [--recursive] <IN >OUT
 * Exits 1 at an error in the code, and 3 at something that the checker does not model. */
#include "rewrite.h"

#include <err.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct text source = {0};
    if (!text_add_stream(&source, STDIN_FILENO))
        err(2, "cannot read the source");
    const struct tokens tokens = tokens_read(text_string(&source));
    check_calls(&tokens);
    rewrite_launches(&tokens);
    rewrite_declarations(&tokens, argc < 2 || strcmp(argv[1], "--recursive") != 0);

    struct text output = {0};
    tokens_write(&tokens, &output);
    if (fputs(text_string(&output), stdout) == EOF || fflush(stdout) != 0)
        err(2, "cannot write the result");
    text_free(&output);
    return 0;
}
