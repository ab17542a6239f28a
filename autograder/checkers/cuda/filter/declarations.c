/* Turns CUDA's keywords into C++, and tells the model about each kernel. */
#include "passes.h"

#include <stdlib.h>

#define WAITS                                                                                      \
    " __syncthreads __syncthreads_count __syncthreads_and __syncthreads_or __syncwarp "            \
    "__shfl_sync __shfl_up_sync __shfl_down_sync __shfl_xor_sync __ballot_sync __any_sync "        \
    "__all_sync "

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
    struct token *bounds = tokens_find(first, parameters, " __launch_bounds__ ");
    char *max_threads = text_format("(0)");
    if (bounds < parameters) {
        free(max_threads);
        max_threads = tokens_cut(bounds + 1, token_skip(bounds + 1));
        bounds->removed = true;
    }
    struct token *body = find_body(parameters);
    if (body) {
        text_printf(&body->after,
                    " constexpr unsigned labkit_bound = labkit::first_of%s;"
                    " labkit_cuda_enter(__func__, labkit_bound);",
                    max_threads);
        mark_returns(body, token_partner(body), true);
    }
    free(max_threads);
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
    const struct token *cluster = tokens_find(tokens->first, tokens->end, " __cluster_dims__ ");
    if (cluster < tokens->end)
        token_refuse(cluster, "clusters of blocks", "Use one launch for each phase.");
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
