"""Each rule where it speaks, and the nearest cases where it must not. Each case is a user of its own."""

import itertools
import json
import random
import re
from datetime import datetime, timedelta

import pytest

from harness import pbs, storage
from harness.paths import CHECKOUT
from harness.sacct import duration, job, step
from harness.saved_cluster import load, node, partition, pending, squeue
from harness.wire import assert_problem

HOUR = 3600
FIRST = datetime(2024, 5, 1)
NUMBERS = itertools.count(1000)
CLUSTER = (
    partition("main", Default="YES", MaxTime="2-00:00:00", Nodes="n[1-8]", TotalNodes=8)
    + partition("debug", MaxTime="00:30:00") + partition("gpu") + partition("fat") + partition("smt")
    + partition("lean", MaxMemPerCPU=2048) + partition("fastest"),
    "".join(node(f"n{n}", "main,debug") for n in range(1, 9)) + node("g1", "gpu", Gres="gpu:a100:4")
    + node("f1", "fat", RealMemory=1048576) + node("s1", "smt", ThreadsPerCore=2)
    + node("l1", "lean,fastest"),
)  # fmt: skip


def runs(count, *, name="align", state="COMPLETED", on="main", cpus=4, nodes=1, tasks=1, gpus=0, gib=8, limit=2 * HOUR,
         took=1.5 * HOUR, busy=3.6, peak_gib=6.5, total_gib=None, apart=HOUR, array=False,
         step_name="batch", **more):  # fmt: skip
    """A batch of like runs, as a function of their user and of when the first came. As it stands, it is well sized."""

    def rows(user, clock):
        first, used = next(NUMBERS), duration(int(busy * took)) if busy else ""
        tres = f"cpu={cpus},mem={gib}G,node={nodes}" + f",gres/gpu={gpus}" * bool(gpus)
        for n in range(count):
            job_id = f"{first}_{n}" if array else next(NUMBERS)
            submit = clock + timedelta(seconds=0 if array else n * apart)
            start = submit + timedelta(minutes=10)
            times = {"Start": start.isoformat(), "End": (start + timedelta(seconds=took)).isoformat(), "State": state,
                     "Elapsed": duration(int(took)), "NCPUS": cpus, "AllocTRES": tres, "TotalCPU": used}  # fmt: skip
            yield job(job_id, **{**times, "User": user, "JobName": name.format(n), "Partition": on, "ReqTRES": tres,
                                 "Submit": submit.isoformat(), "Timelimit": duration(limit), **more})  # fmt: skip
            usage = {"MaxRSS": peak_gib and f"{peak_gib}G", "TRESUsageInTot": total_gib and f"mem={total_gib}G"}
            yield step(f"{job_id}.{step_name}", Submit=start.isoformat(), NTasks=tasks, **times, **usage)

    return [rows]


SLIGHT = {"gib": 32, "peak_gib": 3.1}
MPI = {"cpus": 64, "nodes": 2, "tasks": 64, "gib": 128, "busy": 60, "step_name": "0"}
SERIAL = {"cpus": 16, "busy": 0.99}
SESSION = {"name": "sys/dashboard/sys/jupyter", "limit": 8 * HOUR, "took": 8 * HOUR, "state": "TIMEOUT", "busy": 0.02}
BRIEF = {"took": 20, "limit": 600, "array": True}
FAILING = {"state": "FAILED", "took": 15}

# Later batches come later. The answer is each rule that speaks, with its line.
CASES = {
    "well sized": (runs(20), {}),
    "memory": (runs(14, **SLIGHT), {"unused_memory": "--mem=4G"}),
    "memory, too few runs": (runs(4, **SLIGHT), {}),
    "memory, one run needed it": (runs(13, **SLIGHT) + runs(1, gib=32, peak_gib=25), {}),
    "memory, one run ran out": (runs(13, **SLIGHT) + runs(1, gib=32, peak_gib=5, state="OUT_OF_MEMORY"), {}),
    "memory, a rare run ran out": (
        runs(1, gib=32, peak_gib=32, state="OUT_OF_MEMORY") + runs(20, **SLIGHT), {"unused_memory": "--mem=4G"}),
    "memory, already mended": (runs(13, **SLIGHT) + runs(1, gib=4, peak_gib=3.1), {}),
    "memory, not recorded": (runs(14, gib=32, peak_gib=None), {}),
    "memory, too short to be sampled": (runs(14, **SLIGHT, took=40, limit=600), {}),
    "memory, under other names": (sum((runs(1, **SLIGHT, name=name) for name in "abcdefg"), []), {}),
    "memory, under numbered names": (runs(14, **SLIGHT, name="align-{}"), {"unused_memory": "--mem=4G"}),
    "memory, of sessions": (runs(5, **SLIGHT, name="ood-jupyter"), {"unused_memory": "--mem=4G"}),
    "memory, of one array": (runs(14, **SLIGHT, array=True), {"unused_memory": "--mem=7G"}),
    "memory, of eight tasks": (runs(14, **SLIGHT, cpus=8, tasks=8, busy=7, step_name="0"), {}),
    "memory, of eight tasks, summed": (
        runs(14, **SLIGHT, total_gib=6, cpus=8, tasks=8, busy=7, step_name="0"), {"unused_memory": "--mem=8G"}),
    "memory, of unknown tasks": (runs(14, **SLIGHT, tasks=None, step_name="0"), {}),
    "memory, of a batch step alone": (runs(14, **SLIGHT, tasks=None), {"unused_memory": "--mem=4G"}),
    "memory, on two nodes": (runs(14, **MPI, peak_gib=0.4), {"unused_memory": "--mem-per-cpu=512M"}),
    "memory, on two nodes, used": (runs(14, **MPI, peak_gib=1.8), {}),
    "memory and CPUs, out of Slurm's sight": (runs(14, cpus=64, nodes=2, gib=128, peak_gib=1, busy=1), {}),
    "memory, on a whole node": (runs(14, **SLIGHT, ReqTRES="cpu=4,mem=4G,node=1"), {}),
    "out of memory": (runs(6) + runs(3, state="OUT_OF_MEMORY"), {"out_of_memory": "--mem=16G"}),
    "out of memory, twice": (runs(6) + runs(2, state="OUT_OF_MEMORY"), {}),
    "out of memory, mended": (runs(3, state="OUT_OF_MEMORY", gib=4) + runs(1), {}),
    "out of memory, with all a node has": (runs(3, state="OUT_OF_MEMORY", gib=64), {"out_of_memory": None}),
    "out of memory, on two nodes": (
        runs(3, **{**MPI, "gib": 96}, state="OUT_OF_MEMORY"), {"out_of_memory": "--mem-per-cpu=2G"}),
    "out of memory, with all of two nodes": (runs(3, **MPI, state="OUT_OF_MEMORY"), {"out_of_memory": None}),
    "time": (runs(8, limit=48 * HOUR), {"unused_time": "--time=02:00:00"}),
    "time, half used": (runs(8, limit=3 * HOUR), {}),
    "time, one timed out": (runs(8, limit=48 * HOUR) + runs(1, limit=48 * HOUR, took=48 * HOUR, state="TIMEOUT"), {}),
    "time, of runs that failed": (runs(8, limit=48 * HOUR, state="FAILED"), {}),
    "time, of a session": (runs(8, limit=12 * HOUR, name="interactive"), {}),
    "timeouts": (runs(5) + runs(3, state="TIMEOUT", took=2 * HOUR), {"timeouts": "--time=04:00:00"}),
    "timeouts, rare": (runs(3, state="TIMEOUT", took=2 * HOUR) + runs(20), {}),
    "timeouts, near the limit": (
        runs(3, state="TIMEOUT", limit=30 * HOUR, took=30 * HOUR), {"timeouts": "--time=2-00:00:00"}),
    "timeouts, at the limit": (runs(3, state="TIMEOUT", limit=48 * HOUR, took=48 * HOUR), {"timeouts": None}),
    "CPUs": (runs(6, **SERIAL), {"idle_cpus": "--ntasks=1 --cpus-per-task=1 --mem=8G"}),
    "CPUs, with little memory": (
        runs(6, **SERIAL, gib=1, peak_gib=0.01), {"idle_cpus": "--ntasks=1 --cpus-per-task=1 --mem=256M"}),
    "CPUs, with memory to spare": (
        runs(6, **SERIAL, gib=16, peak_gib=0.5),
        {"idle_cpus": "--ntasks=1 --cpus-per-task=1", "unused_memory": "--mem=768M"}),
    "CPUs, some of which carry its memory": (
        runs(6, **SERIAL, on="lean"), {"idle_cpus": "--ntasks=1 --cpus-per-task=4 --mem=8G"}),
    "CPUs, which all carry its memory": (runs(6, **SERIAL, on="lean", gib=32, peak_gib=30), {}),
    "CPUs, already mended": (runs(6, **SERIAL) + runs(1, cpus=1, busy=1), {}),
    "CPUs, mended and then undone": (
        runs(6, **SERIAL) + runs(1, cpus=1, busy=1) + runs(1, **SERIAL),
        {"idle_cpus": "--ntasks=1 --cpus-per-task=1 --mem=8G"}),
    "CPUs, of tasks": (
        runs(6, cpus=16, tasks=16, busy=4, peak_gib=0.4, step_name="0"), {"idle_cpus": "--ntasks=5 --mem=8G"}),
    "CPUs, half busy": (runs(6, cpus=16, busy=8), {}),
    "CPUs, of killed steps": (runs(6, cpus=16, busy=1, state="CANCELLED"), {}),
    "CPUs, not recorded": (runs(6, cpus=16, busy=None), {}),
    "CPUs, beside a GPU": (runs(6, cpus=16, busy=1, gpus=1, on="gpu"), {}),
    "CPUs, which are hyperthreads": (runs(6, cpus=16, busy=6, on="smt"), {}),
    "CPUs, which are cores": (runs(6, cpus=16, busy=6), {"idle_cpus": "--ntasks=1 --cpus-per-task=8 --mem=8G"}),
    "CPUs, added for memory": (runs(6, cpus=16, busy=1, ReqTRES="cpu=4,mem=8G,node=1"), {}),
    "thin nodes": (runs(3, **{**MPI, "cpus": 16, "tasks": 16, "nodes": 8, "gib": 16}), {"thin_nodes": "--nodes=1"}),
    "thin nodes, for their memory": (runs(3, **{**MPI, "cpus": 16, "tasks": 16, "nodes": 8, "gib": 400}), {}),
    "no GPU": (runs(3, on="gpu"), {"no_gpu": "--partition=main"}),
    "no GPU, but it asks now": (runs(3, on="gpu") + runs(1, on="gpu", gpus=1), {}),
    "no GPU, and no other partition": (runs(3, on="gpu", cpus=32, nodes=1, gib=2000, peak_gib=None, busy=30), {}),
    "big memory": (runs(5, on="fat"), {"big_memory": "--partition=main --mem=8G"}),
    "big memory, needed": (runs(5, on="fat", gib=100, peak_gib=90), {}),
    "fast failures": (runs(5, **FAILING), {"fast_failures": "--partition=debug --time=00:10:00"}),
    "fast failures, where they belong": (runs(9, **FAILING, on="debug", limit=600), {}),
    "fast failures, where only the name has a test": (
        runs(5, **FAILING, on="fastest"), {"fast_failures": "--partition=debug --time=00:10:00"}),
    "fast failures, of one array": (runs(9, **FAILING, array=True), {}),
    "fast failures, among many that ran": (runs(5, **FAILING) + runs(20), {}),
    "slow failures": (runs(9, state="FAILED", took=600), {}),
    "idle sessions": (runs(3, **SESSION), {"idle_sessions": "--time=04:00:00"}),
    "idle shells": (runs(3, **{**SESSION, "name": "bash"}), {"idle_sessions": "--time=04:00:00"}),
    "busy sessions": (runs(3, **{**SESSION, "busy": 0.5}), {}),
    "closed sessions": (runs(3, **{**SESSION, "state": "CANCELLED", "took": 5 * HOUR}), {}),
    "short jobs": (runs(120, **BRIEF), {"short_jobs": "--array=0-119:30"}),
    "short jobs, few": (runs(99, **BRIEF), {}),
    "short jobs, already mended": (runs(120, **BRIEF) + runs(4, **{**BRIEF, "took": 500}), {}),
    "jobs of two minutes": (runs(120, **{**BRIEF, "took": 120}), {}),
    "a loop": (runs(60, apart=1), {"submit_loops": "--array=1-60%50"}),
    "no loop": (runs(60, apart=60), {}),
    "unnamed": (runs(14, **SLIGHT, name=""), {}),
}  # fmt: skip
USERS = {case: f"user{n}" for n, case in enumerate(CASES)}


def history(user, batches):
    return [row for n, batch in enumerate(batches) for row in batch(user, FIRST + timedelta(days=3 * n))]


@pytest.fixture(scope="module")
def service(module_site):
    rows = [row for case, (batches, _) in CASES.items() for row in history(USERS[case], batches)]
    rows += history("daemon", CASES["memory"][0] + runs(6, name="`x` {{count}}", cpus=16, busy=1))
    rows += history("waiter", runs(5, **SLIGHT))
    rows += [job(gib, User="waiter", JobName="align", Partition="main", State="PENDING", Submit="2024-05-02T00:00:00",
                 Start="Unknown", End="Unknown", Elapsed="00:00:00", Timelimit="02:00:00", NCPUS=4, AllocTRES="",
                 ReqTRES=f"cpu=4,mem={gib}G,node=1") for gib in (32, 33)]  # fmt: skip
    module_site.load(rows, "--cluster=c")
    flood = [pending("1_[1-300]", "flooder", PARTITION="main"), pending("2_[1-300%10]", "polite", PARTITION="main"),
             pending("3_[1-300]", "alone", PARTITION="fat"), pending(4, "daemon", PARTITION="main"),
             pending("5_[1-3000]", "deluge", PARTITION="smt"), pending(6, "daemon", PARTITION="smt")]  # fmt: skip
    load(module_site, *CLUSTER, squeue(*flood))
    held = {"hoarder": (3 * 10**10, 300000), "tidy": (3 * 10**12, 300000), "modest": (1000, 1000)}
    storage.load(module_site, *(f"2024-05-06,work,{user},,{size},{files}" for user, (size, files) in held.items()))
    return module_site.serve()


def lines(service, user):
    findings = service.json("advice", user=user)["rows"]
    return {row["rule"]: row["line"] and row["line"].replace("#SBATCH ", "").replace("\n", " ") for row in findings}


@pytest.mark.parametrize("case", CASES)
def test_what_the_rules_say(service, case):
    assert lines(service, USERS[case]) == CASES[case][1]


def test_a_flood_is_many_jobs_in_others_way(service):
    assert lines(service, "flooder") == {"queue_flood": "--array=1-300%50"}
    assert lines(service, "deluge") == {"queue_flood": "--array=1-1000%50"}
    assert lines(service, "polite") == lines(service, "alone") == {}


def test_small_files_are_many_and_small(service):
    (finding,) = service.json("advice", user="hoarder")["rows"]
    assert finding["evidence"] == "There are 300,000 files on work, of 100 kB on average."
    assert lines(service, "tidy") == lines(service, "modest") == {}


def test_each_language_has_every_message_with_the_same_placeholders():
    def shape(language):
        messages = json.loads((CHECKOUT / f"static/i18n/advice/{language}.json").read_text())
        return {key: set(re.findall(r"{\w+}", text)) for key, text in messages.items() if not key.startswith("runs.")}

    assert shape("en") == shape("pt-BR") == shape("cs")


@pytest.mark.parametrize("language", ["en", "pt-BR", "cs"])
def test_every_rule_has_spoken_with_all_its_words(service, language):
    findings = service.json("advice", limit=1000, language=language)["rows"]
    assert {row["rule"] for row in findings} == {row["rule"] for row in service.json("advice", show="rules")["rows"]}
    for row in (row for row in findings if row["user"] != "daemon"):
        for part in ("title", "evidence", "fix", "gain"):
            assert " " in row[part] and "{" not in row[part], row
    assert [row["score"] for row in findings] == sorted((row["score"] for row in findings), reverse=True)


def test_a_finding_gives_the_evidence_the_line_the_gain_and_the_guide(service):
    of_cpus, of_memory = service.json("advice", "daemon")["rows"][::-1]
    assert of_memory["evidence"] == "Your last 14 runs of `align` used at most 3.1 GiB of 32 GiB."
    assert of_memory["fix"] == "`--mem=4G` would have fitted them all."
    assert f"{28 * 14 * 1.5:.0f} GiB-hours" in of_memory["gain"] and of_memory["guide"] == "resources"
    assert (of_memory["asked"], of_memory["advised"], of_memory["unit"]) == (32768, 4096, "mib")
    assert "runs of `'x' {count}` kept" in of_cpus["evidence"]
    assert service.json("advice", user="daemon")["rows"][0]["evidence"].startswith("The last 14 runs")
    assert service.json("advice", "daemon", guide="scaling")["rows"] == [of_cpus]
    summary = service.json("summary", "daemon", include="advice", period=2020)
    assert summary["advice"] == {"rows": [of_memory, of_cpus], "count": 2}


def test_a_guide_opens_in_a_terminal_with_how_it_applies_to_its_reader(service):
    def text(guide, reader="daemon", format="table"):
        return " ".join(service.get(f"guides/{guide}", reader, format=format).text.split())

    assert "= How this applies to you: Ask for less memory. Your last 14 runs of `align`" in text("resources")
    assert "#SBATCH --mem=4G" in text("resources") and "fewer CPUs" not in text("resources")
    assert "Ask for less memory" in text("checklist") and "Ask for fewer CPUs" in text("checklist")
    assert "Nothing stands out on this subject in your recent runs (20)" in text("gpus")
    assert f"completed job, {service.json('jobs', 'daemon', limit=1)['rows'][0]['id']}." in text("sacct")
    assert "applies to you" not in text("resources", "nobody") + text("resources", format="md")


def test_jobs_from_pbs_get_its_line_or_none_and_no_finding_cites_a_hidden_guide(site):
    (site.folder / "content").mkdir()
    site.configure(site={"content": "content"})
    site.write("guide,hidden\nresources,yes\n", "content/guides.csv")
    used = {"L_walltime": "96:00:00", "L_mem": "32gb", "U_mem": "3gb", "U_cput": "20:00:00", "end": pbs.at(31)}
    site.run("import", "jobs", "--cluster=c", site.write("".join(pbs.record("E", n, **used) for n in range(1, 61))))
    findings = {row["rule"]: row for row in site.run("advice", "--format=json").json["rows"]}
    assert {rule: (row["line"], row["guide"]) for rule, row in findings.items()} == {
        "unused_time": ("#PBS -l walltime=36:00:00", None), "unused_memory": (None, None),
        "idle_cpus": (None, "scaling"), "submit_loops": (None, "arrays"),
    }  # fmt: skip
    assert findings["unused_memory"]["fix"] == "Asking for 4 GiB would have fitted them all."
    assert not re.search(r"(?i)slurm|sbatch|``|guide resources|\(null", site.run("job", "60").stdout)

    # The cluster has moved to Slurm.
    load(site, partition("short"))
    assert "#SBATCH --mem=4G" in site.run("advice").stdout
    checked = site.run("check", "-", "--format=json", stdin=b"#!/bin/sh\n#SBATCH -p short -t 5 --mem=8\n").json
    assert [row["guide"] for row in checked["findings"]] == [None]


def test_a_job_shows_what_it_used_and_the_advice_on_its_like(service, module_site):
    (first, *_) = service.json("jobs", "daemon", name="align", sort="submit")["rows"]
    detail = service.json(f"jobs/{first['id']}", "daemon")
    assert [row["rule"] for row in detail["advice"]] == ["unused_memory"]
    assert detail["efficiency"] == pytest.approx(
        {"cpu_share": 0.9, "cpu_caveat": None, "memory_used_mib": 3.1 * 1024, "memory_share": 3.1 / 32,
         "memory_basis": "measured", "time_share": 0.75}, rel=1e-4
    )  # fmt: skip
    text = module_site.run("job", first["id"]).stdout
    assert "CPU:    90% of 4 CPUs" in text and "Memory: 10%, or 3.1 GiB of 32 GiB" in text
    assert "#SBATCH --mem=4G" in text


@pytest.mark.parametrize(
    "case, caveat, basis, share",
    [("memory, of unknown tasks", None, None, None),
     ("memory, of eight tasks", None, "at_most", 8 * 3.1 / 32),
     ("memory, of eight tasks, summed", None, "measured", 6 / 32),
     ("memory, on two nodes", None, "at_most", 64 * 0.4 / 128),
     ("memory and CPUs, out of Slurm's sight", "unseen", None, None),
     ("memory, one run ran out", "killed", "missed", None),
     ("CPUs, beside a GPU", "gpus", "measured", 6.5 / 8),
     ("CPUs, which are hyperthreads", "threads", "measured", 6.5 / 8)],
)  # fmt: skip
def test_a_jobs_efficiency_says_how_far_it_can_be_trusted(service, case, caveat, basis, share):
    (latest, *_) = service.json("jobs", user=USERS[case])["rows"]
    used = service.json(f"jobs/{latest['id']}")["efficiency"]
    assert (used["cpu_caveat"], used["memory_basis"]) == (caveat, basis)
    assert used["memory_share"] == pytest.approx(share, rel=1e-3)


def test_a_job_that_waits_gets_the_advice_on_those_that_asked_the_same(service):
    jobs = service.json("jobs", user="waiter", state="PENDING", sort="id")["rows"]
    assert [len(service.json(f"jobs/{row['id']}")["advice"]) for row in jobs] == [1, 0]


def test_a_finding_fits_its_case(service):
    def first(case):
        return service.json("advice", user=USERS[case])["rows"][0]

    assert first("CPUs, mended and then undone")["evidence"].endswith("These are its runs on 16 CPUs.")
    assert "`exit`" in first("idle shells")["fix"] and "My Interactive Sessions" in first("idle sessions")["fix"]
    assert "limits the memory" in first("CPUs, some of which carry its memory")["fix"]
    assert "form" in first("memory, of sessions")["fix"]
    assert "more nodes" in first("out of memory, with all of two nodes")["fix"]
    # A limit holds nothing, so however long it is, it costs less than the jobs did.
    assert first("time")["score"] == pytest.approx(0.2 * 8 * 4 * 1.5)


def test_the_support_list(service):
    rows = service.json("advice", show="support", limit=2)["rows"]
    waste = [row for row in rows if row["list"] == "waste"]
    assert len(waste) == 2 and waste[0]["amount"] >= waste[1]["amount"]
    findings = service.json("advice", user=waste[0]["user"])["rows"]
    assert waste[0]["amount"] == round(sum(row["score"] for row in findings))
    floods = {row["user"]: row["amount"] for row in rows if row["list"] == "short_jobs"}
    assert floods == {USERS["short jobs"]: 120, USERS["short jobs, already mended"]: 120}


def test_repeated_fast_failures_under_any_names_reach_the_support_list(site):
    batches = sum((runs(2, **FAILING, name=name) for name in "abcdefghij"), [])
    site.load(history("ada", batches + runs(2, **FAILING, on="debug")))
    (row,) = site.run("advice", "--show=support", "--format=json").json["rows"]
    assert (row["list"], row["amount"], row["findings"]) == ("fast_failures", 20, 0)


def test_no_rule_speaks_on_a_history_of_well_sized_jobs(site):
    chance, rows = random.Random(1), []
    for user in range(12):
        cpus, gib, limit = chance.choice([1, 4, 32]), chance.choice([2, 16, 60]), chance.choice([1, 6, 40]) * HOUR
        batches = []
        for _ in range(25):
            use = {"took": int(limit * chance.uniform(0.4, 0.9)), "peak_gib": round(gib * chance.uniform(0.5, 0.9), 2),
                   "busy": cpus * chance.uniform(0.6, 1),
                   "state": chance.choice(["COMPLETED"] * 20 + ["FAILED"])}  # fmt: skip
            batches += runs(chance.choice([1, 1, 5]), cpus=cpus, gib=gib, limit=limit, array=True, **use)
        rows += history(f"user{user}", batches)
    site.load(rows, "--cluster=c")
    load(site, *CLUSTER)
    answer = site.run("advice", "--format=json").json
    assert (answer["rows"], answer["runs"]) == ([], len(rows) // 2)


def test_a_site_changes_a_threshold_or_turns_a_rule_off(site):
    site.load(history("ada", runs(14, **SLIGHT, limit=48 * HOUR)))

    def rules(text):
        storage.site_file(site, "advice.csv", text)
        return sorted(row["rule"] for row in site.run("advice", "--format=json").json["rows"])

    assert rules("rule,threshold\n") == ["unused_memory", "unused_time"]
    assert rules("Rule;Threshold;Runs\nUnused Time;OFF;\nunused_memory;9,7 %;14\n") == ["unused_memory"]
    assert "unused_memory yes 9.70 percent 14" in " ".join(site.run("advice", "--show=rules").stdout.split())
    assert rules("rule,threshold,runs\nunused_memory,9.6%\nunused_time,,15\n") == []
    assert rules("rule,threshold\nunused_memory,0.05\nunused_tmie,off\n") == ["unused_memory", "unused_time"]
    problems = site.serve().json("status")["problems"]
    assert [(row["file"], row["line"]) for row in problems] == [("advice.csv", 2), ("advice.csv", 3)]
    assert "the nearest is unused_time" in problems[1]["subject"]


def test_a_replay_advises_only_from_runs_that_had_ended(site):
    """Each run lasts past the next one's submission, so the seventh is the first with five behind it."""
    site.load(history("ada", runs(10, **SLIGHT) + runs(1, gib=32, peak_gib=5)))
    _, memory = site.run("advice", "--show=replay", "--format=json").json["rows"]
    assert (memory["runs"], memory["advised_runs"], memory["enough_share"]) == (11, 5, 0.8)
    assert memory["freed_share"] == pytest.approx(4 * 28 / (10 * 28.9 + 27), rel=1e-4)


def test_a_lead_sees_their_groups_and_a_member_their_own(site):
    wasteful = runs(14, **SLIGHT, Account="cells")
    site.load(history("daemon", wasteful) + history("bin", wasteful + runs(9, **SLIGHT, name="b", Account="rocks")))
    site.load_people("user,group,role\ndaemon,cells,member\nbin,cells,member\ngames,cells,lead\n")
    service = site.serve()

    def seen(findings):
        return sorted((row["user"], row["name"]) for row in findings["rows"])

    assert seen(service.json("advice", "games", group="cells")) == [("bin", "align"), ("daemon", "align")]
    assert seen(service.json("advice", "games", user="bin")) == [("bin", "align")]
    assert seen(service.json("summary", "daemon", group="cells", include="advice")["advice"]) == [("daemon", "align")]
    assert_problem(service.get("advice", "daemon", group="cells"), 403)


def test_the_run_that_ran_out_of_memory_is_not_told_to_ask_for_less(site):
    site.load(history("ada", runs(1, gib=32, peak_gib=32, state="OUT_OF_MEMORY") + runs(28, **SLIGHT)))

    def rules(state):
        found = site.run("jobs", f"--state={state}", "--format=json").json["rows"][0]
        return [finding["rule"] for finding in site.run("job", found["id"], "--format=json").json["advice"]]

    assert "unused_memory" in rules("COMPLETED") and "unused_memory" not in rules("OUT_OF_MEMORY")


@pytest.mark.parametrize("order", [1, -1], ids=["as submitted", "backwards"])
def test_findings_that_would_save_the_same_come_by_their_latest_job(site, order):
    batches = [[*runs(6, name=name, limit=48 * HOUR)[0]("ada", FIRST)] for name in ("alpha", "beta", "gamma")]
    for rows in batches[::order]:
        site.load(rows)
    assert [row["name"] for row in site.run("advice", "--format=json").json["rows"]] == ["gamma", "beta", "alpha"]
