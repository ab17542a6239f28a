/* Preprocessed C++ as a list of tokens, each of which can be replaced or added to. Lines keep their
 * numbers. */
#ifndef LABKIT_CUDA_TOKENS_H
#define LABKIT_CUDA_TOKENS_H

#include "lib/text.h"

/* What a #pragma unroll says of a loop. */
enum unrolling {
    UNROLL_UNSAID,
    UNROLL_FULLY,
    UNROLL_PARTLY
};

/* Punctuation is split into single characters. System headers yield no tokens. */
struct token {
    const char *start;
    size_t length;
    const char *file; /* Its name, with escapes, ends at a double quote. */
    long line;
    int sides; /* Those of the function that it is in, or 0. */
    enum unrolling unrolling;
    bool is_on_device; /* It declares a variable in one of CUDA's spaces. */
    bool removed;
    struct text before;
    struct text after;
};

/* A few empty tokens stand before the first and after the last, so that looking a little way to
 * either side is always safe. */
struct tokens {
    const char *source;
    struct token *first;
    struct token *end;
    const char *library_calls; /* The names before a bracket in system headers, between spaces. */
};

/* Those of a precompiled header are in a file beside it. */
#define CALLS_SUFFIX ".calls"

struct tokens tokens_read(const char *source);
void tokens_free(const struct tokens *tokens);
void tokens_write(const struct tokens *tokens, struct text *output);

bool token_is(const struct token *token, const char *text);
bool token_is_name(const struct token *token);
bool tokens_match(const struct token *one, const struct token *other);

/* `file` has escapes, and ends at a double quote, as a token's does. */
bool token_is_in_file(const struct token *token, const char *file);
int token_file_length(const struct token *token);

/* words has a space before and after each. */
bool token_is_one_of(const struct token *token, const char *words);

/* The first of those words from `first` on, or `end`. */
struct token *tokens_find(struct token *first, const struct token *end, const char *words);

struct token *token_start_of_statement(struct token *token);

/* The bracket that goes with this one, in either direction. An empty token if there is none. */
struct token *token_partner(struct token *bracket);

/* The next token, or the one after the brackets that this one opens. */
struct token *token_skip(struct token *token);

void token_replace(struct token *token, const char *text);

/* The text of the tokens from first up to, but without, end, for the caller to free. The second
 * also removes them. */
char *tokens_text(const struct token *first, const struct token *end);
char *tokens_cut(struct token *first, struct token *end);

void line_warning(const struct token *token, const char *words);

/* These end the program: as a compiler does at an error, and as a checker does at what it cannot
 * judge. */
_Noreturn void token_error(const struct token *token, const char *before, const char *after);
_Noreturn void line_error(const struct token *token, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
_Noreturn void token_refuse(const struct token *token, const char *what, const char *instead);

#endif
