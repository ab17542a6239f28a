/* The filter: it reads preprocessed CUDA and writes preprocessed C++, line for line.
 * Usage: cuda-filter [--recursive | --plain | --host-code] <IN >OUT
 * rewrite.h explains the first two. The last only lists the code that the host can run.
 * Exits 1 at an error in the code, and 3 at something that the checker does not model. */
#include "rewrite.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void list_host_code(const struct tokens *tokens, struct text *output)
{
    for (const struct token *token = tokens->first; token < tokens->end; token++)
        if (token->sides & HOST)
            text_printf(output, "%.*s\n", (int)token->length, token->start);
}

int main(int argc, char **argv)
{
    const char *option = argc > 1 ? argv[1] : "";
    const enum style style = strcmp(option, "--recursive") == 0 ? STYLE_RECURSIVE
                             : strcmp(option, "--plain") == 0   ? STYLE_PLAIN
                                                                : STYLE_USUAL;
    struct text source = {0};
    if (!text_add_stream(&source, STDIN_FILENO))
        err(2, "cannot read the source");
    const struct tokens tokens = tokens_read(text_string(&source));
    const struct functions functions = find_functions(&tokens);

    struct text output = {0};
    if (strcmp(option, "--host-code") == 0) {
        list_host_code(&tokens, &output);
    } else {
        check_calls(&tokens, &functions);
        rewrite_launches(&tokens, style);
        rewrite_declarations(&tokens, style);
        tokens_write(&tokens, &output);
    }
    if (fputs(text_string(&output), stdout) == EOF || fflush(stdout) != 0)
        err(2, "cannot write the result");
    text_free(&output);
    free(functions.list);
    return 0;
}
