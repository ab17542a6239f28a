/* Splits the preprocessor's output into tokens, and puts it together again. */
#include "tokens.h"

#include "lib/build_log.h"

#include <ctype.h>
#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = 4
};

struct reader {
    const char *at;
    const char *file;
    long line;
    bool in_system_header;
    enum unrolling unrolling; /* For the next token. */
    struct text library_calls;
};

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || (unsigned char)letter > 127;
}

static void read_pragma(struct reader *reader, const char *words, const char *end)
{
    static const char unroll[] = "unroll";
    static const char precompiled[] = "GCC pch_preprocess \"";
    if (text_starts_with(words, unroll)) {
        const char *count = words + strlen(unroll);
        reader->unrolling = count + strspn(count, " ") == end ? UNROLL_FULLY : UNROLL_PARTLY;
    } else if (text_starts_with(words, "nounroll")) {
        reader->unrolling = UNROLL_PARTLY;
    } else if (text_starts_with(words, precompiled)) {
        const char *header = words + strlen(precompiled);
        char *path = text_format("%.*s" CALLS_SUFFIX, (int)(end - 1 - header), header);
        if (!text_add_file(&reader->library_calls, path))
            err(2, "cannot read %s", path);
        free(path);
    }
}

/* A marker reads `# LINE "FILE" FLAG...`: 1 enters a file, 2 returns to one, and 3 says that the
 * text comes from a system header, which a macro's may do within any file. */
static void read_directive(struct reader *reader)
{
    const char *end = reader->at + strcspn(reader->at, "\n");
    char *name;
    const long line = strtol(reader->at + 1, &name, 10);
    if (name > reader->at + 1 && text_starts_with(name, " \"")) {
        const char *flags = (const char *)memrchr(name, '"', (size_t)(end - name)) + 1;
        if (text_starts_with(flags, " 1") || text_starts_with(flags, " 2"))
            reader->in_system_header = text_starts_with(flags + 2, " 3");
        reader->file = name + 2;
        reader->line = line - 1;
    }
    if (text_starts_with(reader->at, "#pragma "))
        read_pragma(reader, reader->at + strlen("#pragma "), end);
    reader->at = end;
}

static const char *end_of_quoted(const char *start)
{
    const char *at = start + 1;
    while (*at && *at != *start && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == *start);
}

static const char *end_of_raw_string(const char *quote)
{
    char *closing = text_format(")%.*s\"", (int)strcspn(quote + 1, "("), quote + 1);
    const char *found = strstr(quote, closing);
    const char *end = found ? found + strlen(closing) : quote + 1;
    free(closing);
    return end;
}

static const char *end_of_token(const char *start)
{
    if (*start == '"' || *start == '\'')
        return end_of_quoted(start);
    const char *at = start;
    while (is_in_name(*at) || (isdigit((unsigned char)*start) && (*at == '\'' || *at == '.')))
        at++;
    if (at > start && at[-1] == 'R' && *at == '"')
        return end_of_raw_string(at);
    return at > start ? at : start + 1;
}

struct tokens tokens_read(const char *source)
{
    struct reader reader = {source, "\"", 1, false, UNROLL_UNSAID, {0}};
    size_t room = 1024;
    struct token *list = resize_array(NULL, room, sizeof *list);
    size_t count = MARGIN;
    text_add(&reader.library_calls, " ");
    while (*reader.at) {
        const char *start = reader.at;
        if (*start == '#' && (start == source || start[-1] == '\n')) {
            read_directive(&reader);
            continue;
        }
        reader.at = end_of_token(start);
        if (count + MARGIN == room)
            list = resize_array(list, room *= 2, sizeof *list);
        if (!isspace((unsigned char)*start) && !reader.in_system_header)
            list[count++] = (struct token){.start = start,
                                           .length = (size_t)(reader.at - start),
                                           .file = reader.file,
                                           .line = reader.line,
                                           .unrolling = reader.unrolling};
        if (!isspace((unsigned char)*start))
            reader.unrolling = UNROLL_UNSAID;
        if (reader.in_system_header && is_in_name(*start) &&
            reader.at[strspn(reader.at, " ")] == '(')
            text_printf(&reader.library_calls, "%.*s ", (int)(reader.at - start), start);
        for (; start < reader.at; start++)
            reader.line += *start == '\n';
    }
    for (size_t i = 0; i < MARGIN; i++)
        list[i] = list[count + i] = (struct token){.start = "", .file = reader.file};
    return (struct tokens){source, list + MARGIN, list + count,
                           text_release(&reader.library_calls)};
}

void tokens_free(const struct tokens *tokens)
{
    for (struct token *token = tokens->first; token < tokens->end; token++) {
        text_free(&token->before);
        text_free(&token->after);
    }
    free(tokens->first - MARGIN);
    free((char *)tokens->library_calls);
}

void tokens_write(const struct tokens *tokens, struct text *output)
{
    const char *written = tokens->source;
    for (const struct token *token = tokens->first; token < tokens->end; token++) {
        text_add_bytes(output, written, (size_t)(token->start - written));
        text_add(output, text_string(&token->before));
        text_add_bytes(output, token->start, token->removed ? 0 : token->length);
        text_add(output, text_string(&token->after));
        written = token->start + token->length;
    }
    text_add(output, written);
}

bool token_is(const struct token *token, const char *text)
{
    return token->length == strlen(text) && memcmp(token->start, text, token->length) == 0;
}

bool token_is_name(const struct token *token)
{
    return is_in_name(token->start[0]) && !isdigit((unsigned char)token->start[0]);
}

bool tokens_match(const struct token *one, const struct token *other)
{
    return one->length == other->length && memcmp(one->start, other->start, one->length) == 0;
}

/* The next byte of a file's name, or 0 at its end. */
static char next_in_name(const char **at)
{
    const char *start = *at;
    if (*start == '"' || *start == '\0')
        return '\0';
    const bool is_octal = *start == '\\' && strspn(start + 1, "01234567") >= 3;
    *at += is_octal ? 4 : *start == '\\' ? 2 : 1;
    return (char)(is_octal ? (start[1] - '0') << 6 | (start[2] - '0') << 3 | (start[3] - '0')
                           : (*at)[-1]);
}

bool token_is_in_file(const struct token *token, const char *file)
{
    const char *own = token->file;
    for (char byte; (byte = next_in_name(&own)) == next_in_name(&file);)
        if (byte == '\0')
            return true;
    return false;
}

int token_file_length(const struct token *token)
{
    const char *end = token->file;
    while (next_in_name(&end) != '\0')
        continue;
    return (int)(end - token->file);
}

bool token_is_one_of(const struct token *token, const char *words)
{
    for (const char *word = words + 1; *word; word += strcspn(word, " ") + 1)
        if (strcspn(word, " ") == token->length && memcmp(word, token->start, token->length) == 0)
            return true;
    return false;
}

struct token *tokens_find(struct token *first, const struct token *end, const char *words)
{
    while (first < end && !token_is_one_of(first, words))
        first++;
    return first;
}

struct token *token_start_of_statement(struct token *token)
{
    while (token[-1].length > 0 && !token_is_one_of(token - 1, " ; { } "))
        token--;
    return token;
}

struct token *token_partner(struct token *bracket)
{
    static const char pairs[] = "()[]{}<>";
    const char *pair = strchr(pairs, bracket->start[0]);
    if (!pair) { /* As after a `for` that lacks its bracket. */
        while (bracket->length > 0)
            bracket++;
        return bracket;
    }
    const size_t place = (size_t)(pair - pairs);
    const int step = place % 2 == 0 ? 1 : -1;
    struct token *token = bracket;
    for (int depth = 0; token->length > 0; token += step) {
        depth += (token->start[0] == pairs[place]) - (token->start[0] == pairs[place ^ 1]);
        if (depth == 0)
            break;
    }
    return token;
}

struct token *token_skip(struct token *token)
{
    if (token_is_one_of(token, " ( [ { "))
        token = token_partner(token);
    return token + (token->length > 0);
}

void token_replace(struct token *token, const char *text)
{
    token->removed = true;
    text_add(&token->before, text);
}

char *tokens_text(const struct token *first, const struct token *end)
{
    struct text text = {0};
    for (const struct token *token = first; token < end; token++) {
        if (token > first && token[-1].start + token[-1].length < token->start)
            text_add(&text, " ");
        text_add_bytes(&text, token->start, token->length);
    }
    return text_release(&text);
}

char *tokens_cut(struct token *first, struct token *end)
{
    for (struct token *token = first; token < end; token++)
        token->removed = true;
    return tokens_text(first, end);
}

static void print_place(const struct token *token)
{
    const char *at = token->file;
    for (char byte; (byte = next_in_name(&at)) != '\0';)
        fputc(byte, stderr);
    fprintf(stderr, ":%ld: ", token->line);
}

void line_warning(const struct token *token, const char *words)
{
    print_place(token);
    fprintf(stderr, "warning: %s\n", words);
}

void line_error(const struct token *token, const char *format, ...)
{
    print_place(token);
    fputs("error: ", stderr);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    exit(1);
}

void token_error(const struct token *token, const char *before, const char *after)
{
    line_error(token, "%s%.*s%s", before, (int)token->length, token->start, after);
}

void token_refuse(const struct token *token, const char *what, const char *instead)
{
    print_place(token);
    fprintf(stderr, "It uses %s, which the cuda checker does not model.\n%s\n", what, instead);
    exit(BUILD_REFUSED);
}
