/* What the cuda checker's filter reads from a kernel's source and from its assembly. */
#include "properties.h"

#include "checkers/cuda/filter/passes.h"

enum {
    MAX_SYMBOLS = 6,
    MAX_REFERENCES = 5,
    FILES = 3
};

struct written_symbol {
    bool is_function;
    bool is_writable;
    int reference_count;
    struct written_reference {
        int symbol; /* It may be one that is not defined. */
        int file;
        int line;
        bool is_call;
        size_t step;
    } references[MAX_REFERENCES];
    int note; /* The first number of its note, or 0 for none. */
};

static void write_function(struct text *text, struct written_symbol *function, bool is_arm)
{
    static const char *const plain[][3] = {{"movl\t%edi, -20(%rbp)", "call\t*%rax", "jle\t.L3"},
                                           {"str\tw0, [sp, 12]", "blr\tx1", "ble\t.L3"}};
    const char *call = is_arm ? "bl" : "call";
    function->reference_count = below(MAX_REFERENCES + 1);
    for (int i = 0; i < function->reference_count; i++) {
        struct written_reference *use = &function->references[i];
        use->symbol = below(MAX_SYMBOLS);
        use->file = 1 + below(FILES);
        use->line = 1 + below(999);
        use->is_call = below(2);
        text_printf(text, "\t.loc %d %d 5\n\t%s\t", use->file, use->line, call);
        use->step = text->length;
        text_printf(text, STEP_HOOK "\n.L%d:\n\t%s\n", i, ONE_OF(plain[is_arm]));
        if (use->is_call)
            text_printf(text, "\t%s\t_Z%d\n", call, use->symbol);
        else if (is_arm)
            text_printf(text, "\tadrp\tx0, _Z%d\n\tadd\tx0, x0, :lo12:_Z%d\n", use->symbol,
                        use->symbol);
        else if (below(2))
            text_printf(text, "\tmovl\t$_Z%d, %%edi\n", use->symbol);
        else
            text_printf(text, "\tmovss\t_Z%d+4(%%rip), %%xmm0\n", use->symbol);
    }
    function->note = below(2) ? 1 + below(4096) : 0;
    if (function->note > 0)
        text_printf(text, "#APP\n\t/* labkit shared %d -1 */\n#NO_APP\n", function->note);
}

static void expect_symbol(const struct symbol *read, const struct written_symbol *written)
{
    EXPECT(read->is_function == written->is_function, "%s", read->name);
    EXPECT(read->is_function || read->is_writable == written->is_writable, "%s", read->name);
    EXPECT(read->note_count == (written->note > 0), "%s", read->name);
    EXPECT(!read->notes || (strcmp(read->notes->kind, "shared") == 0 &&
                            read->notes->first == written->note && read->notes->second == -1),
           "%s", read->name);
    EXPECT(read->reference_count == (size_t)written->reference_count, "%s", read->name);
    for (int i = 0; i < written->reference_count; i++) {
        const struct reference *got = &read->references[i];
        const struct written_reference *use = &written->references[i];
        EXPECT(strlen(got->name) == 3 && got->name[2] == '0' + use->symbol &&
                   got->is_call == use->is_call && got->at.file[0] == '0' + use->file &&
                   got->at.line == use->line && got->step == (long)use->step,
               "reference %d of %s", i, read->name);
    }
}

void assembly_read_back(void)
{
    static const char *const sections[] = {".data", ".bss", ".section\t.rodata",
                                           ".section\t.data.rel.ro,\"aw\""};
    struct written_symbol symbols[MAX_SYMBOLS] = {0};
    const int count = 1 + below(MAX_SYMBOLS);
    const bool is_arm = below(2);
    struct text text = {0};
    for (int file = 1; file <= FILES; file++)
        text_printf(&text, "\t.file %d \"%d.cu\"\n", file, file);
    for (int i = 0; i < count; i++) {
        const int section = below(COUNT(sections));
        symbols[i].is_function = below(2);
        symbols[i].is_writable = section < 2;
        text_printf(&text, "\t%s\n\t.type\t_Z%d, %c%s\n_Z%d:\n",
                    symbols[i].is_function ? ".text" : sections[section], i, is_arm ? '%' : '@',
                    symbols[i].is_function ? "function" : "object", i);
        if (symbols[i].is_function) {
            write_function(&text, &symbols[i], is_arm);
            text_printf(&text, "\t.size\t_Z%d, .-_Z%d\n", i, i);
        }
    }
    const int aliased = below(count);
    text_printf(&text, "\t.set\t_Zalias,_Z%d\n.Letext0:\n\t.type\t_Z%d, @object\n", aliased, count);

    const struct assembly assembly = assembly_read(text.bytes);
    for (int i = 0; i <= count; i++) {
        const struct symbol *symbol =
            assembly_find(&assembly, (char[]){'_', 'Z', (char)('0' + i), 0});
        EXPECT((symbol != NULL) == (i < count), "symbol %d of %d", i, count);
        if (symbol)
            expect_symbol(symbol, &symbols[i]);
    }
    EXPECT(assembly_find(&assembly, "_Zalias") == &assembly.symbols[aliased], "the alias");
    for (size_t i = 0; i < assembly.count; i++) {
        free(assembly.symbols[i].references);
        free(assembly.symbols[i].notes);
    }
    free(assembly.symbols);
    text_free(&text);
}

/* All that note_accumulators adds to the code, for the caller to free. */
static char *notes_on(const char *code)
{
    const struct tokens tokens = tokens_read(code);
    const struct functions functions = find_functions(&tokens);
    note_accumulators(&functions);
    struct text notes = {0};
    for (struct token *token = tokens.first; token < tokens.end; token++)
        text_add(&notes, text_string(&token->before));
    free(functions.list);
    tokens_free(&tokens);
    return text_release(&notes);
}

/* Each of these lets nvcc keep fewer sums in registers, or hides how many it keeps. */
enum exemption {
    IN_SHARED_MEMORY,
    NO_LONG_LOOP,
    DECLARED_IN_LOOP,
    NOT_ADDED_TO,
    ELEMENTS_MAY_COINCIDE,
    PARTLY_UNROLLED,
    UNDER_A_CONDITION,
    EXEMPTIONS
};

/* A kernel with rows by columns sums, in one of many spellings. The caller frees it. */
static char *write_kernel(int rows, int columns, int exemption)
{
    static const char *const steps[] = {"j++", "++j", "j += 1"};
    static const char *const adds[] = {"+= a[i] * b[j]", "-= a[i] * b[j]",
                                       "= fmaf(a[i], b[j], sums[i][j])"};
    static const char *const long_loops[] = {"for (int s = 0; s < k; s += 8) {",
                                             "while (more()) { __syncthreads();"};
    const bool has_braces = below(2);
    char *nest = text_format("for (int i = 0; i < %d; i++)\n%s for (unsigned j = 0; j < %d; %s) %s "
                             "%s sums[i][%s] %s; %s",
                             rows,
                             exemption == PARTLY_UNROLLED ? "#pragma unroll 2\n"
                             : below(2)                   ? "#pragma unroll\n"
                                                          : "",
                             columns, ONE_OF(steps), has_braces ? "{" : "",
                             exemption == UNDER_A_CONDITION ? "if (b[j])" : "",
                             exemption == ELEMENTS_MAY_COINCIDE ? "j / 2" : "j",
                             exemption == NOT_ADDED_TO ? "= a[i] * b[j]" : ONE_OF(adds),
                             has_braces ? "}" : "");
    char *array = text_format("%sfloat sums[%d][%d];",
                              exemption == IN_SHARED_MEMORY ? "__shared__ " : "", rows, columns);
    const bool has_helper = below(2);
    char *code = text_format(
        "__device__ void add(float *a, float sums[][%d], float *b) { %s }\n"
        "__global__ void kernel(float *a, float *b, int k) { %s %s %s %s } }\n",
        columns, has_helper ? nest : "", exemption == DECLARED_IN_LOOP ? "" : array,
        exemption == NO_LONG_LOOP ? "{" : ONE_OF(long_loops),
        exemption == DECLARED_IN_LOOP ? array : "", has_helper ? "add(a, sums, b);" : nest);
    free(nest);
    free(array);
    return code;
}

void accumulators_counted(void)
{
    const int rows = 1 + below(16);
    const int columns = 1 + below(16);
    const int exemption = below(2 * EXEMPTIONS);
    char *code = write_kernel(rows, columns, exemption);
    char *notes = notes_on(code);
    char *size = text_format(") * (%d) * (%d) : 0)", columns, rows);
    EXPECT(exemption < EXEMPTIONS ? !*notes : strstr(notes, size) != NULL, "%s%s", code, notes);
    free(size);
    free(notes);
    free(code);
}

/* The filter sees a file before g++ has checked it. The sanitizers judge the rest. */
void accumulators_mutated(void)
{
    char *code = write_kernel(8, 8, EXEMPTIONS);
    char *mutant = mutate(code);
    char *notes = notes_on(mutant);
    EXPECT(!*notes || text_ends_with(notes, " }), "), "%s%s", mutant, notes);
    free(notes);
    free(mutant);
    free(code);
}
