/* Finds the calls that a checker refuses, and writes their stubs. */
#include "refusals.h"

#include "lib/files.h"
#include "lib/pattern.h"
#include "step.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const struct refusal *refusal_of(const struct checker *checker, const char *name)
{
    if (names_hold(&checker->symbols.defined, name) || is_wrapped(checker, name))
        return NULL;
    for (const struct compile_table *table = checker->table; table; table = table->base)
        for (const struct refusal *row = table->refusals; row && row->names; row++)
            if (pattern_lists(row->names, name))
                return row->reason ? row : NULL;
    return NULL;
}

char *refusals_object(const char *object)
{
    return text_format("%.*s.stubs.o", (int)(strlen(object) - strlen(".o")), object);
}

static void add_literal(struct text *code, const char *string)
{
    text_add(code, "\"");
    for (; *string; string++)
        text_printf(code, "\\%03o", (unsigned char)*string);
    text_add(code, "\", ");
}

static void add_stub(struct text *code, const char *name, const struct refusal *row,
                     const char *because)
{
    struct text reason = {0};
    text_printf(&reason, row->reason, name);
    text_add(&reason, because);
    text_printf(code, "__attribute__((weak)) void " STUB_PREFIX "%s(void) { _labkit_refuse(", name);
    add_literal(code, reason.bytes);
    add_literal(code, row->advice);
    text_add(code, "__builtin_return_address(0)); }\n");
    text_free(&reason);
}

enum build_status refusals_build_stubs(const struct checker *checker,
                                       const struct compiled *compiled, struct text *said)
{
    struct text stubs = {0};
    for (char **name = compiled->symbols->needed.items; name && *name; name++)
        if (refusal_of(checker, *name))
            add_stub(&stubs, *name, refusal_of(checker, *name), checker->table->because);
    char *object = refusals_object(compiled->object);
    unlink(object);
    bool is_built = true;
    if (stubs.length > 0) {
        char *source = text_format("%s.c", object);
        FILE *file = files_start(source);
        fprintf(file, "void _labkit_refuse(const char *, const char *, const void *);\n%s",
                stubs.bytes);
        files_finish(file, source);
        struct names command = {0};
        names_split(&command, getenv("CC") ? getenv("CC") : "cc", " ");
        names_add_all(&command, (char *const[]){"-w", "-c", source, "-o", object, NULL});
        is_built = step_run(command.items, said) == BUILD_DONE;
        names_free(&command);
        free(source);
    }
    free(object);
    text_free(&stubs);
    return is_built ? BUILD_DONE : BUILD_BROKEN;
}
