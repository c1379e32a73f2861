"""quipu check on a small saved cluster. tests/slurm holds its verdicts against a real Slurm's."""

import json
import re

import pytest

from harness import wire
from harness.paths import CHECKOUT
from harness.saved_cluster import (
    account, ago, associations, config, load, maintenance, member, node, partition, pending, qos, running, squeue,
)  # fmt: skip
from harness.service import API

CLUSTER = [
    config(EnforcePartLimits="ALL", GresTypes="gpu", MaxArraySize=101, JobSubmitPlugins="lua", Licenses="matlab:2"),
    partition("p", Default="YES", MaxTime="1-00:00:00", QoS="small", DefMemPerCPU=1024, MaxMemPerCPU=2048)
    + partition("long", MaxTime="7-00:00:00", Nodes="n3", TotalNodes=1, TotalCPUs=32)
    + partition("gpu", Nodes="g1", TotalNodes=1, TotalCPUs=32, AllowAccounts="lab", DefMemPerCPU=64, MaxMemPerCPU=2048)
    + partition("off", State="DOWN")
    + partition("secret", Hidden="YES", AllowAccounts="other"),
    node("n1", "p,off,secret", AvailableFeatures="intel")
    + node("n2", "p,off,secret", AvailableFeatures="amd")
    + node("n3", "long")
    + node("g1", "gpu", Gres="gpu:a100:4"),
    maintenance("course", ago(hours=1), ago(days=-9), flags="SPEC_NODES"),
    qos(small={"MaxTRES": "cpu=8", "Flags": "DenyOnLimit"}),
    associations(
        account("lab"), account("other"), member("ada", "lab", MaxSubmit=10), member("daemon", "lab"),
        member("bo", "other"),
    ),
    squeue(running("1", "ada"), pending("2", "ada")),
]  # fmt: skip


def script(*lines):
    """A line that begins with a hyphen is a directive. The first is line 2."""
    return "\n".join(["#!/bin/bash", *(f"#SBATCH {x}" if x[:1] == "-" else x for x in lines), "true\n"]).encode()


@pytest.fixture(scope="module")
def service(module_site):
    load(module_site, *CLUSTER)
    return module_site.serve()


@pytest.fixture(scope="module")
def check(service):
    def ask(body, **parameters):
        reply = service.post("check", body, **{"user": "ada", **parameters})
        assert reply.status == 200, reply.text
        for said in reply.json["findings"] + reply.json["unknowns"]:
            assert not re.search(r"^check\.|\{[a-z_]+\}", f"{said['message']}\n{said.get('fix')}", re.MULTILINE), said
        return reply.json

    return ask


def found(answer):
    return [(finding["line"], finding["code"]) for finding in answer["findings"]]


@pytest.mark.parametrize(
    "line, request_",
    [
        ("-t 90", {"time_limit_s": 5400}),
        ("-t90:30", {"time_limit_s": 5460}),
        ("--time 1:30:00 # --time=9-0", {"time_limit_s": 5400}),
        ("--time='0-1'", {"time_limit_s": 3600}),
        ("--time=0-1:30 --mem=2048000K -c2", {"time_limit_s": 5400, "memory_per_node_mib": 2000, "cpus": 2}),
        ("-t5 --mem-per-c=1gb -N2 --ntasks-per-n 3", {"memory_per_node_mib": 3072, "cpus": 6, "nodes": 2}),
        ("-t5 --part gpu -G a100:2", {"gpus": 2, "gpu_type": "a100", "partition": "gpu"}),
        ("-t5 -pgpu -n3 --gpus-per-task=1", {"gpus": 3, "tasks": 3}),
        ("-t5 -pgpu --gres=gpu -n1 --mem=60G", {"gpus": 1, "cpus": 1}),
        ("-t5 --array=1-100:20%2 -C 'intel|amd' -L matlab:2", {"cpus": 1}),
    ],
)
def test_a_sound_script_is_read_as_sbatch_reads_it(check, line, request_):
    answer = check(script(line))
    assert (answer["verdict"], answer["findings"]) == ("runs", [])
    assert request_.items() <= answer["request"].items()


FAULTS = [
    ("--time=2-0", "refused", "over_limit", "--time=1-00:00:00"),
    ("--time=2h", "refused", "bad_value", "--time=02:00:00"),
    ("--walltime=5", "refused", "unknown_option", "--time=5"),
    ("-c 12", "refused", "over_limit", "--cpus-per-task=8"),
    ("--mem=32G", "never starts", "memory_over_limit", "--mem=16G"),
    ("--mem-per-cpu=20G", "never starts", "memory_over_limit", "--mem-per-cpu=16G"),
    ("--mem=1.5G", "refused", "bad_value", "--mem=1536M"),
    ("--mem=1 G", "refused", "spaced_value", "--mem=1G"),
    ("--partition=lnog", "refused", "unknown_partition", "--partition=long"),
    ("--account=other", "refused", "unknown_account", "--account=lab"),
    ("--qos=small", "refused", "unknown_qos", "--qos=normal"),
    ("--exclusive", "never starts", "whole_nodes_over_limit", None),
    ("-p off", "never starts", "out_of_service", None),
    ("-p secret", "refused", "partition_denied", None),
    ("--gres=gpu:1", "refused", "no_gpus", None),
    ("-p gpu --gres=gpu:v100:1", "refused", "gres_not_there", None),
    ("-p gpu --gres=gpu:5", "refused", "too_large", None),
    ("-C intel&amd", "refused", "no_such_nodes", None),
    ("-w n3", "refused", "node_elsewhere", None),
    ("--array=1-101", "refused", "array_too_large", None),
    ("--array=1-9", "refused", "too_many_jobs", None),
    ("--reservation=course", "refused", "reservation", None),
    ("-L matlab:3", "refused", "license", None),
    ("--mem=1G --mem-per-cpu=1G", "refused", "exclusive_options", None),
    ("--ntasks=$N", "refused", "shell_variable", None),
    ("--n=2", "refused", "ambiguous_option", None),
    ("-J my job", "refused", "stray_word", None),
    ("#SBATCH –c 2", "refused", "lookalike", None),
    ("--mem=8G", "runs", "memory_adds_cpus", None),
    ("-p gpu", "runs", "gpu_partition_without_gpu", None),
    ("--mem=16", "runs", "memory_without_unit", "--mem=16G"),
    ("# SBATCH -c 2", "runs", "near_miss", "-c 2"),
    ("--array=1-3 -o out.txt", "runs", "array_shares_output", None),
    ("#PBS -N name", "runs", "foreign_lines", None),
]


@pytest.mark.parametrize("line, verdict, code, directive", FAULTS)
def test_a_fault_has_its_line_and_the_line_that_is_offered_mends_it(check, line, verdict, code, directive):
    time = "" if "time" in line else "-t 5"
    answer = check(script(time, line))
    assert (answer["verdict"], found(answer)) == (verdict, [(3, code)])
    if directive:
        assert answer["findings"][0]["directive"] == f"#SBATCH {directive}"
        assert f"`#SBATCH {directive}`" in answer["findings"][0]["fix"]
        assert check(script(time, directive))["verdict"] == "runs"


def test_directives_end_at_the_first_command_but_for_those_of_a_here_document(check):
    answer = check(script("-t 5", "", "# a remark", "-c 2", "set -e", "-c 99", "cat <<END", "-c 98", "END"))
    assert (answer["verdict"], answer["request"]["cpus"], found(answer)) == ("runs", 2, [(7, "after_command")])
    assert answer["findings"][0]["fix"] == "Move it above line 6."


def test_messages_give_the_amounts_and_whose_limit_it_is_in_each_language(check):
    assert [check(script("-t 5 -c 12"), language=name)["findings"][0]["message"] for name in ("en", "pt-BR", "cs")] == [
        "The job asks for 12 CPUs, and one job may have 8 CPUs (QOS small).",
        "O job pede 12 CPUs, e um job pode ter 8 CPUs (QOS small).",
        "Požadavek úlohy je 12 CPU, maximum pro jednu úlohu 8 CPU (QOS small).",
    ]
    assert "gets 4 CPUs in place of 1 CPU" in check(script("-t 5 --mem=8G"))["findings"][0]["message"]


def test_every_code_in_the_source_has_its_words():
    catalogue = json.loads((CHECKOUT / "static/i18n/check/en.json").read_text())
    source = "".join(path.read_text() for path in (CHECKOUT / "core/check").glob("*.c"))
    codes = set(re.findall(r'(?:WEIGHT_\w+|reader_fail\([^,]+|refuse\(&?reading),\s+"([a-z_]+)"', source))
    codes |= {f"unknown.{code}" for code in re.findall(r'hearing_doubt\([^,]+, "(\w+)"', source)}
    assert len(codes) > 60
    assert [code for code in codes if not {f"check.{code}", f"check.{code}.fix"} & catalogue.keys()] == []


SOUND = script("-t 5")


@pytest.mark.parametrize(
    "body, verdict, findings",
    [
        (SOUND.rstrip(), "runs", []),
        (b"#!/bin/sh\n#SBATCH -t 5", "runs", []),
        (SOUND + b"echo caf\xe9 \x1b[2J\xff", "runs", []),
        (script("-t 5 -c 12").replace(b"\n", b"\r\n"), "refused", [(1, "dos_line_ends"), (2, "over_limit")]),
        (SOUND + b"true\r\n", "refused", [(4, "dos_line_ends")]),
        (SOUND.replace(b"\n", b"\r"), "runs", [(None, "no_time"), (1, "mac_line_ends")]),
        (b"\xef\xbb\xbf" + SOUND, "refused", [(1, "byte_order_mark")]),
        (SOUND.decode().encode("utf-16"), "refused", [(1, "not_text")]),
        (b"\n" + SOUND, "refused", [(1, "no_interpreter")]),
        (b"", "refused", [(None, "empty")]),
    ],
)
def test_a_file_is_taken_as_sbatch_takes_it_however_it_was_saved(check, body, verdict, findings):
    answer = check(body)
    assert (answer["verdict"], found(answer)) == (verdict, findings)


def test_a_script_that_is_all_faults_or_all_one_value_gets_a_short_answer(check):
    long = "9" * 200_000
    values = [f"--{name}={long}" for name in ("mem", "array", "nodelist", "constraint", "gres", "partition")]
    for body in (script(*["--nonsense"] * 10_000), *map(script, ["-w n[1-999999999]", f"--{long}", *values])):
        answer = check(body)
        assert answer["verdict"] == "refused" and len(json.dumps(answer)) < 20_000


def test_it_says_where_a_refused_job_would_run_and_what_it_cannot_know(check):
    answer = check(script("-t 2-0"))
    assert answer["wait"] is None and [row["sbatch"] for row in answer["sooner"]] == ["#SBATCH --partition=long\n"]
    assert [unknown["code"] for unknown in answer["unknowns"]] == ["submit_plugins", "outside"]
    assert "(lua)" in answer["unknowns"][0]["message"]


def test_a_partition_that_the_job_can_do_without_does_not_cut_it_down(check):
    for line, verdict in (("-t 5 -p p,off", "runs"), ("-t 2-0 -p p,long", "refused")):
        answer = check(script(line))
        (finding,) = answer["findings"]
        assert (answer["verdict"], finding["directive"]) == (verdict, None)
        assert finding["fix"].startswith("Drop this partition")


def test_a_limit_on_a_type_of_gpu_holds_in_any_letter_case(site):
    load(
        site, config(), partition("p", Default="YES", QoS="few") + partition("must", QoS="some", AllowAccounts="lab"),
        node("n1", "p,must", Gres="gpu:A100:4"),
        qos(few={"MaxTRESPU": "gres/gpu:a100=2"}, some={"MinTRES": "gres/gpu:a100=3"}),
        associations(account("lab"), account("other"), member("ada", "other"), member("ada", "lab")),
        squeue(running("1", "ada", "cpu=1,node=1,gres/gpu:A100=2"),
               pending("2", "ada", "QOSMaxGRESPerUser", "cpu=1,node=1,gres/gpu:A100=1")),
    )  # fmt: skip
    service = site.serve()

    def said(line):
        return service.post("check", script(line), user="ada", format="table").text

    assert ": runs: " in said("-t5 --gres=gpu:A100:2")
    assert "Write `#SBATCH --gres=gpu:A100:1`" in said("-t5 --gres=gpu:a100:1")
    over = said("-t5 --gres=gpu:A100:3")
    assert "asks for 3 GPUs of type a100" in over and "Write `#SBATCH --gres=gpu:A100:2`" in over
    assert "It would run with `#SBATCH --partition=must --account=lab`" in over
    assert "Write `#SBATCH --gres=gpu:A100:3`" in said("-t5 -p must -A lab")
    assert "--gres=gpu:A100:3" in service.get("partitions/must", user="ada").text
    (limit,) = (row["limit"] for row in service.json("queue")["rows"] if row["state"] == "PENDING")
    assert (limit["used"], limit["asked"], limit["value"]) == (2, 1, 2)


def test_the_wait_comes_with_a_partition_that_is_clearly_sooner(site):
    full = (running(str(n), "bo", "cpu=32,node=1", NODELIST=f"n{n}") for n in (1, 2))
    load(site, *CLUSTER[:-1], squeue(*full, pending("3", "bo", NODELIST="")))
    site.load([
        {"JobID": str(100 * wait + n), "Cluster": "c", "User": "bo", "Partition": name, "State": "COMPLETED",
         "Submit": ago(hours=20, minutes=wait), "Start": ago(hours=20), "End": ago(hours=19), "NCPUS": "1"}
        for name, wait in (("p", 120), ("long", 10)) for n in range(40)
    ])  # fmt: skip
    text = site.run("check", "-", "--user=ada", stdin=SOUND).stdout
    assert re.search(r"^Wait in p: usually within [12] h.*; 9 times in 10 within 2 h", text, re.MULTILINE), text
    assert re.search(r"^Sooner with `#SBATCH --partition=long`: usually within \d+ min;", text, re.MULTILINE), text
    assert site.run("check", "-", "--user=ada", "--format=json", stdin=script("-t5 -plong")).json["sooner"] == []


def test_the_command_prints_as_a_compiler_does_and_exits_by_the_verdict(module_site, service):
    module_site.write(script("-t 5", "--mem=32G", "-J $\x1b[2J", "touch ran"), "job.sh")
    lines = module_site.run("check", "job.sh", "--user=ada", status=1).stdout.splitlines()
    assert lines[0].startswith("job.sh:3: error: A CPU brings at most 2 GiB, so the job’s memory takes 16 CPUs")
    assert lines[1] == "    Write `#SBATCH --mem=16G`." and "$\\x1b[2J" in lines[2]
    assert lines[4].startswith("job.sh: never starts: ") and not (module_site.folder / "ran").exists()
    for body, status, verdict in ((SOUND, 0, "runs"), (script("-c 99"), 1, "refused")):
        assert module_site.run("check", "-", "--format=json", stdin=body, status=status).json["verdict"] == verdict
    assert "nowhere.sh: No such file" in module_site.run("check", "nowhere.sh", status=1).stderr
    assert "limit of 256 KiB" in module_site.run("check", "/dev/zero", status=1).stderr


def test_it_checks_for_the_caller_and_only_an_admin_names_another(module_site, service, check):
    body = script("-t 5 -p gpu -G 1")
    own = module_site.run("check", "-", "--format=json", stdin=body, user="daemon").json
    assert (own["user"], own["verdict"]) == ("daemon", "runs")
    assert found(service.post("check", body, "nobody").json) == [(None, "no_account")]
    assert found(check(body, user="bo")) == [(2, "partition_denied")]
    wire.assert_problem(service.post("check", body, "daemon", user="ada"), 403)
    assert "secret" not in service.post("check", script("-p x"), "daemon").text


def test_the_route_takes_a_post_of_up_to_256_kib_and_logs_none_of_it(service):
    body = script("-t 5 -J confidential").ljust(256 * 1024, b"#")
    reply = service.post("check", body, user="ada", format="csv")
    assert reply.headers["quipu-verdict"] == "runs" and "access-control-allow-origin" not in reply.headers
    assert "confidential" not in service.log
    too_large = service.fetch(f"{API}/check", method="POST", headers=[f"Content-Length: {len(body) + 1}"])
    assert "256 KiB" in wire.assert_problem(too_large, 413)
    assert service.get("check").headers["allow"] == "POST"


def test_it_needs_a_cluster_which_the_script_may_name(site):
    def run(*options, line="-t 5", status=0):
        return site.run("check", "-", "--format=json", *options, stdin=script(line), status=status)

    assert "quipu import cluster" in run(status=1).stderr
    load(site, partition("p", Default="YES", MaxTime="01:00:00"), cluster="a")
    answer = run(line="-t 61", status=1).json
    assert answer["verdict"] == "never starts"
    assert {"configuration", "qos", "nodes"} <= {unknown["code"] for unknown in answer["unknowns"]}
    load(site, partition("p", Default="YES"), cluster="b")
    assert "one of a, b" in run(status=2).stderr
    assert run("--cluster=a").json["cluster"] == "a"
    assert run("--cluster=a", line="-t 61 -M b").json["cluster"] == "b"


def test_two_sizes_that_round_alike_are_told_apart(site):
    load(site, config(), partition("p", Default="YES"), node("n1", "p", RealMemory=16384))
    message = site.serve().post("check", script("-t 5 --mem=16400M")).json["findings"][0]["message"]
    assert "16400 MiB" in message and "16384 MiB" in message
