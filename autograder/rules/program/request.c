/* What checking a program and running it have in common. */
#include "request.h"

#include "lib/cleanup.h"
#include "lib/files.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void program_request_free(struct program_request *request)
{
    names_free(&request->sources);
    names_free(&request->spare_mains);
    names_free(&request->flags);
    names_free(&request->arguments);
    text_free(&request->replay_start);
    text_free(&request->replay_end);
    text_free(&request->picture_start);
}

const char *program_variable(const char *name, const char *usual)
{
    const char *value = getenv(name);
    return value && *value ? value : usual;
}

bool program_has_checker(const char *root, const char *checker)
{
    AUTO_FREE char *entry = text_format("%s/autograder/checkers/%s/entry/program.c", root,
                                        strcmp(checker, "plain") == 0 ? "core" : checker);
    return !strchr(checker, '/') && strcmp(checker, "core") != 0 && access(entry, R_OK) == 0;
}

void program_need_sources(const struct names *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        if (access(sources->items[i], R_OK) != 0)
            err(2, "cannot read %s", sources->items[i]);
        if (files_is_folder(sources->items[i]))
            errx(2, "%s is a folder; give its source files", sources->items[i]);
    }
}

void program_add_words(struct text *line, const struct names *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        /* A shell leaves -DSIZE=3 alone, though it would take SIZE=3 for a setting. */
        const size_t option = *word == '-' ? strspn(word, "-_ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                                          "abcdefghijklmnopqrstuvwxyz0123456789=")
                                           : 0;
        text_add(line, " ");
        if (option > 0 && word[option] == '\0')
            text_add(line, word);
        else
            text_add_shell_word(line, word);
    }
}
