/* Gives each variable in one of CUDA's spaces a place, and tells the model about it. */
#include "passes.h"

#define SPACES " __shared__ __constant__ __managed__ __device__ "
#define TYPE_PREFIX "labkit_type_"

struct declaration {
    struct token *first;
    struct token *keyword;
    struct token *end;      /* Its semicolon. */
    struct text alignments; /* Its alignas, which must come before its other attributes. */
    struct text attributes;
};

static struct declaration declaration_at(struct token *keyword)
{
    struct token *end = keyword;
    while (end->length > 0 && !token_is(end, ";"))
        end = token_skip(end);
    return (struct declaration){token_start_of_statement(keyword), keyword, end, {0}, {0}};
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

static const char *space_of(const struct declaration *declaration)
{
    return has(declaration, " __shared__ ")     ? "LABKIT_SHARED"
           : has(declaration, " __constant__ ") ? "LABKIT_CONSTANT"
           : has(declaration, " __managed__ ")  ? "LABKIT_MANAGED"
                                                : "LABKIT_GLOBAL";
}

static void announce(const struct declaration *declaration, struct token *name)
{
    if (!name->sides)
        follow(declaration, name, " __attribute__((unused)) const int labkit_declared_@ =");
    text_printf(&declaration->end->after, " labkit_cuda_declare(%s", space_of(declaration));
    follow(declaration, name, ", &@, sizeof @, 0, \"@\");");
}

/* The declaration is made into a typedef, and each name into a static reference to the model's
 * memory. So no constructor runs, and a goto may pass it, both as on a GPU. */
static void refer_to_static(const struct declaration *declaration, struct token *name)
{
    struct text *after = &declaration->end->after;
    text_add(&name->before, TYPE_PREFIX);
    follow(declaration, name, " struct labkit_name_@ { alignas(labkit_type_@) ");
    text_printf(after, "%s %s char first;", text_string(&declaration->alignments),
                text_string(&declaration->attributes));
    follow(declaration, name,
           " static const char *text() { return \"@\"; } };"
           " __attribute__((unused)) static constexpr labkit_type_@ &@ = labkit::variable<");
    text_add(after, space_of(declaration));
    follow(declaration, name, ", labkit_type_@, labkit_name_@>::place();");
    if (!name->sides || !has(declaration, " __shared__ "))
        return;
    char *size = text_format("sizeof(" TYPE_PREFIX "%.*s[1])", (int)name->length, name->start);
    char *identity = text_format("%ld", name->line << 16 | (name - declaration->first));
    text_printf(after, " " NOTE("shared"), size, identity);
    follow(declaration, name, " labkit_cuda_use_shared(&@);");
    free(size);
    free(identity);
}

static void mark_on_device(const struct declaration *declaration, struct token *name)
{
    name->is_on_device = true;
    if (has(declaration, " __constant__ ") && !has(declaration, " extern "))
        follow(declaration, name,
               " static_assert(sizeof @ <= 65536, \"a GPU has 64 KiB of __constant__ memory\");");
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

/* Any alignment moves to the class that names the variable, since a typedef would lose it. */
static void make_typedef(struct declaration *declaration, bool dynamic)
{
    for (struct token *token = declaration->first; token < declaration->end;
         token = token_skip(token)) {
        if (token_is_one_of(token, " __attribute__ alignas ")) {
            char *attribute = tokens_cut(token, token_skip(token + 1));
            text_add(token_is(token, "alignas") ? &declaration->alignments
                                                : &declaration->attributes,
                     attribute);
            free(attribute);
        }
    }
    remove_words(declaration, " static extern ");
    text_add(&declaration->keyword->before, "typedef");
    for_each_name(declaration, dynamic ? refer_to_dynamic : refer_to_static);
    text_free(&declaration->alignments);
    text_free(&declaration->attributes);
}

static void rewrite_shared(struct declaration *declaration, enum style style)
{
    for (struct token *token = declaration->keyword; token < declaration->end;
         token = token_skip(token))
        if (token_is(token, "="))
            token_error(token, "a __shared__ variable cannot be given a first value with ", "");
    if (token_is(declaration->end - 1, "}"))
        token_refuse(declaration->keyword, "a __shared__ union with no name", "Give it a name.");
    const bool dynamic = has(declaration, " extern ");
    if (style != STYLE_PLAIN || dynamic)
        make_typedef(declaration, dynamic);
    else if (!has(declaration, " static "))
        text_add(&declaration->keyword->before, "static");
}

/* Whether it declares only arrays, with no first values, that nothing has declared before. */
static bool is_plain_array(const struct declaration *declaration)
{
    if (!token_is(declaration->end - 1, "]") || has(declaration, " = { extern const constexpr : "))
        return false;
    for (const struct token *name = declaration->keyword; name < declaration->end; name++)
        for (const struct token *token = name - 1; token_is(name + 1, "[") && token->length > 0;
             token--)
            if (token < declaration->first && !token->sides && tokens_match(token, name) &&
                token_is_name(token))
                return false;
    return true;
}

void rewrite_variables(struct token *keyword, enum style style)
{
    struct declaration declaration = declaration_at(keyword);
    if (token_is(declaration.first, "template"))
        token_refuse(keyword, "a variable template on the device", "Declare one for each type.");
    remove_words(&declaration, SPACES);
    if (has(&declaration, " __shared__ ")) {
        rewrite_shared(&declaration, style);
    } else if (style != STYLE_PLAIN && is_plain_array(&declaration)) {
        make_typedef(&declaration, false);
    } else if (!has(&declaration, " extern ") || has(&declaration, " = ")) {
        for_each_name(&declaration, announce);
    }
    if (!keyword->sides)
        for_each_name(&declaration, mark_on_device);
}

void rewrite_static(struct token *keyword)
{
    const struct declaration declaration = declaration_at(keyword);
    if (!has(&declaration, SPACES "constexpr const ") && !find_parameters(keyword))
        rewrite_variables(keyword, STYLE_USUAL);
}
