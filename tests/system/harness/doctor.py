"""Reading what quipu doctor found."""


def examine(site, *options, **how):
    """The findings of each check. The exit status must say whether any is a problem."""
    result = site.run("doctor", "--format=json", f"--ondemand-root={site.folder}", *options, status=None, **how)
    rows = result.json["rows"]
    assert result.status == any(row["state"] == "problem" for row in rows)
    return rows


def problems(rows):
    """For each check that found any, its findings with their fixes."""
    found = {}
    for row in rows:
        if row["state"] == "problem":
            found[row["check"]] = f"{found.get(row['check'], '')} {row['finding']} {row['fix'] or ''}"
    return found


def states(rows):
    return {row["check"]: row["state"] for row in rows}
