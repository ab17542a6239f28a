/* Finds calls that cross between host and device code. It knows functions by name alone, so it
 * speaks only where everything of that name is on the wrong side, and leaves to device_code.c all
 * that the compiled code shows. */
#include "passes.h"

#include "lib/pattern.h"

#define HOST_LIBRARY                                                                               \
    " rand srand random drand48 time exit puts putchar fprintf sprintf snprintf calloc "           \
    "cudaMalloc "                                                                                  \
    "cudaFree cudaMemcpy cudaMemset cudaDeviceSynchronize "

char *explain_host_function(const char *name, int sides)
{
    static const char *const cures[][2] = {
        {"std::min std::max std::clamp", "Use CUDA's own min and max, with no std:: in front."},
        {"std::swap std::exchange", "Swap through a variable of your own."},
        {"std::numeric_limits", "Use cuda::std::numeric_limits, or a macro such as INT_MAX."},
        {"std::array std::pair std::make_pair std::tuple std::get", "Use a plain array or struct."},
        {"std::vector std::basic_string",
         "Give the kernel a pointer from cudaMalloc, and a length."},
        {"*rand* std::*_engine", "Hash the thread's index, or make the numbers on the host."},
        {"cuda[A-Z]*", "Call it on the host, before or after the launch."},
        {"*types", "It has one form for floats and one for doubles, so cast the arguments."},
        {"*", "Of the C and C++ libraries, it has only mathematics, printf, memcpy and memset."}};
    size_t row = 0;
    while (!pattern_lists(cures[row][0], name))
        row++;
    return text_format("the GPU cannot call the host function %s.\n%s", name,
                       sides & ONLY_CONSTEXPR
                           ? "Even a constexpr one needs __host__ __device__ in front."
                       : sides ? "A function of your own needs __device__ in front."
                               : cures[row][1]);
}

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
    for (size_t i = 0; i < functions->count; i++)
        if (tokens_match(functions->list[i].name, name) &&
            !(functions->list[i].sides & ONLY_CONSTEXPR))
            sides &= ~ONLY_CONSTEXPR;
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

bool uses_heap(const struct token *token)
{
    return (token_is(token, "new") && !token_is(token + 1, "(")) ||
           (token_is(token, "malloc") && token_is(token + 1, "("));
}

static bool is_evaluated(const struct token *token)
{
    const struct token *first = token_start_of_statement((struct token *)token);
    return tokens_find((struct token *)first, token, " sizeof decltype noexcept ") == token;
}

/* nvcc does not look into a template that nothing uses. */
static bool is_compiled(const struct tokens *tokens, const struct function *function)
{
    struct token *first = token_start_of_statement((struct token *)function->name);
    bool is_used = tokens_find(first, function->name, " template ") == function->name;
    for (const struct token *token = tokens->first; token < tokens->end; token++)
        is_used |= token != function->name && tokens_match(token, function->name);
    return is_used;
}

/* g++ may leave no trace of these in the compiled code: it works out a constexpr call by itself.
 * nvcc refuses one even where only its value is wanted. */
static void check_vanishing(const struct tokens *tokens, const struct token *token, int sides)
{
    if (token_is_one_of(token, " throw try typeid dynamic_cast thread_local "))
        token_error(token, "the GPU has no ", ", which is for the host's code");
    const bool is_standard = token_is(token - 1, ":")
                                 ? token_is(token - 3, "std") && !token_is(token - 6, "cuda")
                                 : token_is(token, "numeric_limits") &&
                                       tokens_find(tokens->first, token, " cuda ") == token;
    const struct token *bracket = token + 1;
    if (token_is(token, "numeric_limits") && token_is(bracket, "<"))
        bracket = token_partner((struct token *)bracket) + 4;
    const bool in_library =
        is_standard && token_is_one_of(token, " numeric_limits min max ") && token_is(bracket, "(");
    const bool is_listed = sides == HOST && token_is_one_of(token, HOST_LIBRARY);
    if ((in_library || is_listed || sides & ONLY_CONSTEXPR) && is_evaluated(token)) {
        char *name =
            text_format("%s%.*s", in_library ? "std::" : "", (int)token->length, token->start);
        line_error(token, "%s", explain_host_function(name, sides & ONLY_CONSTEXPR));
    }
}

static void check_body(const struct tokens *tokens, const struct functions *functions,
                       const struct function *caller)
{
    const struct token *end = token_partner(caller->body);
    const bool is_checked = is_compiled(tokens, caller);
    for (const struct token *token = caller->body; token < end; token++) {
        const bool on_device = !(token->sides & HOST);
        if (!on_device && (caller->sides & DEVICE) && uses_heap(token)) /* Only the run can tell. */
            text_add(&caller->body->after,
                     " labkit_cuda_host_only(\"" HEAP "\", \"" INSTEAD_OF_HEAP "\");");
        int sides = is_call(token) ? sides_called(tokens, functions, token) : 0;
        if (sides == token->sides || (sides != 0 && has_other_meaning(tokens, caller, token)))
            sides = 0;
        if (on_device && is_checked)
            check_vanishing(tokens, token, sides);
        if (sides == KERNEL)
            token_error(token, "the kernel ", " needs <<<blocks, threads>>> after its name");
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
