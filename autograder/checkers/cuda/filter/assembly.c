/* Reads the assembly of unoptimised code, for x86-64 or AArch64. */
#include "assembly.h"

#include "lib/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

struct scanner {
    const char *text;
    long step;
    struct assembly assembly;
    const char **files; /* By number. */
    size_t file_count;
    struct position at;
    bool is_writable;
    bool in_function; /* The last symbol. */
};

static char *after(char *line, const char *start)
{
    return text_starts_with(line, start) ? line + strlen(start) : NULL;
}

static char *cut_name(char *name)
{
    name[strspn(name, NAME_LETTERS)] = '\0';
    return name;
}

static void add_symbol(struct scanner *scanner, struct symbol symbol)
{
    struct assembly *assembly = &scanner->assembly;
    assembly->symbols = resize_array(assembly->symbols, assembly->count + 1, sizeof symbol);
    assembly->symbols[assembly->count++] = symbol;
}

static struct symbol *last_symbol(const struct scanner *scanner)
{
    return &scanner->assembly.symbols[scanner->assembly.count - 1];
}

static void read_file_name(struct scanner *scanner, char *rest)
{
    const size_t number = strtoul(rest, &rest, 10);
    char *quote = strchr(rest, '"');
    if (number == 0 || !quote)
        return;
    if (number >= scanner->file_count) {
        scanner->file_count = number + 1;
        scanner->files = resize_array(scanner->files, number + 1, sizeof *scanner->files);
    }
    scanner->files[number] = quote + 1;
}

static void read_position(struct scanner *scanner, char *rest)
{
    const size_t number = strtoul(rest, &rest, 10);
    if (number == 0 || number >= scanner->file_count)
        return;
    scanner->at = (struct position){scanner->files[number], strtol(rest, NULL, 10)};
    if (scanner->in_function && !last_symbol(scanner)->at.file)
        last_symbol(scanner)->at = scanner->at;
}

static void read_note(struct symbol *function, char *kind)
{
    char *rest = kind + strlen(cut_name(kind)) + 1;
    const long first = strtol(rest, &rest, 10);
    function->notes = resize_array(function->notes, function->note_count + 1, sizeof(struct note));
    function->notes[function->note_count++] = (struct note){kind, first, strtol(rest, NULL, 10)};
}

/* On x86-64 every register has a % in front. On AArch64, every address has a part with :lo12:. */
static char *find_address(char *operands)
{
    char *low_part = strstr(operands, ":lo12:");
    if (low_part || !strchr(operands, '%'))
        return low_part ? low_part + strlen(":lo12:") : NULL;
    for (char *at = operands; *at; at++)
        if ((isalpha((unsigned char)*at) || *at == '_') && strchr(" \t$+", at[-1]))
            return at;
    return NULL;
}

static void read_instruction(struct scanner *scanner, struct symbol *function, char *line)
{
    char *operands = line + strcspn(line, " \t");
    const bool is_call = text_starts_with(line, "call\t") || text_starts_with(line, "bl\t");
    char *name = is_call ? operands + 1 : find_address(operands);
    if (name && text_starts_with(name, STEP_HOOK))
        scanner->step = name - scanner->text;
    if (!name || !scanner->at.file || *name == '*' || text_starts_with(name, "__"))
        return;
    function->references =
        resize_array(function->references, function->reference_count + 1, sizeof(struct reference));
    function->references[function->reference_count++] =
        (struct reference){cut_name(name), scanner->at, is_call, scanner->step};
}

static void read_directive(struct scanner *scanner, char *line)
{
    char *rest;
    if ((rest = after(line, ".loc "))) {
        read_position(scanner, rest);
    } else if ((rest = after(line, ".file "))) {
        read_file_name(scanner, rest);
    } else if ((rest = after(line, ".type\t"))) {
        scanner->in_function = text_ends_with(rest, "function");
        add_symbol(scanner, (struct symbol){.name = cut_name(rest),
                                            .is_function = scanner->in_function,
                                            .is_writable = scanner->is_writable});
    } else if ((rest = after(line, ".size\t")) && strstr(rest, ", .-")) {
        scanner->in_function = false;
    } else if ((rest = after(line, ".comm\t"))) {
        add_symbol(scanner, (struct symbol){.name = cut_name(rest), .is_writable = true});
    } else if (text_starts_with(line, ".set\t_Z") && (rest = strchr(line, ','))) {
        add_symbol(scanner, (struct symbol){.name = cut_name(after(line, ".set\t")),
                                            .alias_of = cut_name(rest + 1)});
    } else if ((rest = after(line, ".section\t")) || text_starts_with(line, ".data") ||
               text_starts_with(line, ".bss")) {
        scanner->is_writable = !rest || (!strstr(rest, ".rodata") && !strstr(rest, ".rel.ro"));
    }
}

struct assembly assembly_read(char *text)
{
    struct scanner scanner = {.text = text};
    for (char *line; (line = strsep(&text, "\n")) && !text_starts_with(line, ".Letext");) {
        if (*line++ != '\t')
            continue;
        if (*line == '.')
            read_directive(&scanner, line);
        else if (scanner.in_function && text_starts_with(line, "/* labkit "))
            read_note(last_symbol(&scanner), after(line, "/* labkit "));
        else if (scanner.in_function)
            read_instruction(&scanner, last_symbol(&scanner), line);
    }
    free(scanner.files);
    return scanner.assembly;
}

struct symbol *assembly_find(const struct assembly *assembly, const char *name)
{
    for (struct symbol *symbol = assembly->symbols; symbol < assembly->symbols + assembly->count;
         symbol++)
        if (strcmp(symbol->name, name) == 0)
            return symbol->alias_of ? assembly_find(assembly, symbol->alias_of) : symbol;
    return NULL;
}
