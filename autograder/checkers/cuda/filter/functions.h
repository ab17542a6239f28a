/* The program's functions, and the side on which each runs. */
#ifndef LABKIT_CUDA_FUNCTIONS_H
#define LABKIT_CUDA_FUNCTIONS_H

#include "tokens.h"

enum side {
    HOST = 1,
    DEVICE = 2,
    KERNEL = 4,
    ONLY_CONSTEXPR = 8 /* With HOST and DEVICE: the GPU may have its value, but cannot call it. */
};

struct function {
    const struct token *name; /* For an operator, its last token. */
    struct token *body;       /* NULL for a declaration. */
    int sides;
};

struct functions {
    struct function *list; /* For the caller to free. */
    size_t count;
};

/* Also sets `sides` in each token of a function's parameters and body. */
struct functions find_functions(const struct tokens *tokens);

/* The bracket that opens the parameters of the function whose declaration holds this token, before
 * its name. NULL if something else is being declared. */
struct token *find_parameters(struct token *token);

/* The brace that opens the body of the function with those parameters, or NULL. */
struct token *find_body(struct token *parameters);

/* Whether this __device__ or __host__ belongs to a lambda. */
bool is_in_lambda_head(const struct token *keyword);

#define WITH_BRACKETS " __attribute__ alignas decltype __launch_bounds__ __maxnreg__ "

/* The next token of a declaration that is not within an attribute or a template's arguments. */
struct token *next_part(struct token *token);

#endif
