/* Reads hints.md, and remembers in the build folder how many hints of a test have been shown. */
#include "hints.h"

#include "lib/text.h"

#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool heading_names(const char *heading, const char *name)
{
    for (const char *word = heading; *word && *word != '\n'; word += strspn(word, " ,\r")) {
        const size_t length = strcspn(word, " ,\r\n");
        if (length == strlen(name) && strncmp(word, name, length) == 0)
            return true;
        word += length;
    }
    return false;
}

/* Adds the test's first `wanted` hints to text, and returns how many it has in all. */
static size_t gather(struct text *text, const struct test *test, size_t wanted)
{
    struct text page = {0};
    text_add_file(&page, "hints.md");
    size_t count = 0;
    bool inside = false;
    for (const char *line = text_string(&page); *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (text_starts_with(line, "## "))
            inside = heading_names(line, test->name);
        else if (inside && isdigit((unsigned char)*line))
            count++;
        if (inside && count > 0 && count <= wanted && *line != '\n' && *line != '#')
            text_add_bytes(text, line, length);
        line += length;
    }
    text_free(&page);
    return count;
}

size_t hints_count(const struct test *test)
{
    struct text none = {0};
    return gather(&none, test, 0);
}

void hints_print_next(const struct options *options, const struct test *test)
{
    char *path = text_format("%s/hints-%s", options->build, test->name);
    struct text memory = {0};
    text_add_file(&memory, path);
    const size_t wanted = strtoul(text_string(&memory), NULL, 10) + 1;
    text_free(&memory);

    struct text hints = {0};
    const size_t count = gather(&hints, test, wanted);
    printf("%s fails. It checks that %s.\n\n%s\n", test->name, test->description,
           text_string(&hints));
    if (wanted < count)
        printf("That was hint %zu of %zu. Try it first; `make hint` gives the next.\n", wanted,
               count);
    else
        printf("There are no more hints. `make debug ONLY=%s` runs it in gdb.\n", test->name);
    text_free(&hints);

    FILE *file = fopen(path, "w");
    if (!file || fprintf(file, "%zu\n", wanted) < 0 || fclose(file) != 0)
        err(2, "cannot write %s", path);
    free(path);
}
