/* The worker's line to its supervisor, which keeps the deadline and does all the printing. */
#pragma once

#include "core/base/error.h"

/* Whom the worker is waiting for, and so who is to blame if it stalls or dies. */
typedef enum {
    PARTY_DATABASE,
    PARTY_CONFIGURATION,
    PARTY_CONTROLLER,
    PARTY_ACCOUNTING,
    PARTY_NAMES,
    PARTIES,
} Party;

typedef enum {
    NOTE_TURN,     /* the deadline starts anew */
    NOTE_CLUSTER,  /* its name */
    NOTE_PROGRESS, /* for a terminal */
    NOTE_REJECT,   /* a record that was skipped */
    NOTE_SUMMARY,  /* a line of the result */
    NOTE_FAILURE,
    NOTE_DONE,
} NoteKind;

/* One packet on the line. Longer text is cut. */
typedef struct {
    NoteKind kind;
    Party party;
    char text[1000];
} Note;

typedef struct {
    int socket;
    Party party;
} Watch;

void watch_turn_to(Watch *watch, Party party);
void watch_tell(const Watch *watch, NoteKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Such as "slurmctld". */
const char *party_name(Party party);

/* What to do when it fails or is silent. */
const char *party_advice(Party party);
