/* Gives each variable in one of CUDA's spaces a place, and tells the model about it. */
#include "passes.h"

#include <stdlib.h>

#define SPACES " __shared__ __constant__ __managed__ __device__ "
#define TYPE_PREFIX "labkit_type_"

/* Far enough apart that running off the end of one variable does not land in the next. */
#define SPACED " __attribute__((aligned(65536))) "

struct declaration {
    struct token *first;
    struct token *keyword;
    struct token *end; /* Its semicolon. */
};

static struct declaration declaration_at(struct token *keyword)
{
    struct token *end = keyword;
    while (end->length > 0 && !token_is(end, ";"))
        end = token_skip(end);
    return (struct declaration){token_start_of_statement(keyword), keyword, end};
}

static bool has(const struct declaration *declaration, const char *words)
{
    return tokens_find(declaration->first, declaration->end, words) < declaration->end;
}

static void remove_words(const struct declaration *declaration, const char *words)
{
    for (struct token *token = declaration->first; token < declaration->end; token++)
        token->removed = token->removed || token_is_one_of(token, words);
}

/* Adds code after the declaration, with the variable's name in place of each @. */
static void follow(const struct declaration *declaration, const struct token *name,
                   const char *code)
{
    for (; *code; code++)
        text_add_bytes(&declaration->end->after, *code == '@' ? name->start : code,
                       *code == '@' ? name->length : 1);
}

static void announce(const struct declaration *declaration, struct token *name)
{
    if (!name->sides)
        follow(declaration, name, " __attribute__((unused)) const int labkit_declared_@ =");
    follow(declaration, name,
           has(declaration, " __constant__ ")  ? " labkit_cuda_declare(LABKIT_CONSTANT"
           : has(declaration, " __managed__ ") ? " labkit_cuda_declare(LABKIT_MANAGED"
                                               : " labkit_cuda_declare(LABKIT_GLOBAL");
    follow(declaration, name, ", &@, sizeof @, \"@\");");
}

/* A shared declaration is made into a typedef, and each name into a static reference to the model's
 * memory. So no constructor runs, and a goto may pass it, both as on a GPU. */
static void refer_to_static(const struct declaration *declaration, struct token *name)
{
    text_add(&name->before, TYPE_PREFIX);
    follow(declaration, name,
           " struct labkit_name_@ { static const char *text() { return \"@\"; } };"
           " __attribute__((unused)) static constexpr labkit_type_@ &@ ="
           " labkit::shared<labkit_type_@, labkit_name_@>::place();");
    if (name->sides)
        follow(declaration, name, " labkit_cuda_use_shared(&@);");
}

/* Whether an earlier extern __shared__ in the same scope has that name. */
static bool is_repeated(struct token *name)
{
    for (struct token *token = name - 1; token->length > 0 && !token_is(token, "{"); token--) {
        if (token_is(token, "}"))
            token = token_partner(token);
        else if (tokens_match(token, name) && token->before.length > 0)
            return true;
    }
    return false;
}

static void refer_to_dynamic(const struct declaration *declaration, struct token *name)
{
    text_add(&name->before, TYPE_PREFIX);
    if (!is_repeated(name))
        follow(declaration, name,
               " __attribute__((unused)) static labkit_type_@ &@ ="
               " *(labkit_type_@ *)labkit_cuda_dynamic_shared;");
}

static void for_each_name(const struct declaration *declaration,
                          void (*act)(const struct declaration *, struct token *))
{
    struct token *name = NULL;
    bool named = false;
    for (struct token *token = declaration->keyword + 1; token <= declaration->end;
         token = next_part(token)) {
        if (token_is(token, "(") && token_is(token + 1, "*") && !named)
            name = token + 2;
        else if (token_is_name(token) && !token_is_one_of(token, WITH_BRACKETS) && !named)
            name = token;
        named = named || token_is_one_of(token, " [ = ");
        if (name && (token == declaration->end || token_is(token, ","))) {
            act(declaration, name);
            named = false;
        }
        if (token == declaration->end)
            break;
    }
}

static void rewrite_shared(const struct declaration *declaration, enum style style)
{
    for (struct token *token = declaration->first; token < declaration->end;
         token = token_skip(token)) {
        if (token_is(token, "=") && token > declaration->keyword)
            token_error(token, "a __shared__ variable cannot be given a first value with ", "");
        if (token_is_one_of(token, " __attribute__ alignas ")) /* The model aligns them all. */
            free(tokens_cut(token, token_skip(token + 1)));
    }
    if (token_is(declaration->end - 1, "}"))
        token_refuse(declaration->keyword, "a __shared__ union with no name", "Give it a name.");
    const bool dynamic = has(declaration, " extern ");
    const bool plain = style == STYLE_PLAIN && !dynamic;
    remove_words(declaration, " static extern ");
    text_add(&declaration->keyword->before, plain ? "static" : "typedef");
    if (!plain)
        for_each_name(declaration, dynamic ? refer_to_dynamic : refer_to_static);
}

void rewrite_variables(struct token *keyword, enum style style)
{
    const struct declaration declaration = declaration_at(keyword);
    if (token_is(declaration.first, "template"))
        token_refuse(keyword, "a variable template on the device", "Declare one for each type.");
    remove_words(&declaration, SPACES);
    if (has(&declaration, " __shared__ ")) {
        rewrite_shared(&declaration, style);
    } else if (!has(&declaration, " extern ") || has(&declaration, " = ")) {
        text_add(&keyword->before, SPACED);
        for_each_name(&declaration, announce);
    }
}

void rewrite_static(struct token *keyword)
{
    const struct declaration declaration = declaration_at(keyword);
    if (!has(&declaration, SPACES "constexpr const ") && !find_parameters(keyword))
        rewrite_variables(keyword, STYLE_USUAL);
}
