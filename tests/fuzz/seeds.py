"""What each target starts from: the lab's files, and the examples that other tests and the manual already have."""

import ast
import json
import re

from harness import pbs
from harness.paths import CHECKOUT, LAB

SIZE = 4096


def files(*patterns):
    """Cut at the end of a line."""
    texts = [path.read_bytes() for pattern in patterns for path in sorted(CHECKOUT.glob(pattern))]
    return [text if len(text) <= SIZE else text[:SIZE].rpartition(b"\n")[0] + b"\n" for text in texts]


def literals(pattern, having="\n"):
    trees = [ast.parse(path.read_text()) for path in sorted((CHECKOUT / "tests").glob(pattern))]
    found = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    return sorted(text.encode(errors="replace") for text in found if isinstance(text, str) and re.search(having, text))


def examples(kind):
    manual = "".join(path.read_text() for path in sorted(CHECKOUT.glob("docs/**/*.md")))
    return [block.encode() for block in re.findall(rf"```{kind}\n(.*?)```", manual, re.DOTALL)]


def sacct_text():
    return files("tests/data/lab/sacct-*") + literals("system/test_sacct_layouts.py")


def sacct_json():
    whole = json.loads((LAB / "sacct.json").read_text())
    return [json.dumps({"jobs": [{**job, "steps": job["steps"][:1]}]}).encode() for job in whole["jobs"][:12]]


def pbs_logs():
    chunks = {"L_select": "2:ncpus=4:ngpus=1:mem=8gb", "exec_vnode": "(n1:ncpus=4)+(n2:ncpus=4)", "U_cput": "01:00:00"}
    life = [pbs.record(kind, "7[1]", **chunks) for kind in "QSRE"] + [pbs.bare("D", "7[]", pbs.at(3), "requestor=ada")]
    torque = pbs.record("E", 8, L_nodes="2:ppn=4:gpus=1", exec_gpus="n1-gpu/0", owner="ada@head")
    return [text.encode() for text in ("".join(life), torque)] + literals("system/test_import_pbs*.py", "[;=]")


def swf():
    head = b"; UnixStartTime: 1704067200\n; TimeZoneString: Europe/Prague\n; Queue: 1 short\n"
    return [head + b"1 60 5 600 4 -1 -1 4 900 -1 1 7 3 -1 1 -1 -1 -1\n", *literals("system/test_import_swf.py")]


def cluster():
    saved = [f"tests/data/lab/{name}" for name in ("advised/*", "more/*", "sacctmgr*", "scontrol*", "squeue*")]
    return files(*saved) + literals("system/test_import_cluster*.py")


def storage():
    return files("tests/data/storage/rep*") + literals("system/test_import_storage*.py")


def every_import():
    return [*sacct_text()[:12], *sacct_json(), *pbs_logs()[:2], *swf()[:1], *cluster()[:30], *storage()[:30]]


def scripts():
    options = literals("system/test_check.py", "^--?[a-zA-Z]")
    whole = literals("system/test_check.py", "SBATCH")
    return whole + [b"#!/bin/sh\n#SBATCH " + line + b"\nsrun x\n" for line in options]


def api():
    plain = "partitions/short-cpu guides/memory guides?q=gpu groups/bio quotas forecast alerts people utilisation"
    return [
        target.encode()
        for target in [
            *plain.split(), "usage?by=user,month&from=2020-01-01&to=2030-01-01&sort=-users&format=csv",
            "summary?step=week&stack=user&rank=group&period=2026-H2&include=quota,advice",
            "jobs?state=FAILED,CD&name=é&sort=-wait_s&after=1_1714986000_1_1_1_1714986000&limit=5",
            "jobs/12_3?submit=2024-05-06T10:00:00%2B02:00", "queue?id=12", "wait/12", "compare?ids=1,2_3,4%2B1",
            "wait?cpus=4&nodes=1&time=1-0&mem=8G&gpus=a100:1&include=planner", "advice?show=support&language=cs",
            "plan?compare=cpus=24,nodes=8,time=1-0,run=11h15,wait=6h;cpus=48,time=1-0,run=3h",
            "whatif?time_limit=short-*=1-0&gpus=a100=6&cpus=100", "forecast?filesystem=work&growth=40%25&add=1TB",
            "report?user=ana,bruno&anonymous=true&language=pt-BR", "storage?by=day,user&period=2024",
            "check?name=a.sh\n#!/bin/sh\n#SBATCH -p short-cpu -t 5 -C [a*1&b|c] --gres=gpu:a100:1 -w cpu[01-02]\n",
        ]
    ]  # fmt: skip


def site_files():
    names = re.findall(r'\{"([\w/-]+\.(csv|md))"', (CHECKOUT / "tests/fuzz/api.c").read_text())
    texts = {"csv": examples("csv"), "md": examples("markdown")}
    return [f"{name}\n".encode() + text for name, kind in names for text in texts[kind]]


def gate():
    head = b" HTTP/1.1\r\nHost: 127.0.0.1:80\r\nCookie: a=b; quipu=c\r\n"
    post = b"POST /check" + head + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\nhi"
    return [b"GET /a?token=%2F" + head + b"\r\n", post, b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}"]


def values():
    texts = "2024-05-06T10:00:00+02:00|6 May 2024 1:05 PM|45418.5|1 234,5|1.5 TiB|1-02:03:04|2023-Q2|12_[1-9:2%4]|0x2AA"
    return [text.encode() for text in f"{texts}|cpu[01-08,12],r[1-2]g*|cpu=4,mem=8G,gres/gpu:a100=1|#0a7".split("|")]


# Each target's seeds, and the code whose strings make its dictionary.
TARGETS = {
    "sacct_text": (sacct_text, "core/import/sacct/*.c"),
    "sacct_json": (sacct_json, "core/import/sacct/json*.c"),
    "swf": (swf, "core/import/swf*.c"),
    "pbs": (pbs_logs, "core/import/pbs/*.c"),
    "cluster": (cluster, "core/import/cluster/*.c"),
    "storage": (storage, "core/import/storage/*.c"),
    "people": (lambda: literals("system/test_people.py") + examples("csv"), "core/people/people*.c"),
    "import": (every_import, "core/import/**/*.c"),
    "settings": (lambda: files("packaging/quipu.ini") + examples("ini"), "core/base/settings.c"),
    "gate": (gate, "server/*/[hlr]*.c"),
    "script": (scripts, "core/check/*.c"),
    "values": (values, "core/base/[nt]*.c"),
    "markdown": (lambda: files("static/guides/en/*") + examples("markdown"), "core/base/template.c"),
    "frozen": (list, "core/wait/wire.c"),
    "api": (api, "handlers/routes.c"),
    "site_files": (site_files, "core/[gru]*/*.c"),
}


def dictionary(pattern):
    source = "".join(path.read_text() for path in sorted(CHECKOUT.glob(pattern)))
    words = set(re.findall(r'"([\w:=#{}./ -]{2,24})"', source, re.ASCII))
    return "".join(f'"{word}"\n' for word in sorted(words | {"2147483648", "9223372036854775807", "1e308"}))
