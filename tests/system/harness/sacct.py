"""Writing sacct's text output."""

D = "2024-05-06T"

_USUAL = {
    "User": "ada",
    "Submit": D + "09:00:00",
    "Start": D + "10:00:00",
    "End": D + "11:00:00",
    "Elapsed": "01:00:00",
    "NCPUS": 4,
    "AllocTRES": "",
    "State": "COMPLETED",
    "JobName": "sim",
}

PENDING = {"Start": "Unknown", "End": "Unknown", "Elapsed": "00:00:00", "State": "PENDING"}


def job(job_id, **columns):
    """A row: unless told otherwise, an hour on four CPUs after an hour's wait. None drops a column."""
    row = {"JobID": job_id, **_USUAL, **columns}
    return {name: str(value) for name, value in row.items() if value is not None}


def step(job_id, **columns):
    return job(job_id, **{"User": "", "Submit": D + "10:00:00", "JobName": "step", **columns})


def on(day):
    """The usual times, on another day."""
    return {"Submit": f"{day}T09:00:00", "Start": f"{day}T10:00:00", "End": f"{day}T11:00:00"}


def duration(seconds):
    days, rest = divmod(seconds, 86400)
    clock = f"{rest // 3600:02}:{rest % 3600 // 60:02}:{rest % 60:02}"
    return f"{days}-{clock}" if days else clock


def columns_of(rows):
    """Every column in use, with JobName last as sites are advised to put it."""
    return sorted(dict.fromkeys(name for row in rows for name in row), key=lambda name: name == "JobName")


def cells(rows, columns=None, header=True):
    columns = columns or columns_of(rows)
    return [columns] * header + [[row.get(name, "") for name in columns] for row in rows]


def table(rows, columns=None, header=True, delimiter="|", trailing=False):
    """`sacct -P`, or `sacct -p` if `trailing`. Like sacct, it escapes nothing."""
    ending = delimiter * trailing + "\n"
    return "".join(delimiter.join(line) + ending for line in cells(rows, columns, header))


def fixed_width(rows, widths, header=True):
    """Plain `sacct`: JobID to the left, the rest to the right, and what is too long cut with a plus."""

    def fit(name, text):
        width = widths[name]
        text = text if len(text) <= width else text[: width - 1] + "+"
        return (text.ljust(width) if name == "JobID" else text.rjust(width)) + " "

    lines = cells(rows, list(widths), header)
    if header:
        lines.insert(1, ["-" * width for width in widths.values()])
    return "".join("".join(map(fit, widths, line)) + "\n" for line in lines)
