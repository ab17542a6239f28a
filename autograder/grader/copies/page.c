/* The page of copies. It is written out comparison by comparison. */
#include "page.h"

#include "grader/base/html.h"

#include <string.h>

/* So that a browser can open it, the page has lines for only so many comparisons. */
enum {
    MAX_SHOWN_IN_GROUP = 100,
    MAX_SHOWN = 500
};

static const char style[] =
    "<style>body{max-width:100rem}summary>span:first-child{flex:1}\n"
    ".pair{display:grid;grid-template-columns:1fr 1fr;gap:0 1rem}.pair>div{min-width:0}\n"
    ".pair pre{max-height:none;font-size:.8rem;white-space:pre-wrap}\n"
    "pre i{color:#888;font-style:normal;user-select:none}mark{background:#fc05;color:inherit}\n"
    "</style>\n";

struct page {
    FILE *file;
    struct text text;
    size_t shown;
};

static void flush(struct page *page)
{
    fwrite(text_string(&page->text), 1, page->text.length, page->file);
    text_free(&page->text);
}

static void add_author(struct text *text, const struct scanned *scanned, size_t number)
{
    if (number == scanned->corpus->count) {
        text_add(text, scanned->material == MATERIAL_CODE ? "the reference" : "the marking guide");
        return;
    }
    const struct author *author = &scanned->corpus->authors[number];
    html_add(text, "", author->student, "");
    if (*author->name)
        html_add(text, " (", author->name, ")");
}

static bool counts(const struct token *token)
{
    return token->is_own && token->is_matched;
}

static bool has_match(const struct document *document)
{
    for (size_t i = 0; i < document->count; i++)
        if (counts(&document->tokens[i]))
            return true;
    return false;
}

static void add_file(struct text *text, const struct scanned *scanned, size_t author, size_t file)
{
    const char *name = scanned->corpus->files[scanned->material].items[file];
    const struct document *document = &scanned_work(scanned, author)[file];
    html_add(text, "<div><h4>", name, " of ");
    add_author(text, scanned, author);
    text_add(text, "</h4><pre>");
    AUTO_TEXT contents = corpus_read(scanned->corpus, author, name);
    char *rest = contents.bytes;
    size_t next = 0;
    for (unsigned number = 1; rest && *rest; number++) {
        const char *line = strsep(&rest, "\n");
        bool is_marked = false;
        for (; next < document->count && document->tokens[next].line <= number; next++)
            is_marked |= counts(&document->tokens[next]);
        text_printf(text, "<i>%3u</i> ", number);
        html_add(text, is_marked ? "<mark>" : "", line, is_marked ? "</mark>\n" : "\n");
    }
    text_add(text, "</pre></div>\n");
}

static void add_lines(struct text *text, const struct scanned *scanned, const struct link *link)
{
    struct document *work = scanned_work(scanned, link->author);
    matching_compare(scanned->material, work, scanned_work(scanned, link->other), scanned->files);
    for (size_t file = 0; file < scanned->files; file++) {
        if (!has_match(&work[file]))
            continue;
        text_add(text, "<div class=pair>\n");
        add_file(text, scanned, link->author, file);
        add_file(text, scanned, link->other, file);
        text_add(text, "</div>\n");
    }
}

static void write_group(struct page *page, const struct scanned *scanned, const struct group *group)
{
    struct text *text = &page->text;
    text_printf(text, "<h3>%zu student%s whose %s</h3>\n", group->member_count,
                group->member_count == 1 ? "" : "s", group_title(group, scanned->material));
    for (size_t i = 0; i < group->link_count; i++) {
        text_add(text, "<details><summary><span>");
        add_author(text, scanned, group->links[i].author);
        text_add(text, " and ");
        add_author(text, scanned, group->links[i].other);
        text_printf(text, "</span><span class=number>%zu%%</span></summary><div>\n",
                    group->links[i].percent);
        if (i < MAX_SHOWN_IN_GROUP && page->shown++ < MAX_SHOWN)
            add_lines(text, scanned, &group->links[i]);
        else
            text_add(text, "<p>The page has no room for more lines. The files are in handins/.\n");
        text_add(text, "</div></details>\n");
        flush(page);
    }
}

static void write_section(struct page *page, const struct scanned *scanned,
                          const struct groups *groups, enum likeness likeness)
{
    size_t count = 0;
    for (enum material material = 0; material < MATERIAL_COUNT; material++) {
        for (size_t i = 0; i < groups[material].count; i++) {
            if (groups[material].items[i].likeness != likeness)
                continue;
            write_group(page, &scanned[material], &groups[material].items[i]);
            count++;
        }
    }
    if (count == 0)
        text_add(&page->text, "<p class=passed>None.</p>\n");
}

void copies_page_write(const char *path, const struct scanned *scanned, const struct groups *groups)
{
    struct page page = {.file = files_start(path)};
    AUTO_FREE char *title = text_format("%s: possible copies", scanned->corpus->lab);
    html_start(&page.text, FOR_STAFF, title, HTML_IMAGES);
    text_printf(&page.text,
                "%s<p>For staff only: this page shows the solution and students' work. Hand-ins "
                "compared: %zu. No score has changed.</p>\n"
                "<p>A likeness is a reason to read both, and is not proof. Open a row to see the "
                "<mark>matching lines</mark>. The percentage is how much of the shorter one is in "
                "the other, leaving out what the lab gave to everyone.</p>\n<h2>Flagged</h2>\n",
                style, scanned->corpus->count);
    write_section(&page, scanned, groups, LIKENESS_COPY);
    text_add(&page.text, "<h2>Alike in part, and not flagged</h2>\n"
                         "<p>Independent work can be this alike where a task has one natural "
                         "answer.</p>\n");
    write_section(&page, scanned, groups, LIKENESS_PARTIAL);
    flush(&page);
    files_finish(page.file, path);
}
