/* Whose a name is: the checker's, a library's or the lab's. */
#include "reserved.h"

#include "lib/pattern.h"

#include <dlfcn.h>
#include <glob.h>
#include <gnu/lib-names.h>
#include <stdlib.h>

bool is_private(const struct checker *checker, const char *name)
{
    const char *offers = checker->table->offers;
    return names_hold(&checker->symbols.defined, name) && !pattern_lists("_* wrapped_*", name) &&
           !(offers && pattern_lists(offers, name));
}

bool is_wrapped(const struct checker *checker, const char *name)
{
    char *wrapper = text_format("wrapped_%s", name);
    const bool wrapped = names_hold(&checker->symbols.defined, wrapper);
    free(wrapper);
    return wrapped;
}

/* A declaration starts at the left margin. */
bool lab_asks_for(const char *name)
{
    glob_t headers;
    struct text code = {0};
    glob("*.h", 0, NULL, &headers);
    for (size_t i = 0; i < headers.gl_pathc; i++)
        text_add_file(&code, headers.gl_pathv[i]);
    char *declaration = text_format("^([A-Za-z_]([^(]*[^A-Za-z0-9_(])?)?%s\\(", name);
    const bool asks = pattern_found(declaration, text_string(&code));
    free(declaration);
    text_free(&code);
    globfree(&headers);
    return asks;
}

bool is_librarys(const struct checker *checker, const struct symbols *tests, const char *name)
{
    if (names_hold(&checker->symbols.defined, name))
        return text_starts_with(name, "wrapped_");
    /* A search of libm goes on to libc. */
    const bool is_taken =
        names_hold(&checker->symbols.needed, name) ||
        (names_hold(&tests->needed, name) && dlsym(dlopen(LIBM_SO, RTLD_LAZY), name));
    return is_taken && !pattern_lists("_[_A-Z]*", name) && !lab_asks_for(name);
}

void add_rename(struct names *command, const char *name)
{
    char *option = text_format("--redefine-sym=%s=%s" RENAMED, name, name);
    if (!names_hold(command, option))
        names_add(command, "%s", option);
    free(option);
}
