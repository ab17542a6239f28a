/* Finds calls that cross between host and device code. It knows functions by name alone, so it
 * speaks only where everything of that name is on the wrong side. */
#include "passes.h"

#define HOST_LIBRARY                                                                               \
    " rand srand random drand48 time exit puts fprintf sprintf snprintf calloc cudaMalloc "        \
    "cudaFree cudaMemcpy cudaMemset cudaDeviceSynchronize "

#define HEAP "the heap inside a kernel"
#define INSTEAD_OF_HEAP "Allocate on the host, with cudaMalloc."

/* Whether the name may also be a type, a member, or a variable of the caller's. */
static bool has_other_meaning(const struct tokens *tokens, const struct function *caller,
                              const struct token *name)
{
    for (const struct token *token = tokens->first; token < tokens->end; token++) {
        const bool visible = !token->sides || (caller->name < token && token < name);
        const bool called = token_is_one_of(token + 1, " ( < ") && !token_is(token - 1, "operator");
        if (visible && !called && tokens_match(token, name))
            return true;
    }
    return false;
}

/* 0 if the name is unknown, or if a library has a function of that name too. */
static int sides_called(const struct tokens *tokens, const struct functions *functions,
                        const struct token *name)
{
    int sides = token_is_one_of(name, HOST_LIBRARY) ? HOST : 0;
    const bool in_library = sides != 0;
    for (size_t i = 0; i < functions->count; i++)
        if (tokens_match(functions->list[i].name, name))
            sides |= functions->list[i].sides;
    return sides && !in_library && token_is_one_of(name, tokens->library_calls) ? 0 : sides;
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

static bool uses_heap(const struct token *token)
{
    return (token_is(token, "new") && !token_is(token + 1, "(")) ||
           (token_is(token, "malloc") && token_is(token + 1, "("));
}

static void check_modelled(const struct token *token)
{
    if (is_launch(token))
        token_refuse(token, "a launch from inside a kernel", "Launch every kernel from the host.");
    if (uses_heap(token))
        token_refuse(token, HEAP, INSTEAD_OF_HEAP);
    if (token_is_one_of(token, " asm __asm __asm__ ") &&
        !token_is(token + 2 + !token_is(token + 1, "("), "\"\""))
        token_refuse(token, "inline PTX", "Write it in CUDA C.");
}

static void check_body(const struct tokens *tokens, const struct functions *functions,
                       const struct function *caller)
{
    const struct token *end = token_partner(caller->body);
    for (const struct token *token = caller->body; token < end; token++) {
        const bool on_device = !(token->sides & HOST);
        if (on_device)
            check_modelled(token);
        else if ((caller->sides & DEVICE) && uses_heap(token)) /* Only the run can tell. */
            text_add(&caller->body->after,
                     " labkit_cuda_host_only(\"" HEAP "\", \"" INSTEAD_OF_HEAP "\");");
        const int sides = is_call(token) ? sides_called(tokens, functions, token) : 0;
        if (sides == 0 || sides == token->sides || has_other_meaning(tokens, caller, token))
            continue;
        if (sides == KERNEL)
            token_error(token, "the kernel ", " needs <<<blocks, threads>>> after its name");
        if (on_device && sides == HOST)
            token_error(token, "the GPU cannot call the host function ",
                        ".\nA function of your own needs __device__ in front.");
        if (token->sides == HOST && sides == DEVICE)
            token_error(token, "the host cannot call the __device__ function ",
                        ".\nMark it __host__ __device__ if both sides need it.");
    }
}

void check_calls(const struct tokens *tokens, const struct functions *functions)
{
    /* The linter gives a file without its headers, in which a library's names cannot be told. */
    if (tokens->library_calls[1] == '\0')
        return;
    for (size_t i = 0; i < functions->count; i++)
        if (functions->list[i].body)
            check_body(tokens, functions, &functions->list[i]);
}
