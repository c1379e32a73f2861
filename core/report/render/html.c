/* One page that needs no other file, and runs no script. */
#include <string.h>

#include "core/base/brand.h"
#include "core/base/embedded.h"
#include "core/base/text.h"
#include "core/report/list.h"
#include "core/report/render/chart/chart.h"
#include "core/report/render/draw/livery.h"
#include "core/report/render/draw/xml.h"
#include "core/report/render/excerpt.h"
#include "core/report/render/render.h"
#include "core/report/render/wording.h"

/* In characters: a cell that is never wrapped, and one that may be within a word. */
enum { SHORT_CELL = 18, LONG_CELL = 28 };

/* The keyboard must be able to reach what scrolls. */
#define SCROLLING "<div class=\"scroll\" tabindex=\"0\">"

typedef struct {
    const Document *document;
    Type *type;
    GString *out, *notes;
    int level; /* of the last heading's element */
} Page;

static void append_replaced(GString *out, const char *text, const char *old, const char *new)
{
    g_auto(GStrv) pieces = g_strsplit(text, old, -1);
    g_autofree char *joined = g_strjoinv(new, pieces);
    g_string_append(out, joined);
}

static void append_markdown(GString *out, const char *markdown, int top_level)
{
    g_autoptr(cmark_node) root = wording_parse(markdown);
    g_autofree char *html = markdown_render(root, top_level);
    g_autoptr(GString) parted = g_string_new(NULL);
    append_replaced(parted, html, NOTE_CLOSE NOTE_OPEN, NOTE_CLOSE "<sup>,</sup>" NOTE_OPEN);
    g_autofree char *cited =
        wording_cite_notes(parted->str, "<sup><a href=\"#note-\\1\" role=\"doc-noteref\">\\1</a></sup>");
    g_autoptr(GString) opened = g_string_new(NULL);
    append_replaced(opened, cited, "<table>", SCROLLING "<table>");
    append_replaced(out, opened->str, "</table>", "</table></div>");
}

static void append_numbered(GString *out, const char *number, const char *text)
{
    if (number)
        xml_append(out, "<span class=\"number\">%s</span> ", number);
    xml_append(out, "%s", text);
}

static void write_heading(Page *page, const json_t *block)
{
    page->level = (int)member_int(block, "level", 1) + 1;
    xml_append(page->out, "<h%d id=\"%s\">", page->level, member_text(block, "id"));
    append_numbered(page->out, member_text(block, "number"), member_text(block, "title"));
    xml_append(page->out, "</h%d>\n", page->level);
}

static void write_prose(Page *page, const json_t *block)
{
    append_markdown(page->out, member_text(block, "markdown"), page->level + 1);
    const json_t *note;
    list_foreach(member(block, "notes"), note) {
        xml_append(page->notes, "<li id=\"note-%d\">", (int)member_int(note, "number", 0));
        append_markdown(page->notes, member_text(note, "markdown"), 3);
        g_string_append(page->notes, "</li>\n");
    }
}

static void write_tiles(Page *page, const json_t *block)
{
    g_string_append(page->out, "<dl class=\"tiles\">\n");
    const json_t *tile;
    list_foreach(member(block, "tiles"), tile) {
        xml_append(page->out, "<div><dt>%s</dt><dd class=\"value\">%s</dd>", member_text(tile, "label"),
                   member_text(tile, "value"));
        if (member(tile, "remark"))
            xml_append(page->out, "<dd>%s</dd>", member_text(tile, "remark"));
        g_string_append(page->out, "</div>\n");
    }
    g_string_append(page->out, "</dl>\n");
}

static void open_figure(Page *page, const json_t *block)
{
    g_string_append(page->out, "<figure><figcaption>");
    append_numbered(page->out, member_text(block, "label"), member_text(block, "caption"));
    g_string_append(page->out, "</figcaption>\n");
}

static void append_cell(GString *out, const Excerpt *excerpt, guint row, guint column)
{
    const char *text = excerpt_cell(excerpt, row, column);
    size_t width = text_width(text);
    const char *class = excerpt->is_number[column] ? " class=\"amount\""
                        : row == 0                 ? ""
                        : width <= SHORT_CELL      ? " class=\"short\""
                        : width >= LONG_CELL       ? " class=\"long\""
                                                   : "";
    g_string_append_printf(out, "<%s%s>", row ? "td" : "th scope=\"col\"", class);
    xml_append(out, "%s</%s>", text, row ? "td" : "th");
}

static void write_table(Page *page, const json_t *block)
{
    g_autoptr(Excerpt) excerpt = excerpt_new(page->document, block);
    open_figure(page, block);
    g_string_append(page->out, SCROLLING "<table><thead>");
    for (guint row = 0; row < excerpt->rows; row++) {
        g_string_append(page->out, excerpt_is_total(excerpt, row) ? "<tr class=\"total\">" : "<tr>");
        for (guint column = 0; column < excerpt->columns; column++)
            append_cell(page->out, excerpt, row, column);
        g_string_append(page->out, row ? "</tr>\n" : "</tr></thead><tbody>\n");
    }
    g_string_append(page->out, "</tbody></table></div></figure>\n");
}

static void write_panel(Page *page, const json_t *block, size_t index, double width, const char *class)
{
    const json_t *charts = member(block, "charts"), *chart = json_array_get(charts, index);
    g_autoptr(Picture) picture = chart_draw(charts, index, page->document->voice, page->type, width);
    g_autofree char *name = chart_name(block, chart);
    picture_append_svg(page->out, picture, name, class);
}

/* A wide chart's words would be too small on a phone, so it is drawn again for one. */
static void write_figure(Page *page, const json_t *block)
{
    const json_t *charts = member(block, "charts"), *mark;
    g_autoptr(json_t) marks = chart_key(page->document, block);
    open_figure(page, block);
    for (size_t first = 0, abreast; first < json_array_size(charts); first += abreast) {
        abreast = chart_abreast(charts, first);
        bool is_pair = abreast == 2;
        xml_append(page->out, "<div class=\"panels%s\">", is_pair ? " pair" : "");
        write_panel(page, block, first, is_pair ? CHART_HALF_WIDTH : CHART_WIDTH, is_pair ? NULL : "wide");
        write_panel(page, block, first + is_pair, CHART_HALF_WIDTH, is_pair ? NULL : "narrow");
        g_string_append(page->out, "</div>\n");
    }
    g_string_append(page->out, marks ? "<ul class=\"key\">" : "");
    list_foreach(marks, mark) {
        g_string_append(page->out, "<li>");
        append_numbered(page->out, member_text(mark, "tag"), member_text(mark, "text"));
        g_string_append(page->out, "</li>");
    }
    g_string_append(page->out, marks ? "</ul></figure>\n" : "</figure>\n");
}

static const struct {
    const char *type;
    void (*write)(Page *page, const json_t *block);
} TYPES[] = {
    {"heading", write_heading}, {"prose", write_prose},   {"tiles", write_tiles},
    {"table", write_table},     {"figure", write_figure},
};

static void write_head(Page *page)
{
    Livery livery = livery_of(page->document);
    g_autofree char *title = wording_title(page->document);
    xml_append(page->out,
               "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta name=\"generator\" content=\"Quipu " QUIPU_VERSION "\">\n<title>%s</title>\n"
               "<style>\n:root { --brand: #%06x; --on-brand: #%06x; --accent: #%06x; }",
               member_text(page->document->content, "language"), title, livery.brand, livery.on_brand,
               livery.accent);
    /* Less the comment that it opens with. */
    g_string_append(page->out, strchr(embedded_file("core/report/render", "html.css", NULL), '\n'));
    g_string_append(page->out, "</style>\n</head>\n<body>\n");
}

static bool write_logo(Page *page, GError **error)
{
    const char *type;
    g_autoptr(GString) bytes = brand_read_logo(page->document->logo, &type, error);
    if (!bytes) {
        g_prefix_error(error, "[site] logo: %s: ", page->document->logo);
        return false;
    }
    g_autofree char *encoded = g_base64_encode((const guchar *)bytes->str, bytes->len);
    g_string_append_printf(page->out, "<img alt=\"\" src=\"data:%s;base64,%s\">\n", type, encoded);
    return true;
}

static bool write_cover(Page *page, GError **error)
{
    static const char *const LINES[][2] = {{"site", "p"}, {"title", "h1"}, {"period", "p"}, {"subject", "p"}};
    g_string_append(page->out, "<header>\n");
    if (page->document->logo && !write_logo(page, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        const char *text = member_text(page->document->content, LINES[i][0]);
        if (text)
            xml_append(page->out, "<%s>%s</%s>\n", LINES[i][1], text, LINES[i][1]);
    }
    g_string_append(page->out, "</header>\n");
    return true;
}

static void write_contents(Page *page, const json_t *blocks)
{
    xml_append(page->out, "<nav aria-labelledby=\"contents\"><h2 id=\"contents\">%s</h2>\n<ol>\n",
               voice_get(page->document->voice, "report.contents"));
    const json_t *block;
    list_foreach(blocks, block) {
        if (!member_is(block, "type", "heading"))
            continue;
        g_string_append(page->out, member_int(block, "level", 1) > 1 ? "<li class=\"part\">" : "<li>");
        xml_append(page->out, "<a href=\"#%s\">", member_text(block, "id"));
        append_numbered(page->out, member(block, "number") ? member_text(block, "number") : "",
                        member_text(block, "title"));
        g_string_append(page->out, "</a></li>\n");
    }
    g_string_append(page->out, "</ol></nav>\n");
}

GString *render_html(const Document *document, G_GNUC_UNUSED const char *stem, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(Type) type = type_new(member_text(document->content, "language"), true);
    Page page = {document, type, out, notes, 1};
    const json_t *blocks = member(document->content, "blocks"), *block;
    write_head(&page);
    if (!write_cover(&page, error))
        return NULL;
    write_contents(&page, blocks);
    g_string_append(out, "<main>\n");
    list_foreach(blocks, block)
        for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
            if (member_is(block, "type", TYPES[i].type))
                TYPES[i].write(&page, block);
    if (notes->len) {
        xml_append(out, "<h2>%s</h2>\n", voice_get(document->voice, "report.notes"));
        g_string_append_printf(out, "<ol class=\"notes\">\n%s</ol>\n", notes->str);
    }
    xml_append(out, "</main>\n<footer>%s</footer>\n</body>\n</html>\n",
               member_text(document->content, "made"));
    return g_steal_pointer(&out);
}
