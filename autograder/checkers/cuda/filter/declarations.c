/* Turns CUDA's keywords into C++, and tells the model about each kernel. */
#include "passes.h"

#define WAITS                                                                                      \
    " __syncthreads __syncthreads_count __syncthreads_and __syncthreads_or __syncwarp "            \
    "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync __ballot_sync __any_sync "        \
    "__all_sync sync shfl shfl_up shfl_down shfl_xor ballot any all reduce inclusive_scan "        \
    "exclusive_scan "

/* A thread that returns is excused from later barriers, and one that merely skips them is not. */
static void mark_returns(struct token *body, const struct token *end, bool in_kernel)
{
    for (struct token *token = body; token < end; token++) {
        const bool lambda = token_is(token, "]") && token_is_one_of(token + 1, " ( { __device__ ");
        struct token *inner = lambda ? find_body(token + 1) : NULL;
        if (inner)
            token = token_partner(inner);
        else if (token_is(token, "return") && token_is(token + 1, ";"))
            text_add(&token->after, " labkit_cuda_return()");
        else if (token_is(token, "return") && in_kernel && !token_is(token + 1, "{"))
            text_add(&token->after, " labkit_cuda_return(),");
    }
}

/* Removes such a keyword, and returns an expression for its first argument, for the caller to free.
 */
static char *cut_limit(struct token *first, const struct token *end, const char *keyword)
{
    struct token *limit = tokens_find(first, end, keyword);
    if (limit == end)
        return text_format("0");
    limit->removed = true;
    char *arguments = tokens_cut(limit + 1, token_skip(limit + 1));
    char *expression = text_format("labkit::first_of%s", arguments);
    free(arguments);
    return expression;
}

static void rewrite_kernel(struct token *keyword)
{
    keyword->removed = true;
    struct token *parameters = find_parameters(keyword + 1);
    if (!parameters)
        token_error(keyword, "", " belongs before a function");
    struct token *first = token_start_of_statement(keyword);
    if (tokens_find(first, parameters, " void auto type enable_if_t ") == parameters &&
        token_is_one_of(parameters - 2, " int float double bool long unsigned * "))
        token_error(parameters - 1, "the kernel ", " must return void");
    char *max_threads = cut_limit(first, parameters, " __launch_bounds__ ");
    char *max_registers = cut_limit(first, parameters, " __maxnreg__ ");
    struct token *body = find_body(parameters);
    if (body) {
        text_printf(&body->after,
                    " constexpr long labkit_threads = %s, labkit_registers = %s; " NOTE(
                        "kernel") " labkit_cuda_enter(__func__);",
                    max_threads, max_registers, "labkit_threads", "labkit_registers");
        mark_returns(body, token_partner(body), true);
    }
    free(max_threads);
    free(max_registers);
}

/* A kernel's work may all be in one device function. A return from that excuses the thread only if
 * the function itself has a barrier further on. */
static void mark_early_returns(struct token *body)
{
    struct token *last = token_partner(body);
    while (last > body && !token_is_one_of(last, WAITS))
        last--;
    mark_returns(body, last, false);
}

/* g++ traces no struct that is passed to a function or returned from one, unless it is inlined. */
static void rewrite_device(struct token *keyword, enum style style)
{
    struct token *parameters = find_parameters(keyword + 1);
    if (is_in_lambda_head(keyword)) {
        keyword->removed = true;
    } else if (parameters) {
        token_replace(keyword, style == STYLE_USUAL ? "__attribute__((always_inline))" : "");
        if (find_body(parameters))
            mark_early_returns(find_body(parameters));
    } else {
        rewrite_variables(keyword, style);
    }
}

void rewrite_declarations(const struct tokens *tokens, enum style style)
{
    for (struct token *token = tokens->first; token < tokens->end; token++) {
        if (token->removed)
            continue;
        if (token_is(token, "__global__"))
            rewrite_kernel(token);
        else if (token_is(token, "__device__"))
            rewrite_device(token, style);
        else if (token_is_one_of(token, " __shared__ __constant__ __managed__ "))
            rewrite_variables(token, style);
        else if (token_is(token, "static") && token->sides && !(token->sides & HOST))
            rewrite_static(token);
        else if (token_is(token, "__forceinline__"))
            token_replace(token, "inline");
        else if (token_is_one_of(token, " __host__ __noinline__ "))
            token->removed = !token_is(token - 1, "(");
    }
}
