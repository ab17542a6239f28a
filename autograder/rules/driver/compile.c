/* Compiles a file, refuses what its checker cannot follow, and points its calls at the checker. */
#include "compile.h"

#include "lib/pattern.h"
#include "step.h"

#include <stdlib.h>
#include <string.h>

static enum build_status run_compiler(const struct compilation *compilation, struct text *said)
{
    const enum build_status status = step_run(compilation->command.items, said);
    if (!compilation->checker.table->plain_flag || said->length == 0 || status == BUILD_BROKEN)
        return status;
    struct names plain = {0};
    names_add_all(&plain, compilation->command.items);
    if (status == BUILD_DONE) {
        free(plain.items[--plain.count]);
        names_add(&plain, "/dev/null");
    }
    names_add(&plain, "%s", compilation->checker.table->plain_flag);
    text_free(said);
    const enum build_status again = step_run(plain.items, said);
    names_free(&plain);
    return again;
}

/* gcc 14 refuses these, and earlier ones have no option that would. */
static bool promote_warnings(struct text *said)
{
    static const char warning[] = "warning: ";
    static const char *const errors[] = {
        "warning: 'return' with no value, in function returning non-void",
        "warning: 'return' with a value, in function returning void",
        "warning: parameter names (without types) in function declaration"};
    bool found = false;
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        for (const char *at; (at = strstr(text_string(said), errors[i])); found = true) {
            struct text promoted = {0};
            text_printf(&promoted, "%.*serror: %s", (int)(at - said->bytes), said->bytes,
                        at + strlen(warning));
            text_free(said);
            *said = promoted;
        }
    }
    return found;
}

static bool is_wrapped(const struct compilation *compilation, const char *name)
{
    char *wrapper = text_format("wrapped_%s", name);
    const bool wrapped = names_hold(&compilation->checker.symbols.defined, wrapper);
    free(wrapper);
    return wrapped;
}

static const struct refusal *find_refusal(const struct compile_table *table, const char *name)
{
    for (; table; table = table->base)
        for (const struct refusal *row = table->refusals; row && row->names; row++)
            if (pattern_lists(row->names, name))
                return row;
    return NULL;
}

static enum build_status check_calls(const struct compilation *compilation,
                                     const struct names *needed, struct text *said)
{
    for (size_t i = 0; i < needed->count; i++) {
        const char *name = needed->items[i];
        if (names_hold(&compilation->checker.symbols.defined, name) ||
            is_wrapped(compilation, name))
            continue;
        const struct refusal *row = find_refusal(compilation->checker.table, name);
        if (row && row->reason) {
            text_printf(said, row->reason, name);
            text_printf(said, "%s\n%s\n", compilation->checker.table->because, row->advice);
            return BUILD_REFUSED;
        }
    }
    return BUILD_DONE;
}

/* Of a whole program only main stays visible, so that none of its names can clash with the
 * checker's. A checker that has a main of its own calls the program's as checked_main. */
static enum build_status rename_symbols(const struct compilation *compilation,
                                        const struct compiled *compiled, struct text *said)
{
    struct names command = {0};
    names_add(&command, "objcopy");
    const struct names *const lists[] = {&compiled->symbols->needed, &compiled->symbols->defined};
    const bool is_test = compilation->role == ROLE_TEST;
    for (size_t is_defined = 0; is_defined < 2; is_defined++) {
        for (char **name = lists[is_defined]->items; name && *name; name++) {
            if ((!is_test || compilation->checker.table->wraps_tests) &&
                is_wrapped(compilation, *name))
                names_add(&command, "--redefine-sym=%s=wrapped_%s", *name, *name);
            /* A lab may happen to use one of the checker's names for a function of its own. */
            else if (is_test && is_private(&compilation->checker, *name) &&
                     (is_defined ? strcmp(*name, "main") != 0 : lab_asks_for(*name)))
                add_rename(&command, *name);
        }
    }
    if (compilation->role == ROLE_PROGRAM) {
        const bool has_main = names_hold(&compilation->checker.symbols.defined, "main");
        if (has_main)
            names_add(&command, "--redefine-sym=main=checked_main");
        names_add(&command, "--keep-global-symbol=%s", has_main ? "checked_main" : "main");
        /* C++ merges the copies of an inline function by these names. */
        names_split(&command, "--wildcard --keep-global-symbol=_Z*", " ");
    }
    const bool has_work = command.count > 1;
    names_add(&command, "%s", compiled->object);
    const bool failed = has_work && step_run(command.items, said) != BUILD_DONE;
    names_free(&command);
    return failed ? BUILD_BROKEN : BUILD_DONE;
}

enum build_status compile(const void *argument, struct text *said)
{
    const struct compilation *compilation = argument;
    const struct compile_table *table = compilation->checker.table;
    const bool is_test = compilation->role == ROLE_TEST;
    enum build_status status = run_compiler(compilation, said);
    if (status != BUILD_DONE)
        return status;
    if (compilation->role == ROLE_STUDENT && promote_warnings(said))
        return BUILD_REJECTED;

    struct symbols symbols = {0};
    const struct names *command = &compilation->command;
    const struct compiled compiled = {command->items, command->items[command->count - 1], &symbols};
    if (!symbols_read(&symbols, compiled.object))
        return BUILD_BROKEN;
    if (!is_test || table->refuses_tests)
        status = check_calls(compilation, &symbols.needed, said);
    for (; table && !is_test && status == BUILD_DONE; table = table->base)
        status = table->inspect ? table->inspect(&compiled, said) : BUILD_DONE;
    if (status == BUILD_DONE && compilation->role == ROLE_PROGRAM &&
        !names_hold(&symbols.defined, "main")) {
        text_add(said, "It has no main function.\n");
        status = BUILD_REJECTED;
    }
    if (status == BUILD_DONE)
        status = rename_symbols(compilation, &compiled, said);
    symbols_free(&symbols);
    return status;
}
