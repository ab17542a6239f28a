/* Writes the result file, as JSON. */
#include "result.h"

#include "report.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static void put_string(FILE *file, const char *before, const char *key, const char *value)
{
    struct text quoted = {0};
    text_add_json(&quoted, value, strlen(value));
    fprintf(file, "%s\"%s\": %s", before, key, quoted.bytes);
    text_free(&quoted);
}

static void put_seed(FILE *file, const char *before, long seed)
{
    if (seed != NO_SEED)
        fprintf(file, "%s\"seed\": %ld", before, seed);
}

static void put_toolchain(FILE *file, const struct options *options)
{
    char *path = text_format("%s/toolchain", options->harness);
    struct text compiler = {0};
    struct utsname system;
    if (!text_add_file(&compiler, path) || compiler.length == 0 || uname(&system) != 0)
        err(2, "cannot read %s", path);
    compiler.bytes[strcspn(compiler.bytes, "\n")] = '\0';
    char library[64] = "";
    confstr(_CS_GNU_LIBC_VERSION, library, sizeof library);
    put_string(file, ",\n  \"toolchain\": {", "compiler", compiler.bytes);
    put_string(file, ", ", "libc", library);
    put_string(file, ", ", "machine", system.machine);
    fputc('}', file);
    text_free(&compiler);
    free(path);
}

static void put_test(FILE *file, const struct test *test, const struct outcome *outcome)
{
    static const char *const words[] = {"passed", "failed", "not run"};
    put_string(file, "\n    {", "name", test->name);
    put_string(file, ", ", "description", test->description);
    put_string(file, ", ", "checker", test->checker);
    fprintf(file, ", \"task\": %ld, \"points\": %ld", test->task, test->points);
    put_string(file, ", ", "outcome", words[outcome->status]);
    fprintf(file, ", \"built\": %s", outcome->unbuilt ? "false" : "true");
    put_seed(file, ", ", outcome->seed);
    if (test->extra)
        fputs(", \"extra\": true", file);
    if (test->hidden)
        fputs(", \"hidden\": true", file);
    if (outcome->seeded)
        fputs(", \"seeded\": true", file);
    if (outcome->not_started)
        fputs(", \"not_started\": true", file);
    if (outcome->timed_out)
        fputs(", \"timed_out\": true", file);
    put_string(file, ",\n     ", "trying", text_string(&outcome->trying));
    put_string(file, ", ", "cause", text_string(&outcome->cause.text));
    put_string(file, ", ", "output", text_string(&outcome->output));
}

void result_write(const struct options *options, const struct catalog *catalog,
                  const struct outcome *const *outcomes, struct remarks remarks)
{
    char *draft = text_format("%s.part", options->result);
    unlink(draft);
    FILE *file = fopen(draft, "wx");
    if (!file)
        err(2, "cannot write %s", draft);

    const struct score score = score_of(catalog, outcomes);
    fprintf(file, "{\n  \"format\": %d", RESULT_FORMAT);
    put_string(file, ",\n  ", "lab", options->lab);
    put_toolchain(file, options);
    if (options->only)
        put_string(file, ",\n  ", "only", options->only);
    put_seed(file, ",\n  ", options->seed);
    fprintf(file, ",\n  \"score\": %ld, \"max\": %ld, \"not_run\": %ld", score.earned,
            score.possible, score.not_run);
    put_string(file, ",\n  ", "warnings", remarks.warnings);
    if (remarks.suspicion)
        put_string(file, ",\n  ", "suspicion", remarks.suspicion);
    if (remarks.forgery)
        put_string(file, ",\n  ", "forgery", remarks.forgery);
    fputs(",\n  \"tests\": [", file);
    for (size_t i = 0; i < catalog->count; i++) {
        put_test(file, &catalog->tests[i], outcomes[i]);
        const size_t first = first_with_same_cause(catalog, outcomes, i);
        if (outcomes[i]->status != STATUS_PASSED && first < i)
            put_string(file, ", ", "same_cause_as", catalog->tests[first].name);
        if (remarks.picture && i == remarks.pictured)
            put_string(file, ",\n     ", "picture", remarks.picture);
        fputs(i + 1 < catalog->count ? "}," : "}\n  ]\n}\n", file);
    }
    if (ferror(file) || fclose(file) != 0 || rename(draft, options->result) != 0)
        err(2, "cannot write %s", options->result);
    free(draft);
}
