#include "core/import/pbs/layout.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/quantity.h"

/* An exbibyte, in KiB: no sum of a job's sizes or counts comes near it. */
#define LARGEST (G_GINT64_CONSTANT(1) << 50)

enum { WORD_BYTES = 8 };

static bool read_size(const char **at, gint64 *kib)
{
    double bytes;
    const char *end = quantity_read(*at, 1, &bytes);
    if (!end)
        return false;
    char unit = g_ascii_tolower(*end);
    *at = end + (unit == 'b' || unit == 'w');
    *kib = quantity_round(unit == 'w' ? bytes * WORD_BYTES : bytes, KIB);
    return *kib >= 0 && *kib <= LARGEST;
}

gint64 pbs_size_kib(const char *text)
{
    gint64 kib;
    return text && read_size(&text, &kib) && !*text ? kib : UNKNOWN;
}

gint64 pbs_duration_ms(const char *text)
{
    gint64 amount;
    if (text && quantity_parse_duration(text, &amount))
        return amount;
    bool is_seconds = text && text_read_digits(&text, &amount) && (!*text || *text == '.');
    return is_seconds && amount <= LARGEST ? amount * 1000 : UNKNOWN;
}

static bool skip_word(const char **at, const char *word)
{
    bool found = g_ascii_strncasecmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

/* Torque ends a list with properties of all its nodes, as in `#shared`. */
#define ITEM_ENDS ":+)#"

static bool ends_item(char c)
{
    return !c || strchr(ITEM_ENDS, c);
}

static bool read_item(const char **at, PbsChunks *part)
{
    if (skip_word(at, "ncpus=") || skip_word(at, "ppn="))
        return text_read_digits(at, &part->cpus) && ends_item(**at);
    if (skip_word(at, "ngpus=") || skip_word(at, "gpus="))
        return text_read_digits(at, &part->gpus) && ends_item(**at);
    /* These are the site's own resources, and `gpu` may as well be a flag or a model. */
    gint64 number;
    if (skip_word(at, "gpu=")) {
        if (text_read_digits(at, &number) && ends_item(**at))
            part->gpus = number;
    } else if (skip_word(at, "gpu_type=") || skip_word(at, "gpu_model=")) {
        part->gpu_type = *at;
        part->gpu_type_length = strcspn(*at, ITEM_ENDS);
    } else if (skip_word(at, "mem=") && read_size(at, &number) && ends_item(**at)) {
        part->memory_kib = number;
    }
    for (bool quoted = false; **at && (quoted || !ends_item(**at)); ++*at)
        quoted ^= **at == '"';
    return true;
}

static bool add(gint64 *sum, gint64 each, gint64 count)
{
    if (each == UNKNOWN)
        return true;
    if (each > LARGEST / MAX(count, 1))
        return false;
    *sum = MAX(*sum, 0) + each * count;
    return *sum <= LARGEST;
}

static void take_gpu_type(PbsChunks *chunks, const PbsChunks *part)
{
    if (chunks->gpus <= 0) {
        chunks->gpu_type = part->gpu_type;
        chunks->gpu_type_length = part->gpu_type_length;
    } else if (!chunks->gpu_type || !part->gpu_type || chunks->gpu_type_length != part->gpu_type_length ||
               memcmp(chunks->gpu_type, part->gpu_type, part->gpu_type_length) != 0) {
        chunks->gpu_type = NULL;
    }
}

bool pbs_chunks_parse(const char *text, gint64 cpus_each, PbsChunks *chunks)
{
    *chunks = (PbsChunks){UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, NULL, 0};
    while (text && *text && *text != '#') {
        PbsChunks part = {1, cpus_each, UNKNOWN, UNKNOWN, NULL, 0};
        /* An exec_vnode has no counts, and there a node's name may be a number. */
        const char *after = text;
        gint64 count;
        if (cpus_each != UNKNOWN && text_read_digits(&after, &count) && ends_item(*after))
            part.parts = count;
        do {
            if (!read_item(&text, &part))
                return false;
        } while (text_skip(&text, ':'));
        if (part.gpus > 0)
            take_gpu_type(chunks, &part);
        if (!add(&chunks->parts, part.parts, 1) || !add(&chunks->cpus, part.cpus, part.parts) ||
            !add(&chunks->gpus, part.gpus, part.parts) ||
            !add(&chunks->memory_kib, part.memory_kib, part.parts))
            return false;
        text += strspn(text, ")+");
    }
    return true;
}

/* `at` follows the slash. */
static bool add_slots(const char *at, gint64 *slots)
{
    do {
        gint64 first, last, each = 1;
        if (!text_read_digits(&at, &first))
            return false;
        last = first;
        if ((text_skip(&at, '-') && !text_read_digits(&at, &last)) ||
            (text_skip(&at, '*') && !text_read_digits(&at, &each)) || last < first ||
            !add(slots, each, last - first + 1))
            return false;
    } while (text_skip(&at, ','));
    return !*at;
}

bool pbs_hosts_parse(const char *text, PbsHosts *hosts, GStringChunk *strings)
{
    *hosts = (PbsHosts){UNKNOWN, UNKNOWN, NULL};
    if (!text)
        return true;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) names = g_string_new(NULL);
    char *rest = g_string_chunk_insert(strings, text);
    for (char *name; (name = strsep(&rest, "+"));) {
        char *slots = name;
        strsep(&slots, "/");
        if (!*name || !add_slots(slots ? slots : "0", &hosts->slots))
            return false;
        if (g_hash_table_add(seen, name))
            g_string_append(names->len ? g_string_append_c(names, ',') : names, name);
    }
    hosts->nodes = g_hash_table_size(seen);
    hosts->names = text_clean(g_string_chunk_insert(strings, names->str), strings);
    return true;
}
