/* A picture as SVG. Cairo's own would turn its words into outlines. */
#include "core/report/render/draw/picture.h"
#include "core/report/render/draw/xml.h"

/* CSS pixels to a point of the picture, where nothing else gives it a size. */
static const double ZOOM = 1.5;

static void open_path(GString *out, const GArray *points)
{
    g_string_append(out, "<path d=\"");
    for (guint i = 0; i < points->len; i++)
        g_string_append_printf(out, "%c%.1f,%.1f", i ? ' ' : 'M', g_array_index(points, Point, i).x,
                               g_array_index(points, Point, i).y);
    g_string_append_c(out, '"');
}

static void append_colour(GString *out, const char *property, Colour colour)
{
    g_string_append_printf(out, " %s=\"#%06x\"", property, colour_solid(colour));
    if (colour != colour_solid(colour))
        g_string_append_printf(out, " opacity=\"%.2f\"", colour_opacity(colour));
}

static void append_text(GString *out, const Shape *shape)
{
    const Box *box = &shape->box;
    g_string_append_printf(out, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%g\"%s", box->x, box->y,
                           shape->style.size, shape->style.is_bold ? " font-weight=\"bold\"" : "");
    if (shape->align == ALIGN_UPWARD)
        g_string_append_printf(out, " transform=\"rotate(-90 %.1f %.1f)\"", box->x, box->y);
    else if (shape->align != ALIGN_LEFT)
        g_string_append_printf(out, " text-anchor=\"%s\"", shape->align == ALIGN_RIGHT ? "end" : "middle");
    append_colour(out, "fill", shape->pen.colour);
    xml_append(out, ">%s</text>\n", shape->text);
}

static void append_shape(GString *out, const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_TEXT:
        append_text(out, shape);
        return;
    case SHAPE_AREA:
        open_path(out, shape->points);
        break;
    case SHAPE_PATH:
        open_path(out, shape->points);
        g_string_append_printf(out, " fill=\"none\" stroke-width=\"%g\"", shape->pen.width);
        if (shape->pen.dash > 0)
            g_string_append_printf(out, " stroke-dasharray=\"%g\"", shape->pen.dash);
        break;
    case SHAPE_DOT:
        g_string_append_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\"", shape->box.x, shape->box.y,
                               shape->box.width);
        break;
    default:
        g_return_if_reached();
    }
    append_colour(out, shape->kind == SHAPE_PATH ? "stroke" : "fill", shape->pen.colour);
    g_string_append(out, "/>\n");
}

void picture_append_svg(GString *out, const Picture *picture, const char *title, const char *class)
{
    g_string_append_printf(out,
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" viewBox=\"0 0 %.1f %.1f\" "
                           "width=\"%.0f\" height=\"%.0f\" font-family=\"%s\" stroke-linejoin=\"round\"",
                           picture->width, picture->height, picture->width * ZOOM, picture->height * ZOOM,
                           TYPE_FAMILIES);
    if (class)
        xml_append(out, " class=\"%s\"", class);
    /* A manual's pages may be dark. */
    xml_append(out, "><title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n", title);
    for (guint i = 0; i < picture->shapes->len; i++)
        append_shape(out, &g_array_index(picture->shapes, Shape, i));
    g_string_append(out, "</svg>\n");
}
