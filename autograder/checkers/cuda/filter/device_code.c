/* Follows the calls from each kernel and __device__ function, and stops where nvcc would: at a
 * function or a variable that only the host has. */
#include "passes.h"

#include "lib/pattern.h"

#include <stdint.h>
#include <string.h>

/* These also have a form that ends in f. */
#define MATHEMATICS                                                                                \
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 "  \
    "expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb j0 j1 jn ldexp lgamma llrint "     \
    "llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder "   \
    "remquo rint round scalbln scalbn sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn"

/* These take any mixture of types. */
#define GENERIC_MATHEMATICS "pow copysign isnan isinf isfinite signbit abs labs llabs"

/* g++ turns some calls of printf into the next two. calls.c refuses those that are written so. */
#define REST_OF_LIBRARY                                                                            \
    "printf puts putchar memcpy memset malloc free clock move forward initializer_list _Unwind_* " \
    "labkit_*"

#define VISITED SIZE_MAX

enum {
    NEARBY_LINES = 8
};

struct search {
    const struct assembly *assembly;
    const struct tokens *tokens;
    FILE *file;
};

/* Of a mangled name, the last identifier before any template arguments: "min" for std::min<int>,
 * and "vector" for its members. Empty for an operator. The caller frees it. */
static char *plain_name(const char *name)
{
    if (!text_starts_with(name, "_Z"))
        return text_format("%s", name);
    const bool is_nested = name[2] == 'N';
    const char *at = name + 2 + strspn(name + 2, "NKL");
    at += text_starts_with(at, "St") ? 2 : 0;
    const char *last = "";
    long length = 0;
    while (*at >= '1' && *at <= '9' && (is_nested || length == 0)) {
        char *start;
        length = strtol(at, &start, 10);
        last = start;
        at = last + length + (last[length] == 'L');
    }
    return text_format("%.*s", (int)length, last);
}

/* The first of the line's tokens, or NULL for a line of a library. */
static const struct token *line_at(const struct tokens *tokens, struct position at)
{
    for (const struct token *token = tokens->first; at.file && token < tokens->end; token++)
        if (token->line == at.line && token_is_in_file(token, at.file))
            return token;
    return NULL;
}

/* Whether any of the line is in a function that only the GPU runs. */
static bool is_device_line(const struct token *first)
{
    for (const struct token *token = first; token && token->line == first->line; token++)
        if (token->sides && !(token->sides & HOST))
            return true;
    return false;
}

/* The sides of the function of that name which starts on the line. 0 if that cannot be told. */
static int sides_of_definition(const struct token *first, const char *name)
{
    int named = 0;
    int all = 0;
    for (const struct token *token = first; token && token->line == first->line; token++) {
        named |= !token->sides && token_is(token, name) ? token[1].sides : 0;
        all |= token->sides;
    }
    return named ? named : all & ONLY_CONSTEXPR && is_device_line(first) ? 0 : all;
}

static bool is_ours(struct position at)
{
    return at.file && strstr(at.file, "checkers/cuda/include/");
}

/* The C++ library has a template for arguments that are not all float or all double. */
static bool is_in_device_library(const char *name, const char *mangled, bool *is_mistyped)
{
    char *stem = text_format("%.*s", (int)strlen(name) - text_ends_with(name, "f"), name);
    const bool is_mathematics =
        pattern_lists(MATHEMATICS, name) || pattern_lists(MATHEMATICS, stem);
    free(stem);
    if (pattern_lists(GENERIC_MATHEMATICS " " REST_OF_LIBRARY, name) ||
        pattern_lists("_Zn[wa]* _Zd[la]*", mangled))
        return true;
    *is_mistyped = is_mathematics && strstr(mangled, name)[strlen(name)] == 'I';
    return is_mathematics && !*is_mistyped;
}

/* Why the GPU cannot make the call, for the caller to free; or NULL. */
static char *judge_call(const struct search *search, const struct reference *use,
                        const struct symbol *callee)
{
    const struct token *definition = callee ? line_at(search->tokens, callee->at) : NULL;
    const bool is_standard = pattern_lists("_ZS* _ZNS* _ZNKS* _ZN9__gnu* _ZNK9__gnu*", use->name);
    char *name = plain_name(use->name);
    char *words = NULL;
    bool is_mistyped = false;
    if (definition) {
        const int sides = sides_of_definition(definition, name);
        if (sides == HOST || sides & ONLY_CONSTEXPR)
            words = explain_host_function(*name ? name : "that this line uses", sides);
    } else if ((callee && is_ours(callee->at)) ||
               is_in_device_library(name, use->name, &is_mistyped)) {
        words = NULL;
    } else if (callee || is_standard || !text_starts_with(use->name, "_Z")) {
        char *full = text_format("%s%s%s", is_standard ? "std::" : "", name,
                                 is_mistyped ? ", for these types" : "");
        words = explain_host_function(full, 0);
        free(full);
    } else {
        words = text_format("the GPU cannot call %s, which is defined in another file.\nPut its "
                            "definition in a header, with __device__ in front.",
                            name);
    }
    free(name);
    return words;
}

/* In a __host__ __device__ function nvcc only warns, and compiles the call as if it were never
 * reached. So there it is a fault to reach it, unless it may have become a constant. */
static bool check_call(const struct search *search, const struct token *line,
                       const struct reference *use, const struct symbol *callee)
{
    static const char trap[sizeof STEP_HOOK] = "labkit_cuda_reaches_host";
    char *words = judge_call(search, use, callee);
    if (!words)
        return true;
    if (is_device_line(line))
        line_error(line, "%s", words);
    if (!strstr(words, "constexpr") && !strstr(words, "numeric_limits")) {
        line_warning(line, words);
        if (use->step > 0 && fseek(search->file, use->step, SEEK_SET) == 0)
            fputs(trap, search->file);
    }
    free(words);
    return false;
}

/* A constant number may be used, since only its value is needed. */
static void check_variable(const struct search *search, const struct token *line,
                           const struct reference *use, const struct symbol *variable)
{
    char *name = plain_name(use->name);
    const struct token *named = NULL;
    for (const struct token *token = search->tokens->first; token < search->tokens->end; token++) {
        if (!token_is(token, name))
            continue;
        if (token->is_on_device) {
            named = NULL;
            break;
        }
        if (token->sides & (DEVICE | KERNEL) && labs(token->line - line->line) <= NEARBY_LINES &&
            token_is_in_file(token, use->at.file) &&
            (!named || labs(token->line - line->line) < labs(named->line - line->line)))
            named = token;
    }
    if (named && !variable && pattern_lists("cout cerr clog cin", name))
        line_error(named, "the GPU cannot use std::%s.\nUse printf.", name);
    if (named && variable && variable->is_writable)
        line_error(
            named,
            "the GPU cannot use the host variable %s.\nIf it is a number that never changes, "
            "make it const. Otherwise pass it to the kernel\nas a parameter, or declare it "
            "__constant__ or __device__ and set it with cudaMemcpyToSymbol.",
            name);
    if (named && variable && token_is(named + 1, "["))
        line_error(named,
                   "the GPU cannot use the host array %s, even though it is const.\nDeclare it "
                   "__constant__, or inside the function that uses it.",
                   name);
    free(name);
}

static void follow_calls(const struct search *search, struct symbol *function)
{
    function->visit = VISITED;
    for (size_t i = 0; i < function->reference_count; i++) {
        const struct reference *use = &function->references[i];
        struct symbol *target = assembly_find(search->assembly, use->name);
        const struct token *line = line_at(search->tokens, use->at);
        const bool is_function = target ? target->is_function : use->is_call;
        if (line && is_function && !check_call(search, line, use, target))
            continue;
        if (line && !is_function && !pattern_lists("_ZZ* _ZN6labkit*", use->name))
            check_variable(search, line, use, target);
        if (target && is_function && target->visit != VISITED &&
            (is_ours(target->at) || line_at(search->tokens, target->at)))
            follow_calls(search, target);
    }
}

void check_device_code(const struct assembly *assembly, const struct tokens *tokens, FILE *file)
{
    for (size_t i = 0; i < assembly->count; i++) {
        struct symbol *symbol = &assembly->symbols[i];
        const struct token *line = line_at(tokens, symbol->at);
        char *name = plain_name(symbol->name);
        const int sides = sides_of_definition(line, name);
        if ((sides == KERNEL || sides == DEVICE) && symbol->visit != VISITED &&
            !pattern_lists("_GLOBAL__* _sub_[ID]_* __static_init*", name))
            follow_calls(&(struct search){assembly, tokens, file}, symbol);
        free(name);
    }
}
