/* The cuda checker's compiler: it preprocesses CUDA, filters it into C++, and gives that to g++.
 * Usage: cuda-compiler FLAG... -c SOURCE.cu -o OBJECT
 *        cuda-compiler <PREPROCESSED >FILTERED
 * Exits 1 at an error in the code, and 3 at something that the checker does not model. */
#include "passes.h"

#include "lib/names.h"
#include "lib/pattern.h"
#include "lib/subprocess.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* nvcc does not warn of signs, and the built-in indices are unsigned. */
static const char usual_flags[] =
    "g++ -std=c++17 -O0 -g -gdwarf-4 -fno-pie -U_FORTIFY_SOURCE -fno-threadsafe-statics "
    "-fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset -Wall -Wextra -Wno-sign-compare "
    "-Wno-unknown-pragmas -Wno-attributes -Wno-missing-field-initializers";

#define PREPROCESS "-include cuda_runtime.h -x c++ -E"

/* The program ends after one file, so none of these is freed. */
static struct names compiler;
static const char *source;
static const char *object;
static char *filtered_path;

static void write_filtered(FILE *file, const char *code, enum style style)
{
    const struct tokens tokens = tokens_read(code);
    const struct functions functions = find_functions(&tokens);
    check_calls(&tokens, &functions);
    rewrite_launches(&tokens, style);
    rewrite_declarations(&tokens, style);
    struct text output = {0};
    tokens_write(&tokens, &output);
    if (!file || fputs(text_string(&output), file) == EOF || fclose(file) != 0)
        err(2, "cannot write the filtered code");
    text_free(&output);
    free(functions.list);
}

/* `flags` has spaces between its words. If `output` is `said`, they end with "-o". */
static bool run_compiler(const char *flags, const char *input, struct text *output,
                         struct text *said)
{
    struct names command = {0};
    names_add_all(&command, compiler.items);
    names_split(&command, flags, " ");
    if (output == said)
        names_add(&command, "%s", object);
    names_add(&command, "%s", input);
    text_free(said);
    const int status = subprocess_run(command.items, output, said);
    names_free(&command);
    return status == 0;
}

static bool preprocess(struct text *code, bool for_device, struct text *said)
{
    return run_compiler(for_device ? PREPROCESS " -D__CUDA_ARCH__=900" : PREPROCESS, source, code,
                        said);
}

static void remove_filtered(void)
{
    unlink(filtered_path);
}

static bool compile(const char *code, enum style style, struct text *said)
{
    write_filtered(fopen(filtered_path, "we"), code, style);
    return run_compiler(style == STYLE_PLAIN ? "-fsyntax-only -o" : "-c -o", filtered_path, said,
                        said);
}

static char *list_host_code(const char *code)
{
    const struct tokens tokens = tokens_read(code);
    free(find_functions(&tokens).list);
    struct text list = {0};
    for (const struct token *token = tokens.first; token < tokens.end; token++)
        if (token->sides & HOST)
            text_printf(&list, "%.*s\n", (int)token->length, token->start);
    return text_release(&list);
}

/* nvcc compiles a file once for each side. One pass serves both only if the host's code is the
 * same. */
static void compare_sides(const char *for_device)
{
    struct text for_host = {0};
    struct text said = {0};
    if (!preprocess(&for_host, false, &said)) {
        fputs(text_string(&said), stderr);
        exit(1);
    }
    char *lists[] = {list_host_code(text_string(&for_host)), list_host_code(for_device)};
    if (strcmp(lists[0], lists[1]) != 0)
        unsupported("It tests __CUDA_ARCH__ in a function that the host can call",
                    "Write one function for each side.");
    free(lists[0]);
    free(lists[1]);
    text_free(&for_host);
    text_free(&said);
}

/* What the filter wrote is no part of the student's file. */
static void print_messages(const char *said)
{
    struct names lines = {0};
    names_split(&lines, said, "\n");
    for (char **line = lines.items; line && *line; line++)
        if (strstr(*line, "error") ||
            !pattern_found("labkit(::|_[a-z]+\\.h)|from <command-line>|from .*cuda_runtime\\.h",
                           *line))
            fprintf(stderr, "%s\n", *line);
    names_free(&lines);
}

int main(int argc, char **argv)
{
    static struct text code;
    static struct text said;
    if (argc < 5) {
        text_add_stream(&code, STDIN_FILENO);
        write_filtered(stdout, text_string(&code), STYLE_USUAL);
        return 0;
    }
    source = argv[argc - 3];
    object = argv[argc - 1];
    argv[argc - 4] = NULL;
    names_split(&compiler, usual_flags, " ");
    names_add_all(&compiler, argv + 1);
    filtered_path = text_format("%s.ii", object);
    atexit(remove_filtered);

    const bool is_preprocessed = preprocess(&code, true, &said);
    const bool mentions_side = unsupported_headers(source, text_string(&code), text_string(&said));
    fputs(text_string(&said), stderr);
    if (!is_preprocessed)
        return 1;
    if (mentions_side)
        compare_sides(code.bytes);

    bool is_compiled = compile(code.bytes, STYLE_USUAL, &said);
    if (strstr(text_string(&said), "inlining failed"))
        is_compiled = compile(code.bytes, STYLE_RECURSIVE, &said);
    /* An error in a launch or a __shared__ declaration would be worded in the filter's terms. */
    static struct text plainly;
    const bool is_plainer = !is_compiled && strstr(text_string(&said), "labkit") &&
                            !compile(code.bytes, STYLE_PLAIN, &plainly);
    const char *messages = text_string(is_plainer ? &plainly : &said);
    if (!is_compiled)
        unsupported_names(messages);
    print_messages(messages);
    return !is_compiled;
}
