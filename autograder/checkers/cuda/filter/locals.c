/* Has g++ look closer at local variables. */
#include "passes.h"

#define NUMBERS " int unsigned long short float double size_t uint32_t int32_t uint64_t int64_t "

static void add_pragma(struct text *text, const struct token *token, const char *pragma)
{
    text_printf(text, "\n%s\n# %ld \"%.*s\"\n", pragma, token->line, token_file_length(token),
                token->file);
}

/* g++ allows an array whose length is a variable, and nvcc does so only on the host. */
static void forbid_variable_lengths(struct token *body)
{
    struct token *end = token_partner(body);
    if (!token_is_one_of(end - 1, " ; } ")) /* The error for a missing ; would name the pragma. */
        return;
    add_pragma(&body->after, body,
               "#pragma GCC diagnostic push\n#pragma GCC diagnostic error \"-Wvla\"");
    add_pragma(&end->before, end, "#pragma GCC diagnostic pop");
}

/* g++ traces the reads of a variable only if its address is taken. So that is done for each number
 * that is declared without a value, and a read of it can then be named. */
static void watch_unset(struct token *first)
{
    struct token *token = first;
    while (token_is_one_of(token, NUMBERS))
        token++;
    struct token *end = token;
    while (end->length > 0 && !token_is_one_of(end, " ; } "))
        end = token_skip(end);
    for (; token < end && token_is(end, ";"); token = token_skip(token))
        if (token_is_name(token) && token_is_one_of(token + 1, " , ; ") &&
            token_is_one_of(token - 1, NUMBERS ", ") &&
            tokens_find(first, end, " < __shared__ ") == end)
            text_printf(&end->after, " (void)&%.*s;", (int)token->length, token->start);
}

static void watch_body(struct token *body)
{
    const struct token *end = token_partner(body);
    for (struct token *token = body + 1; token < end; token++) {
        if (token_is_one_of(token, " struct class union ")) {
            struct token *brace = tokens_find(token, end, " { ; = ) ");
            token = token_is(brace, "{") ? token_partner(brace) : token;
        } else if (token_is_one_of(token, " for if switch ")) {
            token = token_skip(token + 1) - 1;
        } else if (token_is_one_of(token - 1, " ; { } ") && token_is_one_of(token, NUMBERS) &&
                   !token_is_one_of(token + 1, " ( { ")) {
            watch_unset(token);
        }
    }
}

void watch_locals(const struct functions *functions, enum style style)
{
    for (size_t i = 0; i < functions->count; i++) {
        const struct function *function = &functions->list[i];
        if (!function->body || function->sides & ONLY_CONSTEXPR)
            continue;
        if (style != STYLE_PLAIN)
            watch_body(function->body);
        if (function->sides != HOST)
            forbid_variable_lengths(function->body);
    }
}
