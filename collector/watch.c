#include "collector/watch.h"

#include <sys/socket.h>

static const struct {
    const char *name, *advice;
} PARTY_WORDS[PARTIES] = {
    [PARTY_DATABASE] = {"Quipu's database", "check that PostgreSQL answers, and that no import is stuck"},
    [PARTY_CONFIGURATION] = {"Slurm's configuration",
                             "set SLURM_CONF to a slurm.conf with which sinfo works for this account"},
    [PARTY_CONTROLLER] = {"slurmctld", "check that it runs and answers, with scontrol ping"},
    [PARTY_ACCOUNTING] = {"slurmdbd", "check that it and its database run, with sacctmgr show cluster"},
    [PARTY_NAMES] = {"the directory of users and groups", "check it with getent passwd LOGIN"},
};

/* If it cannot be sent, the supervisor is gone, and the kernel is about to end this process. */
static void send_note(const Watch *watch, const Note *note)
{
    (void)send(watch->socket, note, sizeof *note, MSG_NOSIGNAL);
}

void watch_turn_to(Watch *watch, Party party)
{
    watch->party = party;
    send_note(watch, &(Note){.kind = NOTE_TURN, .party = party});
}

void watch_tell(const Watch *watch, NoteKind kind, const char *format, ...)
{
    Note note = {.kind = kind, .party = watch->party};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    send_note(watch, &note);
}

const char *party_name(Party party)
{
    return PARTY_WORDS[party].name;
}

const char *party_advice(Party party)
{
    return PARTY_WORDS[party].advice;
}
