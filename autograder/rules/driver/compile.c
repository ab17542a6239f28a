/* Compiles a file, refuses what its checker cannot follow, and points its calls at the checker. */
#include "compile.h"

#include "lib/pattern.h"
#include "refusals.h"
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

static enum build_status run_without(const char *flags, const struct names *command,
                                     struct text *said)
{
    struct names rest = {0};
    for (size_t i = 0; i < command->count; i++)
        if (!pattern_lists(flags, command->items[i]))
            names_add(&rest, "%s", command->items[i]);
    text_free(said);
    const enum build_status status = step_run(rest.items, said);
    names_free(&rest);
    return status;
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

static enum build_status refuse_in_test(const struct checker *checker, const struct names *needed,
                                        struct text *said)
{
    for (char **name = needed->items; name && *name; name++) {
        const struct refusal *row = refusal_of(checker, *name);
        if (row) {
            text_printf(said, row->reason, *name);
            text_printf(said, "%s\n%s\n", checker->table->because, row->advice);
            return BUILD_REFUSED;
        }
    }
    return BUILD_DONE;
}

/* gcc finds most uninitialised variables only while it optimises. That takes a second run, which is
 * spared a file that declares no number without a value. */
static void warn_of_uninitialised(const struct names *command, struct text *said)
{
    static const char declaration[] =
        "^[ \t]+([a-z]+ "
        ")*(int|long|short|char|unsigned|float|double|bool|[a-z0-9]+_t|__m[0-9a-z]+) "
        "([^;(]*, *)?[A-Za-z_][A-Za-z0-9_]* *[;,]";
    struct text source = {0};
    if (names_hold(command, "-fsanitize=kernel-address,bounds") &&
        !strstr(text_string(said), "uninitialized") &&
        text_add_file(&source, command->items[command->count - 3]) &&
        pattern_found(declaration, source.bytes)) {
        struct names again = {0};
        for (size_t i = 0; i < command->count - 1; i++)
            if (!pattern_lists("-W* -g* -fsanitize* -fasan* -fenable* -ftrivial*",
                               command->items[i]))
                names_add(&again, "%s", command->items[i]);
        names_split(&again, "/dev/null -S -O1 -Wuninitialized -Wmaybe-uninitialized", " ");
        struct text warnings = {0};
        if (step_run(again.items, &warnings) == BUILD_DONE &&
            strstr(text_string(&warnings), "uninitialized"))
            text_add(said, warnings.bytes);
        text_free(&warnings);
        names_free(&again);
    }
    text_free(&source);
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
            /* A test may define a library's function, and a lab may ask the student to. */
            if ((!is_test || (compilation->checker.table->wraps_tests && !is_defined)) &&
                is_wrapped(&compilation->checker, *name) && !lab_asks_for(*name))
                names_add(&command, "--redefine-sym=%s=wrapped_%s", *name, *name);
            else if (!is_test && !is_defined && refusal_of(&compilation->checker, *name))
                names_add(&command, "--redefine-sym=%s=" STUB_PREFIX "%s", *name, *name);
            /* A lab may happen to use one of the checker's names for a function of its own. */
            else if (is_test && is_private(&compilation->checker, *name) &&
                     (is_defined ? strcmp(*name, "main") != 0 : lab_asks_for(*name)))
                add_rename(&command, *name);
        }
    }
    /* Any of a student's files may keep a main from trying it out. */
    if (compilation->role == ROLE_STUDENT && names_hold(&compiled->symbols->defined, "main"))
        names_add(&command, "--localize-symbol=main");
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
    const enum role role = compilation->role;
    enum build_status status = role == ROLE_PROGRAM ? step_run(compilation->command.items, said)
                                                    : run_compiler(compilation, said);
    if (status == BUILD_REJECTED && table->retried_errors &&
        pattern_found(table->retried_errors, said->bytes))
        status = run_without(table->optional_flags, &compilation->command, said);
    if (status != BUILD_DONE)
        return status;
    if (role == ROLE_STUDENT && promote_warnings(said))
        return BUILD_REJECTED;
    if (role == ROLE_STUDENT)
        warn_of_uninitialised(&compilation->command, said);

    struct symbols symbols = {0};
    const struct names *command = &compilation->command;
    const struct compiled compiled = {command->items, command->items[command->count - 1], &symbols};
    if (!symbols_read(&symbols, compiled.object))
        return BUILD_BROKEN;
    if (role == ROLE_STUDENT || role == ROLE_PROGRAM)
        status = refusals_build_stubs(&compilation->checker, &compiled, said);
    else if (role == ROLE_TEST && table->refuses_tests)
        status = refuse_in_test(&compilation->checker, &symbols.needed, said);
    const bool is_inspected = role == ROLE_STUDENT || role == ROLE_PART;
    for (; table && is_inspected && status == BUILD_DONE; table = table->base)
        status = table->inspect ? table->inspect(&compiled, said) : BUILD_DONE;
    if (status == BUILD_DONE && role == ROLE_PROGRAM && !names_hold(&symbols.defined, "main")) {
        text_add(said, "It has no main function.\n");
        status = BUILD_REJECTED;
    }
    if (status == BUILD_DONE && role != ROLE_PART)
        status = rename_symbols(compilation, &compiled, said);
    symbols_free(&symbols);
    return status;
}
