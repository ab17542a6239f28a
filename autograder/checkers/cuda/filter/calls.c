/* Finds calls that cross between host and device code. It knows functions by name alone, so it
 * speaks only where every function of that name is on the wrong side. */
#include "rewrite.h"

#include <stdlib.h>

#define HOST_LIBRARY                                                                               \
    " rand srand random drand48 time exit puts fprintf sprintf snprintf calloc cudaMalloc "        \
    "cudaFree cudaMemcpy cudaMemset cudaDeviceSynchronize "

enum side {
    HOST = 1,
    DEVICE = 2,
    KERNEL = 4
};

struct function {
    const struct token *name;
    struct token *body;
    int sides;
};

struct functions {
    struct function *list;
    size_t count;
};

static int sides_of(const struct token *first, const struct token *end)
{
    int sides = 0;
    for (const struct token *token = first; token < end; token++) {
        sides |= token_is(token, "__global__") ? KERNEL : 0;
        sides |= token_is_one_of(token, " __device__ constexpr ") ? DEVICE : 0;
        sides |= token_is_one_of(token, " __host__ constexpr ") ? HOST : 0;
    }
    return sides ? sides : HOST;
}

/* Walks over declarations, going into namespaces and classes but not into functions. */
static struct functions find_functions(const struct tokens *tokens)
{
    struct functions functions = {0};
    for (struct token *token = tokens->first; token < tokens->end; token++) {
        struct token *parameters = find_parameters(token);
        struct token *body = parameters ? find_body(parameters) : NULL;
        if (parameters) {
            functions.list =
                resize_array(functions.list, functions.count + 1, sizeof *functions.list);
            functions.list[functions.count++] =
                (struct function){parameters - 1, body, sides_of(token, parameters)};
        }
        if (body)
            token = token_partner(body);
        while (token->length > 0 && !token_is_one_of(token, " ; { } "))
            token++;
    }
    return functions;
}

/* 0 if the name is unknown, or if the caller has a variable of that name. */
static int sides_called(const struct functions *functions, const struct function *caller,
                        const struct token *name)
{
    for (const struct token *token = caller->name + 1; token < name; token++)
        if (tokens_match(token, name) && !token_is(token + 1, "(") && !is_launch(token + 1))
            return 0;
    int sides = token_is_one_of(name, HOST_LIBRARY) ? HOST : 0;
    for (size_t i = 0; i < functions->count; i++)
        if (tokens_match(functions->list[i].name, name))
            sides |= functions->list[i].sides;
    return sides;
}

static bool is_call(const struct token *name)
{
    const struct token *previous = name - 1;
    if (!token_is_name(name) || !token_is(name + 1, "(") || token_is_one_of(previous, " . : "))
        return false;
    if (token_is(previous, ">") && token_is(previous - 1, "-"))
        return false;
    return !token_is_name(previous) || token_is_one_of(previous, " return else ");
}

static void check_modelled(const struct token *token)
{
    if (is_launch(token))
        token_refuse(token, "a launch from inside a kernel", "Launch every kernel from the host.");
    if (token_is(token, "new") || (token_is(token, "malloc") && is_call(token)))
        token_refuse(token, "the heap inside a kernel", "Allocate on the host, with cudaMalloc.");
    if (token_is_one_of(token, " asm __asm__ ") &&
        !token_is(token + 2 + !token_is(token + 1, "("), "\"\""))
        token_refuse(token, "inline PTX", "Write it in CUDA C.");
}

static void check_body(const struct functions *functions, const struct function *caller)
{
    const bool on_device = !(caller->sides & HOST);
    const struct token *end = token_partner(caller->body);
    for (const struct token *token = caller->body; token < end; token++) {
        if (token_is(token, "__device__"))
            return; /* A lambda for the device may follow. */
        if (on_device)
            check_modelled(token);
        const int sides = is_call(token) ? sides_called(functions, caller, token) : 0;
        if (sides == KERNEL)
            token_error(token, "the kernel ", " needs <<<blocks, threads>>> after its name");
        if (on_device && sides == HOST)
            token_error(token, "the GPU cannot call the host function ",
                        ". A function of your own needs __device__ in front.");
        if (caller->sides == HOST && sides == DEVICE)
            token_error(token, "the host cannot call the __device__ function ",
                        ". Mark it __host__ __device__ if both sides need it.");
    }
}

void check_calls(const struct tokens *tokens)
{
    const struct functions functions = find_functions(tokens);
    for (size_t i = 0; i < functions.count; i++)
        if (functions.list[i].body)
            check_body(&functions, &functions.list[i]);
    free(functions.list);
}
