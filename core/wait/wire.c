#include "core/wait/wire.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

enum {
    /* 'Q', 'W', the kind, the version, and the plain length in four bytes. */
    HEADER_SIZE = 8,
    LENGTH_AT = 4,
    CHECKSUM_SIZE = 4,
    /* A million queued jobs take a third of this. It bounds what a wrong length can allocate. */
    LARGEST_PLAIN = 256 << 20,
};

void wire_clear(Wire *wire)
{
    if (wire->plain)
        g_byte_array_unref(wire->plain);
}

Wire wire_writer(WireKind kind)
{
    return (Wire){.kind = kind, .plain = g_byte_array_new()};
}

static void put_32(guint8 *at, uLong value)
{
    guint32 little = GUINT32_TO_LE((guint32)value);
    memcpy(at, &little, sizeof little);
}

static guint32 get_32(const guint8 *at)
{
    guint32 little;
    memcpy(&little, at, sizeof little);
    return GUINT32_FROM_LE(little);
}

GBytes *wire_seal(const Wire *wire)
{
    uLongf packed = compressBound(wire->plain->len);
    guint8 *bytes = g_malloc(HEADER_SIZE + packed + CHECKSUM_SIZE);
    memcpy(bytes, (guint8[]){'Q', 'W', wire->kind, WIRE_VERSION}, LENGTH_AT);
    put_32(bytes + LENGTH_AT, wire->plain->len);
    if (compress2(bytes + HEADER_SIZE, &packed, wire->plain->data, wire->plain->len, Z_BEST_SPEED) != Z_OK)
        g_error("out of memory");
    size_t size = HEADER_SIZE + packed;
    put_32(bytes + size, crc32(0, bytes, (uInt)size));
    return g_bytes_new_take(g_realloc(bytes, size + CHECKSUM_SIZE), size + CHECKSUM_SIZE);
}

static bool refuse(WireKind kind, const char *cause, GError **error)
{
    return fail(error, ERROR_INPUT, "the stored %s %s; it has to be made again",
                kind == WIRE_MODEL ? "model of waits" : "snapshot of the queue", cause);
}

bool wire_open(Wire *wire, WireKind kind, GBytes *bytes, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (size < HEADER_SIZE + CHECKSUM_SIZE || data[0] != 'Q' || data[1] != 'W' || data[2] != kind)
        return refuse(kind, "is something else", error);
    if (data[3] != WIRE_VERSION)
        return refuse(kind, "is from another version of Quipu", error);
    size -= CHECKSUM_SIZE;
    uLongf length = get_32(data + LENGTH_AT);
    if (get_32(data + size) != crc32(0, data, (uInt)size) || length > LARGEST_PLAIN)
        return refuse(kind, "is damaged", error);

    *wire = (Wire){.kind = kind, .plain = g_byte_array_new(), .reads = true};
    g_byte_array_set_size(wire->plain, (guint)length);
    int status = uncompress(wire->plain->data, &length, data + HEADER_SIZE, size - HEADER_SIZE);
    return (status == Z_OK && length == wire->plain->len) || refuse(kind, "is damaged", error);
}

bool wire_finish(const Wire *wire, GError **error)
{
    return (!wire->damaged && wire->position == wire->plain->len) || refuse(wire->kind, "is damaged", error);
}

/* Seven bits a byte, lowest first; the eighth says that more follow. */
void wire_word(Wire *wire, guint64 *word)
{
    if (!wire->reads) {
        guint8 bytes[10];
        guint length = 0;
        guint64 rest = *word;
        for (; rest > 0x7F; rest >>= 7)
            bytes[length++] = (guint8)(rest | 0x80);
        bytes[length++] = (guint8)rest;
        g_byte_array_append(wire->plain, bytes, length);
        return;
    }
    *word = 0;
    for (int shift = 0; shift < 64 && wire->position < wire->plain->len; shift += 7) {
        guint8 byte = wire->plain->data[wire->position++];
        *word |= (guint64)(byte & 0x7F) << shift;
        if (byte <= 0x7F)
            return;
    }
    wire->damaged = true;
}

void wire_number(Wire *wire, gint64 *number, gint64 least, gint64 most)
{
    guint64 word = wire->reads ? 0 : (guint64)(*number - least);
    wire_word(wire, &word);
    if (!wire->reads)
        return;
    bool fits = word <= (guint64)(most - least);
    wire->damaged |= !fits;
    *number = fits ? least + (gint64)word : least;
}

void wire_real(Wire *wire, double *real)
{
    union {
        double real;
        guint64 bits;
    } value = {*real};
    /* A round number ends in zero bits, which cost nothing once they lead. */
    guint64 word = GUINT64_SWAP_LE_BE(value.bits);
    wire_word(wire, &word);
    if (!wire->reads)
        return;
    value.bits = GUINT64_SWAP_LE_BE(word);
    bool fits = isfinite(value.real) && value.real >= 0;
    wire->damaged |= !fits;
    *real = fits ? value.real : 0;
}

guint wire_small(Wire *wire, guint value, guint most)
{
    gint64 number = value;
    wire_number(wire, &number, 0, most);
    return (guint)number;
}

guint wire_count(Wire *wire, guint value)
{
    guint count = wire_small(wire, value, wire->plain->len - wire->position);
    return wire->damaged ? 0 : count;
}
