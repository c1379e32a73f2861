"""`quipu group`: members, sub-groups, and what needs attention."""

from datetime import timedelta

import pytest

from harness import saved_cluster as slurm
from harness.figures import assert_has
from harness.sacct import job, on
from harness.storage import GB, ask, days, load, site_file

TODAY = slurm.NOW.date()
RECENT = on(TODAY - timedelta(2))
LEAD, MEMBER = "games", "daemon"
PEOPLE = f"""user,name,group,role,parent,to
{LEAD},Lea Dunn,cells,lead,,
{MEMBER},,cells,,,
idler,Ida Lerner,cells,,,
gpu,,cells,,,
hoarder,,genes,,cells,
quitter,,cells,,,2024-03-31
long-gone,,cells,,,2020-01-01
"""


def ran(number, user, cpus, used="", account="cells", tres="", **columns):
    return job(number, User=user, Account=account, NCPUS=cpus, AllocTRES=f"cpu={cpus}{tres}", TotalCPU=used,
               Cluster="c", **RECENT, **columns)  # fmt: skip


@pytest.fixture(scope="module")
def service(module_site):
    site = module_site
    site.load_people(PEOPLE)
    site.load(
        [ran(1, "idler", 400, "40:00:00"), ran(2, "gpu", 300, "01:00:00", tres=",gres/gpu=2"),
         ran(3, "visitor", 20, account="genes"), ran(4, "idler", 5000, "01:00:00", account="rocks")]
        + [ran(n, MEMBER, 2, State="FAILED" if n < 30 else "COMPLETED") for n in range(10, 50)]
    )  # fmt: skip
    for day, ago in days(TODAY, 6, 7):
        held = {"hoarder": 100 - 2 * ago, "quitter": 200}
        load(site, *(f"{day},work,{user},,{size} GB,10" for user, size in held.items()))
    load(site, f"{TODAY},work,,cells,,,380 GB", f"{TODAY},home,{MEMBER},,11 GB,10,10 GB")
    load(site, f"{TODAY},home,gpu,,1 GB,500000")
    grant = f"cells,{TODAY - timedelta(9)},{TODAY + timedelta(60)},1000"
    site_file(site, "budgets.csv", f"group,from,to,cpu_hours\n{grant}\ncells,2020-01-01,2020-12-31,1\n")
    slurm.load(site, slurm.shares({"Account": "cells", "NormShares": 0.1, "EffectvUsage": 0.25}))
    return site.serve()


def attention(service, caller):
    return {item["kind"]: item for item in service.json("groups/cells", caller)["attention"]}


def test_a_lead_sees_each_member_with_their_role_and_share(service):
    reply = service.json("groups/cells", LEAD)
    rows = {row["user"]: row for row in reply["rows"]}
    assert [(user, row["role"], row["only_stores"]) for user, row in rows.items()] == [
        ("idler", "member", False), ("gpu", "member", False), (MEMBER, "member", False), ("visitor", "guest", False),
        ("quitter", "departed", True), ("hoarder", "member", True), (LEAD, "lead", False),
    ]  # fmt: skip
    assert_has(rows["idler"], name="Ida Lerner", cpu_hours=400.0, cpu_share=0.5, cpu_efficiency=0.1, bytes=None)
    assert_has(rows[MEMBER], jobs_ended=40, jobs_unsuccessful=20, bytes=11 * GB)
    assert_has(reply["storage"], bytes=312 * GB)
    assert_has(reply["subgroups"][0], group="genes", cpu_hours=20.0, bytes=100 * GB)
    assert [row["budget"] for row in reply["budgets"]] == [1000]
    assert [row["state"] for row in service.json("groups/cells", LEAD, period="2020-05")["budgets"]][0] == "ended"


def test_a_lead_is_told_who_to_talk_to_and_why(service):
    items = attention(service, LEAD)
    assert {kind: item["user"] for kind, item in items.items()} == {
        "budget": "idler", "group_quota": "hoarder", "member_quota": MEMBER, "idle_cpus": "idler", "failures": MEMBER,
        "departed_files": "quitter", "small_files": "gpu", "fair_share": "idler",
    }  # fmt: skip
    assert [item["severity"] for item in items.values()] == ["warning"] * 5 + ["note"] * 3
    assert_has(items["budget"], amount=800.0, of=1000.0, user_share=0.5, date=str(TODAY))
    assert_has(items["group_quota"], user_share=1.0, user_share_of="growth", date=str(TODAY + timedelta(40)))
    assert_has(items["idle_cpus"], amount=360.0, of=400.0, name="Ida Lerner")
    assert_has(items["departed_files"], amount=200.0 * GB, date="2024-03-31")


def test_the_command_says_the_same_in_sentences(module_site, service):
    text = module_site.run("group", "cells").stdout
    assert "warning: idler left 360 of 400 CPU hours unused" in text
    assert text.count("\nwarning: ") + text.count("\nnote: ") == len(attention(service, LEAD))


def test_a_member_sees_the_totals_and_only_their_own_part(service):
    reply = service.get("groups/cells", MEMBER)
    assert not any(f'"{user}"' in reply.text for user in ("idler", "gpu", "hoarder", "quitter", "visitor"))
    assert [(row["user"], row["cpu_share"]) for row in reply.json["rows"]] == [(MEMBER, 0.1)]
    assert_has(reply.json, sees_members=False, subgroups=[], total=service.json("groups/cells", LEAD)["total"])
    assert {kind: item["user"] for kind, item in attention(service, MEMBER).items()} == {
        "budget": None, "group_quota": None, "fair_share": None, "member_quota": MEMBER, "failures": MEMBER,
    }  # fmt: skip


def test_each_caller_lists_the_groups_that_they_may_open(module_site, service):
    listed = {who: {row["group"]: row["role"] for row in service.json("groups", who)["rows"]} for who in (LEAD, MEMBER)}
    assert listed == {LEAD: {"cells": "lead", "genes": "lead"}, MEMBER: {"cells": "member"}}
    assert [row["group"] for row in ask(module_site, "groups")["rows"]] == ["cells", "genes", "rocks"]
    assert [service.get("groups/celts", caller).status for caller in (None, LEAD)] == [404, 403]


def test_a_groups_size_is_unknown_until_membership_is_imported(site):
    site.load([ran(1, "ada", 1)])
    assert_has(ask(site, "groups")["rows"][0], group="cells", members=None)
    assert_has(ask(site, "group", "cells")["rows"][0], user="ada", role="member")
