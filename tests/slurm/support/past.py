"""Gives the lab a past, by copying a job's rows in slurmdbd's own tables to earlier times."""

import time

DAY = 86400
FIRST_ID = 9000


class Past:
    def __init__(self, lab):
        self.lab = lab
        self._next = FIRST_ID

    def add(self, ago, **columns):
        """A copy of the job named `steps`, so many days earlier. `columns` are SQL. Returns its id."""
        self._next += 1
        number = self._next

        def earlier(*names):
            return ", ".join(f"time_{name} = time_{name} - {ago * DAY}" for name in names)

        self.lab.sql(
            f"""CREATE TEMPORARY TABLE job SELECT * FROM lab_job_table WHERE job_name = 'steps';
                CREATE TEMPORARY TABLE step SELECT step.* FROM lab_step_table AS step JOIN job USING (job_db_inx);
                UPDATE job SET job_db_inx = {number}, id_job = {number}, job_name = 'past',
                               {earlier("submit", "eligible", "start", "end")};
                UPDATE step SET job_db_inx = {number}, {earlier("start", "end")};
                INSERT INTO lab_job_table SELECT * FROM job;
                INSERT INTO lab_step_table SELECT * FROM step"""
        )
        if columns:
            self.change(number, **columns)
        return str(number)

    def change(self, job, **columns):
        values = ", ".join(f"`{name}` = {value}" for name, value in columns.items())
        self.lab.sql(f"UPDATE lab_job_table SET {values} WHERE id_job = {job}")

    def forget(self):
        copies = f"job_db_inx BETWEEN {FIRST_ID} AND {self._next}"
        self.lab.sql(f"DELETE FROM lab_step_table WHERE {copies}; DELETE FROM lab_job_table WHERE {copies}")


def instant(ago):
    return int(time.time() - ago * DAY)
