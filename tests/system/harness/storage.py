"""Writing Quipu's own storage CSV, and asking what it gave."""

from datetime import date, timedelta

from .site import options

GB, TB = 10**9, 10**12
HEADER = "date,filesystem,user,group,bytes,files,byte_limit,file_limit,byte_hard_limit"


def load(site, *rows):
    """Each row is the start of a line under HEADER."""
    lines = [row + "," * (HEADER.count(",") - row.count(",")) for row in rows]
    site.run("import", "storage", site.write("\n".join([HEADER, *lines]) + "\n"))


def days(last, count, step=1):
    """`count` days that end on `last`, each with how many days before it that is."""
    last = date.fromisoformat(str(last))
    return [(last - timedelta(ago), ago) for ago in range((count - 1) * step, -1, -step)]


def ask(site, *command, **parameters):
    return site.run(*command, "--format=json", *options(parameters)).json


def bytes_by(site, key, **parameters):
    return {row[key]: row["bytes"] for row in ask(site, "storage", by=key, **parameters)["rows"]}


def site_file(site, name, text):
    site.configure(site={"content": site.folder})
    site.write(text, name)
