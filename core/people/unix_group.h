/* This machine's Unix groups. */
#pragma once

/* Unknown if the machine lacks the user or the group. */
typedef enum { UNIX_OUTSIDER, UNIX_MEMBER, UNIX_UNKNOWN } UnixMembership;

UnixMembership unix_group_has(const char *group_name, const char *user);
