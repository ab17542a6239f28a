/* Turns CUDA's keywords into C++, and tells the model about each kernel and variable. */
#include "rewrite.h"

#include <stdlib.h>

#define WITH_BRACKETS " __attribute__ alignas decltype __launch_bounds__ "
#define SPACES " __shared__ __constant__ __managed__ __device__ "

/* Far enough apart that running off the end of one variable does not land in the next. */
#define SPACED " __attribute__((aligned(65536))) "

static struct token *start_of_declaration(struct token *token)
{
    while (token[-1].length > 0 && !token_is_one_of(token - 1, " ; { } "))
        token--;
    return token;
}

/* The next token that is not within an attribute or a template's arguments. */
static struct token *next_part(struct token *token)
{
    if (token_is_one_of(token, WITH_BRACKETS))
        return token_skip(token + 1);
    if (token_is_name(token) && token_is(token + 1, "<"))
        return token_skip(token_partner(token + 1));
    return token_skip(token);
}

struct token *find_parameters(struct token *token)
{
    while (token->length > 0 && !token_is_one_of(token, " ( ; = [ { } operator "))
        token = next_part(token);
    if (token_is(token, "operator"))
        for (token += 2; token->length > 0 && !token_is(token, "(");)
            token++;
    return token_is(token, "(") && !token_is(token + 1, "*") ? token : NULL;
}

struct token *find_body(struct token *parameters)
{
    struct token *token = parameters;
    while (token->length > 0 && !token_is_one_of(token, " { ; } "))
        token = token_skip(token);
    return token_is(token, "{") ? token : NULL;
}

/* `end` if the word is not there. */
static struct token *find_word(struct token *token, const struct token *end, const char *word)
{
    while (token < end && !token_is(token, word))
        token++;
    return token;
}

/* A thread that returns is excused from later barriers, and one that merely skips them is not. */
static void mark_returns(struct token *body)
{
    const struct token *end = token_partner(body);
    for (struct token *token = body; token < end; token++) {
        const bool lambda = token_is(token, "]") && token_is_one_of(token + 1, " ( { ");
        struct token *inner = lambda ? find_body(token + 1) : NULL;
        if (inner)
            token = token_partner(inner);
        else if (token_is(token, "return") && token_is(token + 1, ";"))
            text_add(&token->after, " labkit_cuda_return()");
    }
}

static void rewrite_kernel(struct token *keyword)
{
    keyword->removed = true;
    struct token *parameters = find_parameters(keyword + 1);
    if (!parameters)
        token_error(keyword, "", " belongs before a function");
    struct token *bounds =
        find_word(start_of_declaration(keyword), parameters, "__launch_bounds__");
    char *most_threads = text_format("(0)");
    if (bounds < parameters) {
        free(most_threads);
        most_threads = tokens_cut(bounds + 1, token_skip(bounds + 1));
        bounds->removed = true;
    }
    struct token *body = find_body(parameters);
    if (body) {
        text_printf(&body->after,
                    " constexpr unsigned labkit_bound = labkit::first_of%s;"
                    " labkit_cuda_enter(__func__, labkit_bound);",
                    most_threads);
        mark_returns(body);
    }
    free(most_threads);
}

static void add_announcement(struct text *text, const struct token *name, const char *space)
{
    const int length = (int)name->length;
    text_printf(text,
                " __attribute__((unused)) const int labkit_declared_%.*s = "
                "labkit_cuda_declare(%s, &%.*s, sizeof %.*s, \"%.*s\");",
                length, name->start, space, length, name->start, length, name->start, length,
                name->start);
}

/* `extern __shared__ float name[];` declares a type instead, and name refers to the model's one
 * array as that type. */
static void add_reference(struct text *text, struct token *name)
{
    const int length = (int)name->length;
    text_add(&name->before, "labkit_type_");
    text_printf(text,
                " __attribute__((unused)) labkit_type_%.*s &%.*s = "
                "*(labkit_type_%.*s *)labkit_cuda_dynamic_shared;",
                length, name->start, length, name->start, length, name->start);
}

static const char *space_of(struct token *first, const struct token *end)
{
    if (find_word(first, end, "__shared__") < end)
        return "LABKIT_SHARED";
    if (find_word(first, end, "__constant__") < end)
        return "LABKIT_CONSTANT";
    return find_word(first, end, "__managed__") < end ? "LABKIT_MANAGED" : "LABKIT_GLOBAL";
}

static void rewrite_variables(struct token *keyword)
{
    struct token *first = start_of_declaration(keyword);
    struct token *end = keyword;
    while (end->length > 0 && !token_is(end, ";"))
        end = token_skip(end);
    const bool shared = find_word(first, end, "__shared__") < end;
    const bool external = find_word(first, end, "extern") < end;
    for (struct token *token = first; token < end; token++)
        if (token_is_one_of(token, SPACES) || (shared && token_is_one_of(token, " static extern ")))
            token->removed = true;

    /* Thread-local storage keeps shared memory well away from the host's variables. */
    if (shared)
        text_add(&keyword->before, external ? "typedef" : "static __thread" SPACED);
    else if (external)
        return;
    else
        text_add(&keyword->before, SPACED);

    struct token *name = NULL;
    bool named = false;
    for (struct token *token = keyword + 1; token <= end; token = next_part(token)) {
        if (shared && token_is(token, "="))
            token_error(token, "a __shared__ variable cannot be given a first value with ", "");
        if (token_is(token, "(") && token_is(token + 1, "*") && !named)
            name = token + 2;
        else if (token_is_name(token) && !token_is_one_of(token, WITH_BRACKETS) && !named)
            name = token;
        named = named || token_is_one_of(token, " [ = ");
        if (!name || (token < end && !token_is(token, ",")))
            continue;
        if (external)
            add_reference(&end->after, name);
        else
            add_announcement(&end->after, name, space_of(first, end));
        named = false;
        if (token == end)
            break;
    }
}

/* g++ traces no struct that is passed to a function or returned from one, unless it is inlined. */
static void rewrite_device(struct token *keyword, bool inlined)
{
    const bool lambda = token_is(keyword - 1 - token_is(keyword - 1, "__host__"), "]");
    if (lambda || find_parameters(keyword + 1))
        token_replace(keyword, inlined && !lambda ? "__attribute__((always_inline))" : "");
    else
        rewrite_variables(keyword);
}

void rewrite_declarations(const struct tokens *tokens, bool inline_device_functions)
{
    for (struct token *token = tokens->first; token < tokens->end; token++) {
        if (token->removed)
            continue;
        if (token_is(token, "__global__"))
            rewrite_kernel(token);
        else if (token_is(token, "__device__"))
            rewrite_device(token, inline_device_functions);
        else if (token_is_one_of(token, SPACES))
            rewrite_variables(token);
        else if (token_is(token, "__forceinline__"))
            token_replace(token, "inline");
        else if (token_is_one_of(token, " __host__ __noinline__ "))
            token->removed = !token_is(token - 1, "(");
    }
}
