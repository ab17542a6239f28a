/* Finds functions by the shape of their declarations, knowing nothing of types. */
#include "functions.h"

struct token *next_part(struct token *token)
{
    if (token_is_one_of(token, WITH_BRACKETS))
        return token_skip(token + 1);
    if (token_is_name(token) && token_is(token + 1, "<"))
        return token_skip(token_partner(token + 1));
    return token_skip(token);
}

struct token *find_parameters(struct token *token)
{
    while (token->length > 0 && (!token_is_one_of(token, " ( ; = [ { } operator ") ||
                                 (token_is(token, "[") && token_is(token + 1, "["))))
        token = next_part(token);
    if (token_is(token, "operator"))
        for (token += 2; token->length > 0 && !token_is(token, "(");)
            token++;
    return token_is(token, "(") && !token_is(token + 1, "*") ? token : NULL;
}

struct token *find_body(struct token *parameters)
{
    bool initialises = false; /* After a constructor's colon, `member{1}` is not yet the body. */
    for (struct token *token = parameters; token->length > 0; token = token_skip(token)) {
        if (token_is_one_of(token, " ; } ) "))
            break;
        if (token_is(token, "{") && (!initialises || token_is_one_of(token - 1, " ) } . ")))
            return token;
        if (token_is(token, ":") && token_is_one_of(token - 1, " ) noexcept ") &&
            !token_is(token + 1, ":"))
            initialises = true;
    }
    return NULL;
}

bool is_in_lambda_head(const struct token *keyword)
{
    return token_is(keyword - 1 - token_is_one_of(keyword - 1, " __host__ __device__ "), "]") &&
           !token_is(keyword - 2, "]");
}

/* 0 if nothing says. */
static int sides_of(const struct token *first, const struct token *end)
{
    int sides = 0;
    bool is_constexpr = false;
    for (const struct token *token = first; token < end; token++) {
        sides |= token_is(token, "__global__") ? KERNEL : 0;
        sides |= token_is(token, "__device__") ? DEVICE : 0;
        sides |= token_is(token, "__host__") ? HOST : 0;
        is_constexpr |= token_is(token, "constexpr");
    }
    return !is_constexpr ? sides : HOST | DEVICE | (sides & DEVICE ? 0 : ONLY_CONSTEXPR);
}

/* A definition need not repeat the keywords of its declaration. */
static int sides_declared(const struct functions *functions, const struct token *name)
{
    int sides = 0;
    for (size_t i = 0; i < functions->count; i++)
        if (!functions->list[i].body && tokens_match(functions->list[i].name, name))
            sides |= functions->list[i].sides;
    return sides & (DEVICE | KERNEL) ? sides | HOST | DEVICE : HOST;
}

static void mark(struct token *first, struct token *body, int sides)
{
    const struct token *end = token_partner(body);
    for (struct token *token = first; token < end; token++) {
        token->sides = sides;
        /* A lambda, or a member of a local class. */
        struct token *head = !token_is(token, "__device__") ? NULL
                             : is_in_lambda_head(token)     ? token
                                                            : find_parameters(token + 1);
        struct token *inner = head ? find_body(head) : NULL;
        if (inner) {
            mark(token + 1, inner, sides_of(token - 1, token + 2));
            token = token_partner(inner) - 1;
        }
    }
}

/* Walks over declarations, going into namespaces and classes but not into functions. */
struct functions find_functions(const struct tokens *tokens)
{
    struct functions functions = {0};
    for (struct token *token = tokens->first; token < tokens->end; token++) {
        struct token *parameters = find_parameters(token);
        struct token *body = parameters ? find_body(parameters) : NULL;
        if (parameters && !token_is(parameters - 1, "static_assert")) {
            int sides = sides_of(token, parameters);
            sides = sides ? sides : sides_declared(&functions, parameters - 1);
            functions.list =
                resize_array(functions.list, functions.count + 1, sizeof *functions.list);
            functions.list[functions.count++] = (struct function){parameters - 1, body, sides};
            if (body) {
                mark(parameters, body, sides);
                token = token_partner(body);
            }
        }
        while (token->length > 0 && !token_is_one_of(token, " ; { } "))
            token++;
    }
    return functions;
}
