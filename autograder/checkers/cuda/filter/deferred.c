/* Takes out the code that the checker does not model, and leaves a refusal in its place. */
#include "deferred.h"

#include "passes.h"

#include <stdlib.h>
#include <string.h>

static struct use {
    const char *name;
    long line; /* 0 for a name whose declaration was dropped. */
    struct cause cause;
} * uses;
static size_t use_count;

static const struct cause *find_use(const char *name, size_t length, long line)
{
    for (const struct use *use = uses; use < uses + use_count; use++)
        if (use->line == line && strlen(use->name) == length &&
            memcmp(use->name, name, length) == 0)
            return &use->cause;
    return NULL;
}

bool deferred_add(const char *name, long line, struct cause cause)
{
    if (find_use(name, strlen(name), line))
        return false;
    uses = resize_array(uses, use_count + 1, sizeof *uses);
    uses[use_count++] = (struct use){name, line, cause};
    return true;
}

const struct cause *deferred_dropped(const char *name)
{
    return find_use(name, strlen(name), 0);
}

/* Its `what` is NULL if the token is modelled. */
static struct cause cause_at(const struct token *token)
{
    const struct cause *known = find_use(token->start, token->length, token->line);
    if (known)
        return *known;
    if (token_is(token, "__cluster_dims__"))
        return (struct cause){"clusters of blocks", "Use one launch for each phase."};
    if (!token->sides || (token->sides & HOST))
        return (struct cause){0};
    if (is_launch(token))
        return (struct cause){"a launch from inside a kernel",
                              "Launch every kernel from the host."};
    if (uses_heap(token))
        return (struct cause){HEAP, INSTEAD_OF_HEAP};
    if (token_is_one_of(token, " asm __asm __asm__ ") &&
        !token_is(token + 2 + !token_is(token + 1, "("), "\"\""))
        return (struct cause){"inline PTX", "Write it in CUDA C."};
    return (struct cause){0};
}

static bool is_colon(const struct token *token)
{
    return token_is(token, ":") && !token_is(token - 1, ":") && !token_is(token + 1, ":");
}

static bool is_label(const struct token *token)
{
    return token_is(token, "case") || (token_is_name(token) && is_colon(token + 1));
}

/* The bracket after if, for, while or switch; or NULL. */
static struct token *condition_of(struct token *token)
{
    return token_is_one_of(token, " if for while switch catch ")
               ? token + 1 + token_is(token + 1, "constexpr")
               : NULL;
}

/* A function's body is a run of pieces: braces, labels, the heads of compound statements, and
 * simple statements. */
static struct token *after_piece(struct token *first)
{
    if (token_is_one_of(first, " { } else do try "))
        return first + 1;
    if (condition_of(first))
        return token_skip(condition_of(first));
    struct token *last = first;
    while (last->length > 0 && !(is_label(first) ? is_colon(last) : token_is(last, ";")))
        last = token_skip(last);
    return last + 1;
}

/* What follows a statement in its block may need what it declares. It cannot be reached but by a
 * label, so it goes too. */
static void refuse_statement(struct token *body, struct token *use, struct cause cause)
{
    struct token *first = body;
    while (after_piece(first) <= use)
        first = after_piece(first);
    for (struct token *brace = first; brace < use; brace++) {
        if (token_is(brace, "{") && token_is_one_of(brace - 1, " ) ] mutable __device__ ") &&
            token_partner(brace) > use) { /* A lambda's. */
            refuse_statement(brace, use, cause);
            return;
        }
    }
    struct token *end = after_piece(first);
    const char *ending = ";";
    if (condition_of(first)) {
        ending = token_is(first, "for") ? ";;" : ", 0";
        first = condition_of(first) + 1;
        end--;
    } else if (!token_is_one_of(first - 1, " ) else do ")) {
        while (end->length > 0 && !token_is(end, "}") && !is_label(end))
            end = token_is(end, "{") ? token_skip(end) : after_piece(end);
    }
    free(tokens_cut(first, end));
    text_printf(&use->before, "labkit_cuda_refuse(\"%s\", \"%s\")%s", cause.what, cause.instead,
                ending);
}

static bool is_in_class(struct token *token)
{
    for (token--; token->length > 0 && !token_is(token, "{"); token--)
        token = token_is(token, "}") ? token_partner(token) : token;
    return token->length > 0 &&
           tokens_find(token_start_of_statement(token), token, " struct class union ") < token;
}

/* A data member stays, and fails to compile: without it the class would have another layout. */
static void drop_declaration(struct token *use, struct cause cause)
{
    struct token *first = token_start_of_statement(use);
    struct token *parameters = find_parameters(first);
    struct token *body = parameters ? find_body(parameters) : NULL;
    if (!body && is_in_class(first))
        return;
    struct token *end = body ? token_skip(body) : after_piece(first);
    for (struct token *token = first; token < end; token = token_skip(token)) {
        char *name = text_format("%.*s", (int)token->length, token->start);
        if (!token_is_name(token) || !deferred_add(name, 0, cause))
            free(name);
    }
    free(tokens_cut(first, end));
}

/* The body that holds the token, or NULL. */
static struct token *body_around(const struct functions *functions, const struct token *token)
{
    for (size_t i = 0; i < functions->count; i++) {
        struct token *body = functions->list[i].body;
        if (body && body < token && token < token_partner(body))
            return body;
    }
    return NULL;
}

/* What was used only by the code that has gone is not to be called unused. */
static void silence_warnings(struct token *first)
{
    static const char *const kinds[] = {"parameter",         "variable",         "function",
                                        "but-set-parameter", "but-set-variable", "label"};
    struct text text = {0};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        text_printf(&text, "\n#pragma GCC diagnostic ignored \"-Wunused-%s\"", kinds[i]);
    text_printf(&text, "\n# %ld\n%s", first->line, text_string(&first->before));
    text_free(&first->before);
    first->before = text;
}

void deferred_rewrite(struct tokens *tokens)
{
    const struct functions functions = find_functions(tokens);
    bool changed = false;
    for (struct token *token = tokens->first; token < tokens->end; token++) {
        const struct cause cause = cause_at(token);
        if (!cause.what || token->removed)
            continue;
        struct token *body = body_around(&functions, token);
        if (body)
            refuse_statement(body, token, cause);
        else
            drop_declaration(token, cause);
        changed = true;
    }
    free(functions.list);
    if (changed) {
        silence_warnings(tokens->first);
        struct text code = {0};
        tokens_write(tokens, &code);
        *tokens = tokens_read(text_release(&code));
    }
}
