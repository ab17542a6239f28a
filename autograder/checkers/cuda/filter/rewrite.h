/* The filter's passes, each of which turns one part of CUDA into C++. */
#ifndef LABKIT_CUDA_REWRITE_H
#define LABKIT_CUDA_REWRITE_H

#include "tokens.h"

/* Whether "<<<" starts here. */
bool is_launch(const struct token *token);
void rewrite_launches(const struct tokens *tokens);

/* The bracket that opens the parameters of the function whose declaration holds this token, before
 * its name. NULL if something else is being declared. */
struct token *find_parameters(struct token *token);

/* The brace that opens the body of the function with those parameters, or NULL. */
struct token *find_body(struct token *parameters);

/* __global__, __device__, __shared__ and the like. */
void rewrite_declarations(const struct tokens *tokens, bool inline_device_functions);

/* Stops at a call between host and device code that nvcc would refuse and g++ would not. */
void check_calls(const struct tokens *tokens);

#endif
