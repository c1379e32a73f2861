/* What each kind of record means. Each of these emits the record's rows, or leaves a fault in it. */
#pragma once

#include "core/import/cluster/record.h"

#define PREEMPT_MODES "OFF|CANCEL|REQUEUE|SUSPEND|GANG|WITHIN|PRIORITY|CHECKPOINT|ON|CLUSTER|UNKNOWN"

void scontrol_read_config(Record *record);
void scontrol_read_partition(Record *record);
void scontrol_read_node(Record *record);
void scontrol_read_reservation(Record *record);

void sacctmgr_read_qos(Record *record);
void sacctmgr_read_association(Record *record);
void sacctmgr_read_account(Record *record);
void sacctmgr_read_user(Record *record);
void sacctmgr_read_event(Record *record);
void sacctmgr_read_reservation(Record *record);

void squeue_read_job(Record *record);

void sshare_read_share(Record *record);
void sprio_read_job(Record *record);

/* Of a priority's row: its partition is only the start of a name. It is no column, and must be removed. */
#define KEY_PARTITION_IS_CUT "partition_is_cut"
