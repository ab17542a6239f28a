/* Cuts a Python script into the cells of a notebook. */
#include "notebook.h"

#include "grader/base/json.h"

#include <err.h>
#include <string.h>

#define CELL_MARK "# %%"

static const char *next_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

/* Reads the cell whose mark is at *line, and moves on to the next. */
static json_t *read_cell(const char **line)
{
    const bool is_markdown = text_starts_with(*line, CELL_MARK " [markdown]");
    AUTO_TEXT source = {0};
    for (*line = next_line(*line); **line && !text_starts_with(*line, CELL_MARK);
         *line = next_line(*line)) {
        const char *start = *line;
        if (is_markdown && *start == '#')
            start += start[1] == ' ' ? 2 : 1;
        text_add_bytes(&source, start, (size_t)(next_line(start) - start));
    }
    size_t length = source.length;
    while (length > 0 && source.bytes[length - 1] == '\n')
        length--;
    if (is_markdown)
        return json_pack("{ss s{} ss%}", "cell_type", "markdown", "metadata", "source",
                         text_string(&source), length);
    return json_pack("{ss s{} sn s[] ss%}", "cell_type", "code", "metadata", "execution_count",
                     "outputs", "source", text_string(&source), length);
}

void notebook_add(struct text *notebook, const char *script)
{
    json_t *cells = json_array();
    for (const char *line = script; *line;)
        if (json_array_append_new(cells, read_cell(&line)) != 0)
            errx(2, "a cell of the notebook is not UTF-8");
    json_auto_t *whole =
        json_pack("{si si s{ss s{ss} s{ss ss}} so}", "nbformat", 4, "nbformat_minor", 4, "metadata",
                  "accelerator", "GPU", "colab", "gpuType", "T4", "kernelspec", "name", "python3",
                  "display_name", "Python 3", "cells", cells);
    AUTO_FREE char *words = json_dumps(whole, JSON_INDENT(1) | JSON_SORT_KEYS);
    text_printf(notebook, "%s\n", words);
}
