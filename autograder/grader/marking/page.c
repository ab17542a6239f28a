/* Writes the marking page. Its policy lets only page.js run, and a student's text is only data. */
#include "page.h"

#include "grader/base/html.h"
#include "grader/input/encoding.h"
#include "marks_csv.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <string.h>

#define SOURCES "autograder/grader/marking/"

/* With no "<" in it, nothing can end the element. */
static void add_data(FILE *page, const char *kind, const json_t *data)
{
    AUTO_FREE char *json = json_dumps(data, JSON_COMPACT);
    fprintf(page, "<script type=application/json class=%s>", kind);
    for (const char *at = json; *at; at++) {
        if (*at == '<')
            fputs("\\u003c", page);
        else
            fputc(*at, page);
    }
    fputs("</script>\n", page);
}

static cmark_node *parse(const char *markdown)
{
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_VALIDATE_UTF8);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser, markdown, strlen(markdown));
    cmark_node *document = cmark_parser_finish(parser);
    cmark_parser_free(parser);
    return document;
}

static void add_node(FILE *page, cmark_node *node)
{
    AUTO_FREE char *html = cmark_render_html(node, CMARK_OPT_DEFAULT, NULL);
    fputs(html, page);
}

static void add_markdown(FILE *page, const char *markdown)
{
    cmark_node *document = parse(markdown);
    add_node(page, document);
    cmark_node_free(document);
}

/* The first item of the numbered list under the heading "Questions" of a lab's text, or NULL. */
static cmark_node *first_question(cmark_node *document)
{
    bool is_within = false;
    for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node)) {
        if (cmark_node_get_type(node) == CMARK_NODE_HEADING) {
            const char *words = cmark_node_get_literal(cmark_node_first_child(node));
            is_within = words && encoding_same_words(words, "Questions");
        } else if (is_within && cmark_node_get_list_type(node) == CMARK_ORDERED_LIST) {
            return cmark_node_first_child(node);
        }
    }
    return NULL;
}

static void add_guides(FILE *page, const struct kit *kit, const struct papers *papers)
{
    AUTO_FREE char *path = text_format("labs/%s/README.md", papers->lab);
    AUTO_TEXT lab_text = {0};
    if (kit_holds(kit, path))
        kit_read(&lab_text, kit, path);
    cmark_node *document = parse(text_string(&lab_text));
    cmark_node *item = first_question(document);
    const json_t *questions = json_object_get(papers->guide, "questions");
    for (size_t i = 0; i < json_array_size(questions); i++, item = cmark_node_next(item)) {
        fputs("<template class=guide><div class=asked>", page);
        for (cmark_node *node = cmark_node_first_child(item); node; node = cmark_node_next(node))
            add_node(page, node);
        fputs("</div>\n", page);
        add_markdown(page, json_get_text(json_array_get(questions, i), "guide"));
        fputs("<div class=quiet>", page);
        add_markdown(page, json_get_text(papers->guide, "preface"));
        fputs("</div></template>\n", page);
    }
    cmark_node_free(document);
}

void page_start(FILE *page, const struct kit *kit, const struct papers *papers, const char *name)
{
    AUTO_FREE char *title = text_format("Marking %s", name);
    AUTO_TEXT script = {0};
    kit_read(&script, kit, SOURCES "page.js");
    AUTO_FREE char *allowed = html_allow_script(HTML_IMAGES, &script);
    AUTO_TEXT head = {0};
    html_add_head(&head, title, allowed);
    kit_read(&head, kit, SOURCES "page.html");
    fputs(head.bytes, page);
    add_guides(page, kit, papers);
    json_auto_t *lab =
        json_pack("{s:s, s:o, s:s, s:O, s:O}", "lab", papers->lab, "name", json_printable(name),
                  "head", MARKS_CSV_HEAD, "id", json_object_get(papers->lab_marks, "id"),
                  "questions", json_object_get(papers->lab_marks, "questions"));
    add_data(page, "lab", lab);
}

void page_add_paper(FILE *page, const json_t *view)
{
    add_data(page, "paper", view);
}

void page_end(FILE *page, const struct kit *kit)
{
    AUTO_TEXT script = {0};
    kit_read(&script, kit, SOURCES "page.js");
    fprintf(page, "<script>%s</script>\n", text_string(&script));
}
