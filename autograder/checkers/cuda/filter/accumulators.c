/* Finds the sums that a thread must keep in registers all at once. They are the elements of a local
 * array to which each turn of a long loop adds, in inner loops that nvcc is sure to unroll:
 *
 *     for (int start = 0; start < k; start += DEPTH)       it has a barrier, or ends at a parameter
 *         for (int i = 0; i < 8; i++)                      from 0 to a constant, by 1
 *             for (int j = 0; j < 8; j++)
 *                 sums[i][j] += a[i] * b[j];               64 floats
 *
 * The inner loops may be in a function that is given the array. Whatever has another shape counts
 * for nothing, so that the total is a lower bound. g++ works out the sizes, and leaves a note. */
#include "passes.h"

#include <string.h>

enum {
    MAX_CALL_DEPTH = 4,
    /* Without a #pragma, nvcc unrolls a loop of plain arithmetic that is no longer than this. */
    MAX_TURNS_OF_LOOP = 64,
    MAX_TURNS_OF_NEST = 256,
    MAX_INNER_TURNS = 32 /* Of one within it that picks no element. */
};

/* An element that a statement adds to. */
struct update {
    struct token *name;
    struct token *end; /* After its subscripts, and any member. */
    struct token *semicolon;
};

static struct token *end_of_statement(struct token *token)
{
    if (token_is(token, "{"))
        return token_skip(token);
    if (token_is_one_of(token, " for while switch if ")) {
        struct token *end =
            end_of_statement(token_skip(token + 1 + token_is(token + 1, "constexpr")));
        return token_is(token, "if") && token_is(end, "else") ? end_of_statement(end + 1) : end;
    }
    if (token_is(token, "do"))
        token = end_of_statement(token + 1);
    while (token->length > 0 && !token_is_one_of(token, " ; } "))
        token = token_skip(token);
    return token + token_is(token, ";");
}

/* The keyword of the innermost loop or branch around the token, or NULL. */
static struct token *enclosing(const struct function *function, struct token *inner)
{
    for (struct token *token = inner - 1; token > function->body; token--)
        if (token_is_one_of(token, " for while do switch if ") && end_of_statement(token) > inner)
            return token;
    return NULL;
}

static bool mentions(const struct token *first, const struct token *end, const struct token *name)
{
    while (first < end && !tokens_match(first, name))
        first++;
    return first < end;
}

static struct token *find_parameter(const struct function *function, const struct token *name)
{
    struct token *bracket = (struct token *)function->name + 1;
    for (struct token *token = bracket; token < token_partner(bracket); token++)
        if (tokens_match(token, name) && token_is_one_of(token + 1, " , ) [ "))
            return token;
    return NULL;
}

static bool is_long_loop(const struct function *function, struct token *loop)
{
    if (!token_is_one_of(loop, " for while do "))
        return false;
    struct token *end = end_of_statement(loop);
    if (tokens_find(loop, end, " __syncthreads sync ") < end)
        return true;
    struct token *test = token_is(loop, "for") ? tokens_find(loop, end, " ; ") + 1 : loop + 1;
    for (; !token_is_one_of(test, " ; { ") && test < end; test++)
        if (token_is_name(test) && token_is(test - 1, "<") && find_parameter(function, test))
            return true;
    return false;
}

/* The first mention of a name in a body, if that declares a thread's own array. */
static struct token *find_local_array(const struct function *function, struct token *use)
{
    struct token *name = use - 1;
    while (name > function->body &&
           !(tokens_match(name, use) && token_is(name + 1, "[") &&
             ((token_is_name(name - 1) && !token_is_one_of(name - 1, " else return do ")) ||
              (token_is(name - 1, ",") && token_is_name(token_start_of_statement(name) + 1)))))
        name--;
    const char *others = " __shared__ static extern volatile ";
    return name > function->body &&
                   tokens_find(token_start_of_statement(name), name, others) == name
               ? name
               : NULL;
}

static struct token *nth_argument(struct token *bracket, const struct token *until, size_t *number)
{
    size_t count = 0;
    struct token *start = bracket + 1;
    for (struct token *token = start; token < until && count != *number; token = token_skip(token))
        if (token_is(token, ",")) {
            start = token + 1;
            count++;
        }
    *number = count;
    return start;
}

/* Whether the array that `use` names is a thread's own, and lasts through a long loop around
 * `inner`, here or in every caller. */
static bool is_carried(const struct functions *functions, const struct function *function,
                       struct token *use, struct token *inner, bool in_loop, int depth)
{
    const struct token *local = find_local_array(function, use);
    for (struct token *loop = inner;
         (loop = enclosing(function, loop)) && (!local || loop > local);)
        in_loop = in_loop || is_long_loop(function, loop);
    const struct token *parameter = find_parameter(function, use);
    if (local || !parameter || depth == MAX_CALL_DEPTH)
        return local && in_loop;

    size_t place = SIZE_MAX;
    nth_argument((struct token *)function->name + 1, parameter, &place);
    bool is_called = false;
    for (const struct function *caller = functions->list;
         caller < functions->list + functions->count; caller++) {
        for (struct token *call = caller->body; call && call < token_partner(caller->body);
             call++) {
            if (!tokens_match(call, function->name) || !token_is(next_part(call), "("))
                continue;
            struct token *bracket = next_part(call);
            size_t found = place;
            struct token *argument = nth_argument(bracket, token_partner(bracket), &found);
            if (found != place || !token_is_one_of(argument + 1, " , ) ") ||
                !is_carried(functions, caller, argument, call, in_loop, depth + 1))
                return false;
            is_called = true;
        }
    }
    return is_called;
}

static bool read_update(struct token *name, struct update *update)
{
    if (!token_is_name(name) || !token_is(name + 1, "[") || !token_is_one_of(name - 1, " ; { } ) "))
        return false;
    struct token *end = name + 1;
    while (token_is(end, "["))
        end = token_skip(end);
    end += token_is(end, ".") ? 2 : 0;
    *update = (struct update){name, end, end_of_statement(name) - 1};
    if (token_is_one_of(end, " + - ") && token_is(end + 1, "="))
        return true;
    for (struct token *again = end; token_is(end, "=") && again < update->semicolon; again++) {
        long same = 0;
        while (name + same < end && tokens_match(name + same, again + same))
            same++;
        if (name + same == end)
            return true;
    }
    return false;
}

/* The bound of `for (TYPE counter = 0; counter < BOUND; counter++)`, or NULL. */
static struct token *bound_of(struct token *loop, const struct token **counter)
{
    if (!token_is(loop, "for"))
        return NULL;
    struct token *end = token_partner(loop + 1);
    struct token *test = tokens_find(loop, end, " ; ") + 1;
    struct token *step = tokens_find(test, end, " ; ") + 1;
    *counter = test;
    if (step > end || !tokens_match(test - 4, test) || !token_is_one_of(test - 2, " 0 0u 0U ") ||
        !token_is(test + 1, "<") || token_is(test + 2, "=") ||
        tokens_find(test + 2, step, " & | < > ? , ") < step)
        return NULL;
    const bool counts_up =
        end == step + 3 ? token_is(step + 1, "+")
                        : end == step + 4 && token_is(step + 1, "+") && token_is(step + 3, "1");
    return counts_up ? test + 2 : NULL;
}

static bool is_plain_arithmetic(struct token *loop)
{
    const struct token *end = end_of_statement(loop);
    for (struct token *token = loop; token < end;) {
        const bool is_call = token_is_name(token) && token_is(token + 1, "(") &&
                             !token_is_one_of(token, " for fma fmaf ");
        if (is_call || token_is_one_of(token, " / % ? "))
            return false;
        token = token_is(token - 1, "for") || token_is(token, "[") ? token_skip(token) : token + 1;
    }
    return true;
}

/* Whether what is added depends on the counter. Sums that are equal could be merged. */
static bool adds_by(const struct update *update, const struct token *counter)
{
    const struct token *token = update->end;
    while (token < update->semicolon && !tokens_match(token, counter))
        token += tokens_match(token, update->name) ? update->end - update->name : 1;
    return token < update->semicolon;
}

/* Adds an expression for the bytes that the statement's loops go through, and returns the outermost
 * of those loops. NULL if the elements may not all differ, or the loops may not be unrolled. */
static struct token *measure(const struct function *function, const struct update *update,
                             struct text *bytes)
{
    if (tokens_find(update->name, update->end, " / % ? ^ & > ") < update->end)
        return NULL;
    struct text turns = {0};
    struct text conditions = {0};
    size_t needed = 0; /* The conditions of loops outside the outermost are not. */
    struct names counters = {0};
    struct token *outermost = NULL;
    struct token *loop = update->name;
    for (const struct token *counter; (loop = enclosing(function, loop));) {
        struct token *bound = bound_of(loop, &counter);
        const bool picks = bound && mentions(update->name, update->end, counter);
        const bool is_asked = loop->unrolling == UNROLL_FULLY;
        if (!bound || loop->unrolling == UNROLL_PARTLY || (picks && !adds_by(update, counter)) ||
            (!is_asked && !is_plain_arithmetic(loop)))
            break;
        char *text = tokens_text(bound, tokens_find(bound, update->name, " ; "));
        text_printf(&conditions, " && __builtin_constant_p(%s)", text);
        if (picks)
            text_printf(&turns, " * (%s)", text);
        if (!is_asked)
            text_printf(&conditions, " && (%s) <= %d && 1%s <= %d", text,
                        picks ? MAX_TURNS_OF_LOOP : MAX_INNER_TURNS, text_string(&turns),
                        MAX_TURNS_OF_NEST);
        free(text);
        if (picks) {
            names_add(&counters, "%.*s", (int)counter->length, counter->start);
            needed = conditions.length;
            outermost = loop;
        }
    }
    conditions.length = needed;
    text_add(&conditions, "");
    size_t terms = 0; /* Each counter needs a subscript or a factor of its own. */
    for (const struct token *token = update->name + 1; token < update->end; token++) {
        char *word = tokens_text(token, token + 1);
        if (token_is_name(token) && !token_is(token - 1, ".") && !names_hold(&counters, word))
            text_printf(&conditions, " && __builtin_constant_p(%s)", word);
        terms += token_is_one_of(token, " [ * ");
        free(word);
    }
    char *element = tokens_text(update->name, update->end);
    outermost = terms >= counters.count ? outermost : NULL;
    if (outermost)
        text_printf(bytes, " + (true%s ? sizeof(%s)%s : 0)", conditions.bytes, element,
                    turns.bytes);
    free(element);
    text_free(&turns);
    text_free(&conditions);
    names_free(&counters);
    return outermost;
}

static void note_function(const struct functions *functions, const struct function *function)
{
    struct text total = {0};
    struct names counted = {0};
    const struct token *block = NULL; /* Sums in one block are added up. */
    const struct token *end = token_partner(function->body);
    for (struct token *token = function->body; token < end; token++) {
        struct update update;
        if (token_is_one_of(token, " { } for ")) {
            text_free(&total);
            names_free(&counted);
        }
        if (!read_update(token, &update))
            continue;
        if (block != enclosing(function, token)) {
            text_free(&total);
            names_free(&counted);
        }
        block = enclosing(function, token);
        char *key = text_format("%.*s %.*s", (int)token->length, token->start,
                                (int)update.end[-1].length, update.end[-1].start);
        struct text bytes = {0};
        struct token *loop = measure(function, &update, &bytes);
        if (loop && !names_hold(&counted, key) &&
            is_carried(functions, function, token, loop, false, 0)) {
            names_add(&counted, "%s", key);
            text_add(&total, bytes.bytes);
            text_printf(&token->before,
                        "({ constexpr long labkit_bytes = 0%s; " NOTE("accumulators") " }), ",
                        total.bytes, "labkit_bytes", "0");
        }
        text_free(&bytes);
        free(key);
    }
    text_free(&total);
    names_free(&counted);
}

void note_accumulators(const struct functions *functions)
{
    for (size_t i = 0; i < functions->count; i++)
        if (functions->list[i].body && !(functions->list[i].sides & HOST))
            note_function(functions, &functions->list[i]);
}
