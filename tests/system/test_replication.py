"""Two services on a primary and its streaming standby, set up as the manual says, through a failover."""

import os
import pwd
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness import faults, storage
from harness.paths import LAB
from harness.postgres import PSQL, Postgres
from harness.process import wait_for
from harness.sacct import job
from harness.saved_cluster import LAB_CLUSTER

TARGETS = ["usage?by=day,user", "summary?rank=user", "jobs", "advice", "storage?by=user", "groups", "report"]


def stream(site, primary):
    """Makes a site's private server a standby of another."""
    standby, owner = Postgres(site.folder / "data"), primary.data.stat()
    standby.data.mkdir(0o700, parents=True)
    os.chown(standby.data, owner.st_uid, owner.st_gid)
    backup = [Path(PSQL).with_name("pg_basebackup"), "--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
    site.execute([*backup, "-d", primary.url("quipu"), "-D", standby.data], user=pwd.getpwuid(owner.st_uid).pw_name)
    with (standby.data / "postgresql.auto.conf").open("a") as settings:
        settings.write("hot_standby_feedback = on\n")
    site.run("usage")
    assert standby.sql("SELECT pg_is_in_recovery()") == "t"
    return standby


@pytest.fixture
def pair(open_site):
    """Each service lists both hosts, its own first."""
    with open_site(private=True) as first, open_site(private=True) as second:
        first.load(LAB / "sacct-full-steps.psv")
        primary = Postgres(first.folder / "data")
        standby = stream(second, primary)
        for site, hosts in ((first, (primary, standby)), (second, (standby, primary))):
            site.configure(database={"url": f"host={hosts[0].data},{hosts[1].data} dbname=quipu user=quipu"})
        yield SimpleNamespace(primary=primary, standby=standby, writer=second, services=[first.serve(), second.serve()])


def catch_up(pair):
    written = pair.primary.sql("SELECT pg_current_wal_flush_lsn()")
    wait_for(lambda: pair.standby.sql(f"SELECT pg_last_wal_replay_lsn() >= '{written}'") == "t", "the standby")


def answers(service):
    replies = [service.fetch(f"/api/v1/{target}") for target in TARGETS]
    assert [reply.status for reply in replies] == [200] * len(TARGETS), [reply.text[:200] for reply in replies]
    return [reply.json for reply in replies]


def test_both_answer_alike_and_go_on_through_the_primarys_loss_and_the_standbys_promotion(pair):
    # The writer lists the standby first, and finds the primary.
    pair.writer.run("import", "cluster", *LAB_CLUSTER)
    storage.load(pair.writer, "2024-05-01,work,ana,,1000")
    catch_up(pair)
    before = answers(pair.services[0])
    assert answers(pair.services[1]) == before and before[0]["total"]["jobs_ended"] > 0
    readers = "SELECT count(*) > 0 FROM pg_stat_activity WHERE application_name = 'quipu'"
    assert pair.primary.sql(readers) == pair.standby.sql(readers) == "t"

    with faults.repeating(lambda: [service.get("usage").status for service in pair.services], threads=2) as statuses:
        faults.wait_for_more(statuses)
        faults.kill(faults.processes_of(pair.primary))
        assert [answers(service) for service in pair.services] == [before, before]
        assert "cannot reach the database" in pair.writer.refusal([job(90_000)])

        assert pair.standby.sql("SELECT pg_promote()") == "t"
        pair.writer.load([job(90_000)])
        faults.wait_for_more(statuses)
    assert {status for both in statuses for status in both} == {200}
    after = answers(pair.services[0])
    assert answers(pair.services[1]) == after
    assert after[0]["total"]["jobs_ended"] == before[0]["total"]["jobs_ended"] + 1


@pytest.mark.skipif(not faults.IS_FULL, reason="it waits for two timeouts")
def test_a_primary_that_hangs_is_given_up_for_the_standby(pair):
    catch_up(pair)
    before = pair.services[0].json("usage")
    frozen = faults.processes_of(pair.primary)
    try:
        for pid in frozen:
            os.kill(pid, signal.SIGSTOP)
        assert pair.services[0].json("usage") == before
    finally:
        for pid in frozen:
            os.kill(pid, signal.SIGCONT)
